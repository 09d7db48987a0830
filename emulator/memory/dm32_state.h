#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "emulator/calculator/calculator.h"
#include "emulator/listing/formats/d32.h"

// A DM32's state file as a calculator's whole memory.

namespace hp32 {

struct ReadDm32State {
    /// The expanded model. Missing exactly when there is an error among the diagnostics.
    std::optional<Calculator> calculator;
    /// They leave out what `write_dm32_state` will write back untouched.
    std::vector<Diagnostic> diagnostics;
};

bool is_dm32_state(std::string_view text);

ReadDm32State read_dm32_state(std::string_view text);

/// `original` is the text that the calculator was read from, if it was: see `print_d32`.
D32File write_dm32_state(Calculator calculator, std::string_view original = {});

}  // namespace hp32
