#pragma once

#include <string_view>

#include "emulator/listing/page/block.h"

namespace hp32 {

// Which calculators a page speaks of.

/// True if the text just above this row names another calculator, and not one of these.
bool is_headed_foreign(const Scan& scan, std::size_t row);

/// True if the page names some calculator, but neither of these.
bool names_only_other_models(const Scan& scan);

/// True if `text` speaks of the HP-32S and never of the 32SII or DM32.
bool names_only_32s(std::string_view text);

}  // namespace hp32
