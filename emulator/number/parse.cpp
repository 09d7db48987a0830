#include "emulator/number/parse.h"

#include <algorithm>

#include "emulator/number/rounding.h"
#include "emulator/number/wide.h"

namespace hp32 {
namespace {

/// Removes a leading sign, and tells whether it was a minus.
bool take_minus(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

/// Reads all of `[E[-+]digits]`. The size stops growing once no text could offset it.
std::optional<std::int64_t> read_exponent(std::string_view text) {
    if (text.empty()) return 0;
    if (text.front() != 'E' && text.front() != 'e') return std::nullopt;
    text.remove_prefix(1);
    const bool negative = take_minus(text);
    const std::string_view digits = take_digits(text);
    if (digits.empty() || !text.empty()) return std::nullopt;
    std::int64_t size = 0;
    for (const char digit : digits) size = std::min(size * 10 + (digit - '0'), ten_to[15]);
    return negative ? -size : size;
}

/// The first 18 digits of a mantissa. The last is made odd if any that follow are not zero.
struct Mantissa {
    std::int64_t coefficient = 0;
    std::int64_t dropped = 0;

    void append(std::string_view digits) {
        for (const char digit : digits) {
            if (coefficient < ten_to[max_word_digits - 1]) {
                coefficient = coefficient * 10 + (digit - '0');
            } else {
                coefficient |= digit == '0' ? 0 : 1;
                ++dropped;
            }
        }
    }
};

}  // namespace

std::optional<ParsedNumber> parse_number(std::string_view text) {
    const bool negative = take_minus(text);
    const std::string_view whole = take_digits(text);
    if (text.starts_with('.')) text.remove_prefix(1);
    const std::string_view fraction = take_digits(text);
    const std::optional<std::int64_t> exponent = read_exponent(text);
    if (!exponent || (whole.empty() && fraction.empty())) return std::nullopt;

    Mantissa mantissa;
    mantissa.append(whole);
    mantissa.append(fraction);
    constexpr std::int64_t far_out_of_range = 2000;
    const auto scale = static_cast<int>(std::clamp(
        *exponent + mantissa.dropped - std::ssize(fraction), -far_out_of_range, far_out_of_range));
    const std::int64_t coefficient = negative ? -mantissa.coefficient : mantissa.coefficient;
    const Wide value{coefficient, scale};
    return ParsedNumber{rounded(value), as_number(value).has_value()};
}

}  // namespace hp32
