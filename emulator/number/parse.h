#pragma once

#include <optional>
#include <string_view>

#include "emulator/number/number.h"

namespace hp32 {

struct ParsedNumber {
    /// Rounded half-even to 12 digits, with `overflow` if clamped. An underflow gives zero.
    Outcome outcome{};
    /// False if digits were lost.
    bool exact = true;
};

/// Reads the whole of `[-+]digits[.digits][E[-+]digits]`, where `e` may stand for `E` and the
/// digits on one side of the point may be missing.
std::optional<ParsedNumber> parse_number(std::string_view text);

}  // namespace hp32
