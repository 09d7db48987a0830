#include "emulator/number/base.h"

#include <algorithm>
#include <charconv>

#include "emulator/number/arithmetic.h"

namespace hp32 {
namespace {

constexpr int word_bits = 36;
constexpr std::int64_t word_count = std::int64_t{1} << word_bits;
constexpr std::string_view word_digits = "0123456789ABCDEF";

std::int64_t word_of(Number x) {
    return std::clamp(truncated(x), -word_count / 2, word_count / 2 - 1);
}

}  // namespace

Outcome to_word(Number x) {
    const std::int64_t word = word_of(x);
    return {Number::integer(word), word == truncated(x) ? MathError::none : MathError::overflow};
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
