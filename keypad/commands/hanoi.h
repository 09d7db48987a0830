#pragma once

#include <string>

#include "emulator/views/hanoi_view.h"
#include "keypad/commands/options.h"
#include "keypad/host/output.h"

namespace hp32 {

struct HanoiRequest {
    Puzzle puzzle;
    std::string listing = "hanoi";
    bool words = false;
};

/// A calculator that holds the listing. Throws `Failure`, for a request that makes no sense too.
Calculator hanoi_calculator(const HanoiRequest& request, const Options& options);

/// Prints the whole run as sentences or as JSON.
ExitStatus print_hanoi(const HanoiRequest& request, const Options& options, Output& output);

}  // namespace hp32
