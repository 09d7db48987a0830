#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "emulator/number/number.h"

namespace hp32 {

enum class Base : std::uint8_t { binary = 2, octal = 8, decimal = 10, hexadecimal = 16 };

/// x's integer part as a 36-bit two's complement word. One out of range overflows to the limit.
Outcome to_word(Number x);

/// All the digits of x's integer part, or nothing if it is TOO BIG. Not for `decimal`.
std::optional<std::string> format_word(Number x, Base base);
/// Reads upper-case digits, or gives nothing if one is illegal or they pass 36 bits.
std::optional<Number> parse_word(std::string_view digits, Base base);

}  // namespace hp32
