#pragma once

#include <string_view>

#include "emulator/calculator/calculator.h"

namespace hp32::fuzz {

/// Throws `std::logic_error` with the promise and the evidence, unless it is kept.
void require(bool is_kept, std::string_view promise, std::string_view evidence = "");

/// Valid UTF-8 that cannot control a terminal.
void require_printable(std::string_view text);

void require_display_fits(const Calculator& calculator);

/// Memory that is written, read and written again gives the same text.
void require_memory_survives(const Calculator& calculator);

/// Gives a run a few hundred lines, and leaves it running if that is not enough.
void run_briefly(Calculator& calculator);

/// Plays a key script as far as it goes, stopping runs that are long.
void play_briefly(Calculator& calculator, std::string_view script);

}  // namespace hp32::fuzz
