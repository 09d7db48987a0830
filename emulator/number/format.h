#pragma once

#include <string>

#include "emulator/number/number.h"

namespace hp32 {

enum class Notation : std::uint8_t { fix, sci, eng, all };

struct DisplayFormat {
    Notation notation = Notation::fix;
    std::uint8_t places = 4;
    bool comma_radix = false;
    friend bool operator==(DisplayFormat, DisplayFormat) = default;
};

/// x as the display shows it in `cells` cells. Marks and a leading minus take no cell.
std::string format_number(Number x, DisplayFormat format, int cells = Number::digits);
/// RND, to the digits that the format asks for. In FIX a tiny value becomes zero.
Outcome round_to_display(Number x, DisplayFormat format);
/// The 12 digits that SHOW gives.
std::string mantissa_digits(Number x);
/// Every digit and no separators, as listings and JSON have it: `0.0001`, `-12.5`, `1.5E-20`.
std::string to_text(Number x);
/// The same, added to `text`.
void append_text(std::string& text, Number x);

}  // namespace hp32
