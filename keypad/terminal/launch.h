#pragma once

#include <optional>
#include <string>

#include "keypad/commands/hanoi.h"

namespace hp32 {

// The commands that take over the terminal. They throw `Failure`.

/// `hp32` and `hp32 LISTING`.
ExitStatus keypad_command(const std::optional<std::string>& listing, const Options& options);
ExitStatus visualiser_command(const HanoiRequest& request, const Options& options);

}  // namespace hp32
