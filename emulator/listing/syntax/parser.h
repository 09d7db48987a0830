#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "emulator/machine/line.h"
#include "emulator/number/parse.h"

namespace hp32 {

/// The longest text of a line that is no equation, with every shift and menu spelled out.
inline constexpr std::size_t longest_phrase = 80;

/// What parts the whole of a number from its decimals. The other mark, or a space, parts thousands.
enum class RadixMark : std::uint8_t { point, comma };

/// A decimal number as people write it: with any kind of minus sign, a decimal point or comma,
/// thousands set off, and `E`, `e` or `EEX` before its exponent. `mark` settles only what the
/// number leaves open, as `1,000` and `2.125` do: `3,14` and `1,234.5` have one reading.
std::optional<ParsedNumber> read_number(std::string_view text, RadixMark mark = RadixMark::point);

/// The same, but nothing for a number that needs the other mark.
std::optional<ParsedNumber> read_number_strictly(std::string_view text, RadixMark mark);

/// One whole instruction or number in any spelling: `rcl + f`, `STO(i)`, `RCLF`, `FIX 4`, `-1.5`.
/// Flags go up to 11, whatever the model. Equations are not recognised.
std::optional<Line> parse_instruction(std::string_view text);

}  // namespace hp32
