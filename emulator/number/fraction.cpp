#include "emulator/number/fraction.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "emulator/number/arithmetic.h"
#include "emulator/number/parse.h"
#include "emulator/number/wide.h"

namespace hp32 {
namespace {

struct Ratio {
    std::int64_t numerator = 0;
    std::int64_t denominator = 1;
};

struct MixedNumber {
    std::int64_t whole = 0;
    Ratio part{};

    [[nodiscard]] Number value() const {
        return quotient(Wide{whole * part.denominator + part.numerator, 0},
                        Number::integer(part.denominator))
            .value;
    }
};

/// The fractional part of a size, or zero if it is far too small for any denominator.
Ratio exact_part(Number size) {
    const auto [coefficient, scale] = decimal(fractional_part(size).value);
    return scale < -max_word_digits ? Ratio{} : Ratio{coefficient, ten_to[-scale]};
}

/// The last continued-fraction convergent of a proper fraction whose denominator is in the limit.
Ratio last_convergent(Ratio rest, int limit) {
    Ratio earlier{1, 0};
    Ratio latest{0, 1};
    while (rest.numerator != 0) {
        const std::int64_t term = rest.denominator / rest.numerator;
        if (term > limit || term * latest.denominator + earlier.denominator > limit) break;
        earlier = std::exchange(latest, {term * latest.numerator + earlier.numerator,
                                         term * latest.denominator + earlier.denominator});
        rest = {rest.denominator % rest.numerator, rest.numerator};
    }
    return latest;
}

Ratio shown_part(Ratio exact, FractionFormat format) {
    const int limit = std::clamp(format.limit, 1, max_denominator);
    if (format.denominators == Denominators::best) return last_convergent(exact, limit);
    const std::int64_t nearest =
        (exact.numerator * limit + exact.denominator / 2) / exact.denominator;
    const std::int64_t common =
        format.denominators == Denominators::fixed ? 1 : std::gcd(nearest, limit);
    return {nearest / common, limit / common};
}

MixedNumber mixed_number(Number size, FractionFormat format) {
    const Ratio part = shown_part(exact_part(size), format);
    const bool carries =
        format.denominators != Denominators::fixed && part.numerator == part.denominator;
    return carries ? MixedNumber{truncated(size) + 1} : MixedNumber{truncated(size), part};
}

/// The comparison is exact, so 2.83333333333 is below 2 5/6.
int excess_over(const MixedNumber& shown, Number size) {
    if (shown.whole > truncated(size)) return -1;
    if (shown.part.numerator == 0) return is_integer(size) ? 0 : 1;
    const Ratio exact = exact_part(size);
    return sign_of(exact.numerator * shown.part.denominator -
                   shown.part.numerator * exact.denominator);
}

}  // namespace

FractionText format_fraction(Number x, FractionFormat format, int cells) {
    const Number size = size_of(x);
    const MixedNumber shown = mixed_number(size, format);
    std::string text = std::to_string(shown.whole);
    if (shown.part.numerator != 0 || format.denominators == Denominators::fixed) {
        text += ' ' + std::to_string(shown.part.numerator) + '/' +
                std::to_string(shown.part.denominator);
    }
    if (std::ssize(text) > cells) text.replace(0, text.size() - std::max(cells - 1, 0), "…");
    if (x.is_negative()) text.insert(0, "-");
    return {text, excess_over(shown, size)};
}

Outcome round_to_fraction(Number x, FractionFormat format) {
    if (is_integer(x)) return {x};
    const Number size = mixed_number(size_of(x), format).value();
    return {x.is_negative() ? -size : size};
}

std::optional<Number> parse_keyed_fraction(std::string_view keys) {
    if (std::ranges::count(keys, '.') != 2 || keys.find_first_not_of(".0123456789") != keys.npos) {
        return std::nullopt;
    }
    const auto value_of = [](std::string_view digits) {
        return parse_number(digits).value_or(ParsedNumber{}).outcome.value;
    };
    const std::size_t first = keys.find('.');
    const std::size_t second = keys.rfind('.');
    Number whole = value_of(keys.substr(0, first));
    Number numerator = value_of(keys.substr(first + 1, second - first - 1));
    const Number denominator = value_of(keys.substr(second + 1));
    if (second == first + 1) std::swap(whole, numerator);
    if (denominator.is_zero()) return Number{};
    // Dividing once rounds once, which is possible while the numerator stays exact.
    const Number scaled = add(multiply(whole, denominator).value, numerator).value;
    if (scaled.is_small_integer()) return divide(scaled, denominator).value;
    return add(whole, divide(numerator, denominator).value).value;
}

}  // namespace hp32
