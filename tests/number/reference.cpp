#include "tests/number/reference.h"

#include <cstdlib>

namespace hp32::reference {
namespace {

enum class Rule : std::uint8_t { to_even, away, chopped };

struct Digits {
    mpz_class coefficient;
    int scale = 0;

    [[nodiscard]] Rational value() const { return coefficient * ten_power(scale); }
};

/// Rounds a positive value to `count` digits.
Digits to_digits(const Rational& size, int count, Rule rule) {
    const auto length = [](const mpz_class& part) {
        return static_cast<int>(mpz_sizeinbase(part.get_mpz_t(), 10));
    };
    int scale = length(size.get_num()) - length(size.get_den()) - count - 2;
    Rational scaled = size / ten_power(scale);
    const Rational limit = ten_power(count);
    for (; scaled >= limit; ++scale) scaled /= 10;
    mpz_class kept = whole_part(scaled).get_num();
    const int side = cmp(scaled - kept, Rational{1, 2});
    const bool rises = side > 0 || (side == 0 && (rule == Rule::away || kept % 2 != 0));
    if (rises && rule != Rule::chopped) ++kept;
    return kept == limit ? Digits{kept / 10, scale + 1} : Digits{kept, scale};
}

Outcome to_outcome(const Digits& digits, int sign) {
    if (digits.scale + 11 < -499) return {};
    if (digits.scale + 11 > 499) {
        return {Number::scaled(sign * 999'999'999'999, 488), MathError::overflow};
    }
    const Rational value = digits.value();
    if (digits.scale <= 0 && value.get_den() == 1) {
        return {Number::integer(sign * value.get_num().get_si())};
    }
    return {Number::scaled(sign * digits.coefficient.get_si(), digits.scale)};
}

std::string describe(Outcome outcome) {
    return reference::describe(outcome.value) + " error " +
           std::to_string(static_cast<int>(outcome.error));
}

std::string describe(std::string_view name, std::initializer_list<Number> arguments) {
    std::string text{name};
    for (const Number argument : arguments) text += " " + reference::describe(argument);
    return text;
}

}  // namespace

Rational ten_power(int exponent) {
    Rational power = 1;
    mpz_ui_pow_ui(exponent < 0 ? power.get_den_mpz_t() : power.get_num_mpz_t(), 10,
                  std::abs(exponent));
    return power;
}

Rational exact(Number x) { return x.coefficient() * ten_power(x.scale()); }

Rational whole_part(const Rational& value) { return mpz_class{value.get_num() / value.get_den()}; }

Outcome half_even(const Rational& value) {
    return value == 0 ? Outcome{}
                      : to_outcome(to_digits(abs(value), 12, Rule::to_even), sgn(value));
}

Outcome half_up(const Rational& value) {
    return value == 0 ? Outcome{} : to_outcome(to_digits(abs(value), 12, Rule::away), sgn(value));
}

Rational chop(const Rational& value) {
    return value == 0 ? value
                      : Rational{sgn(value) * to_digits(abs(value), 15, Rule::chopped).value()};
}

Real::Real(const Rational& value) {
    mpfr_init(value_);
    mpfr_set_q(value_, value.get_mpq_t(), MPFR_RNDN);
}

Rational Real::approximation() const {
    if (mpfr_nan_p(value_)) FAIL("the reference formula is undefined here");
    if (mpfr_zero_p(value_)) return 0;
    if (mpfr_inf_p(value_) || mpfr_get_exp(value_) > 2000) return mpfr_sgn(value_) * ten_power(600);
    if (mpfr_get_exp(value_) < -2000) return 0;
    constexpr int count = 50;
    std::array<char, count + 2> text{};
    mpfr_exp_t exponent = 0;
    mpfr_get_str(text.data(), &exponent, 10, count, value_, MPFR_RNDN);
    return mpz_class{text.data()} * ten_power(static_cast<int>(exponent) - count);
}

void use_precision_for(std::initializer_list<Number> arguments) {
    int bits = 320;
    for (const Number x : arguments) bits += 4 * std::abs(x.scale());
    mpfr_set_default_prec(bits);
}

Outcome nearest(const Real& value) { return half_even(value.approximation()); }

Real chops(const Real& count, const Real& size) { return count * size_of(size) * ten_power(-14); }

Number number(std::string_view text) {
    mpfr_set_default_prec(256);
    const Real value = Real::of(mpfr_set_str, std::string{text}.c_str(), 10);
    return half_even(value.approximation()).value;
}

std::string describe(Number x) {
    return std::to_string(x.coefficient()) + "E" + std::to_string(x.scale());
}

void expect(std::string_view name, std::initializer_list<Number> arguments, Outcome actual,
            Outcome expected) {
    const bool agree = actual.value == expected.value && actual.error == expected.error;
    std::string report;
    if (!agree) {
        report =
            describe(name, arguments) + " gave " + describe(actual) + ", not " + describe(expected);
    }
    CHECK_MESSAGE(agree, report);
}

void expect(std::string_view name, std::initializer_list<Number> arguments, PairOutcome actual,
            Outcome expected_x, Outcome expected_y) {
    const MathError error = std::max(expected_x.error, expected_y.error);
    expect(name, arguments, {actual.x, actual.error}, {expected_x.value, error});
    expect(name, arguments, {actual.y, actual.error}, {expected_y.value, error});
}

void expect_near(std::string_view name, std::initializer_list<Number> arguments, Number actual,
                 const Real& truth, const Real& error) {
    const Outcome rounded = nearest(truth);
    const bool is_near =
        actual == rounded.value || (exact(actual) >= exact(nearest(truth - error).value) &&
                                    exact(actual) <= exact(nearest(truth + error).value));
    std::string report;
    if (!is_near) {
        report = describe(name, arguments) + " gave " + describe(actual) + ", far from " +
                 describe(rounded);
    }
    CHECK_MESSAGE(is_near, report);
}

}  // namespace hp32::reference
