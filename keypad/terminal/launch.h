#pragma once

#include "keypad/commands/hanoi.h"

// The commands that take over the terminal, or tell of its keys. They throw `Failure`.

namespace hp32 {

/// `hp32` and `hp32 LISTING`.
ExitStatus keypad_command(const std::optional<std::string>& listing, const Options& options);

ExitStatus visualiser_command(const HanoiRequest& request, const Options& options);

ExitStatus help_command(const std::vector<std::string>& words, const Options& options,
                        Output& output);

}  // namespace hp32
