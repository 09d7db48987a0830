#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/diagnostic.h"
#include "emulator/listing/formats/d32_words.h"
#include "emulator/machine/saved_state.h"

// The rows of a .d32 file that stand outside its programs and equations: registers, flags, seed
// and modes.

namespace hp32 {

struct D32Settings {
    SavedState state{};
    /// The stack and the variables as the file has them, by the names of their rows: `SX`, `Ri`.
    std::map<std::string, D32Number> values{};
    /// Registers 100 to 999, which only a DM32 has.
    std::map<int, std::string> extra_registers{};
    /// The seed as the file has it, if it is none that hp32's generator can have.
    std::string foreign_seed{};
};

/// True if the row starts as a setting does, whether or not the rest is right.
bool names_d32_setting(std::string_view row);

/// Takes in a row for which `names_d32_setting` holds. Gives what is wrong with it, if anything is.
std::optional<Diagnostic> read_d32_setting(std::string_view row, D32Settings& settings);

/// What hp32 cannot work with, though `print_d32_settings` writes it back.
std::vector<Diagnostic> unused_d32_settings(const D32Settings& settings);

/// The sections from `# STACK` to `# MODE`. A value that `original` has keeps its digits.
std::string print_d32_settings(const SavedState& state, const D32Settings& original);

}  // namespace hp32
