#include "emulator/number/base.h"

#include <algorithm>
#include <charconv>

#include "emulator/number/arithmetic.h"
#include "emulator/number/rounding.h"

namespace hp32 {
namespace {

constexpr int word_bits = 36;
constexpr std::int64_t word_count = std::int64_t{1} << word_bits;
constexpr std::string_view word_digits = "0123456789ABCDEF";

std::int64_t clamped_to_word(Int128 value) {
    return static_cast<std::int64_t>(
        std::clamp<Int128>(value, -word_count / 2, word_count / 2 - 1));
}

std::int64_t word_of(Number x) { return clamped_to_word(truncated(x)); }

Outcome word_result(Int128 exact) {
    const std::int64_t word = clamped_to_word(exact);
    return {Number::integer(word), word == exact ? MathError::none : MathError::overflow};
}

}  // namespace

Outcome to_word(Number x) { return word_result(truncated(x)); }

Outcome word_add(Number y, Number x) { return word_result(word_of(y) + word_of(x)); }
Outcome word_subtract(Number y, Number x) { return word_result(word_of(y) - word_of(x)); }
Outcome word_multiply(Number y, Number x) { return word_result(Int128{word_of(y)} * word_of(x)); }

Outcome word_divide(Number y, Number x) {
    const std::int64_t divisor = word_of(x);
    return divisor == 0 ? failure(MathError::divide_by_zero) : word_result(word_of(y) / divisor);
}

std::optional<std::string> format_word(Number x, Base base) {
    if (word_of(x) != truncated(x)) return std::nullopt;
    const auto radix = static_cast<std::int64_t>(base);
    std::int64_t rest = word_of(x) & (word_count - 1);
    std::string text;
    do {
        text.insert(text.begin(), word_digits[rest % radix]);
        rest /= radix;
    } while (rest != 0);
    return text;
}

std::optional<Number> parse_word(std::string_view digits, Base base) {
    const int radix = static_cast<int>(base);
    if (digits.find_first_not_of(word_digits.substr(0, radix)) != std::string_view::npos) {
        return std::nullopt;
    }
    std::int64_t bits = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), bits, radix);
    if (read.ec != std::errc{} || bits >= word_count) return std::nullopt;
    return Number::integer(bits < word_count / 2 ? bits : bits - word_count);
}

}  // namespace hp32
