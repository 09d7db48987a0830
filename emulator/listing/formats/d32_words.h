#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "emulator/machine/line.h"
#include "emulator/machine/model.h"
#include "emulator/number/parse.h"

// How a .d32 file spells numbers, equations and instructions. A spelling here is always one that a
// DM32 accepts, and in that of an equation the tokens are parted by single spaces.

namespace hp32 {

struct D32Number {
    ParsedNumber parsed;
    std::string spelling;
};

/// A number of any length, or a fraction as it is keyed: `1.E-50`, `1.50`, `1.2.3`.
std::optional<D32Number> read_d32_number(std::string_view word);

struct D32Equation {
    /// In the calculator's own symbols.
    std::string equation;
    std::string spelling;
    /// False if a number in it has lost digits.
    bool is_exact = true;
};

/// Nothing if a word is not one of the DM32's tokens.
std::optional<D32Equation> read_d32_equation(std::string_view words);

struct D32Spelling {
    std::string text{};
    /// What a DM32 has no token or instruction for. If there is any, `text` is of no use.
    std::string lacking{};
};

/// Words that have the value on a DM32 that the equation has on a calculator of `family`.
D32Spelling spell_d32_equation(std::string_view equation, Family family);

/// Any line but an equation.
D32Spelling spell_d32_instruction(const Line& line);

}  // namespace hp32
