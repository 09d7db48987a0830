#pragma once

#include <numbers>
#include <optional>

#include "emulator/number/arithmetic.h"
#include "emulator/number/ball.h"
#include "emulator/number/binary.h"
#include "emulator/number/rounding.h"

// A formula is written once, as a generic lambda from a `Tier` to a ball or a pair of balls.
// `evaluate` runs it in double, long double and `Precise` until the whole ball rounds one way.
namespace hp32 {

using balls::Ball;

enum class Rule : std::uint8_t {
    /// To 15 digits and then half away from zero to 12, as for the transcendental functions.
    guard_digits,
    /// Straight to 12 digits with ties to even, as for arithmetic.
    half_even,
};

/// Results for X and Y.
template <class Real>
struct BallPair {
    Ball<Real> x;
    Ball<Real> y;
};

/// Brings exact values into one binary type.
template <class Real>
struct Tier {
    static constexpr bool is_first = std::is_same_v<Real, double>;
    static constexpr bool is_last = std::is_same_v<Real, Precise>;

    /// The cost of multiplying by a power of ten from the tables.
    static constexpr int scaling_roundings = is_first ? 2 : 3;

    Ball<Real> operator()(Number x) const {
        return x.is_small_integer() ? whole(x.word()) : (*this)(decimal(x));
    }

    /// Requires at most 15 digits.
    Ball<Real> operator()(Decimal x) const {
        if constexpr (is_last) {
            return (*this)(Wide{x.coefficient, x.scale});
        } else {
            return scaled(static_cast<Real>(x.coefficient), x.scale, 0);
        }
    }

    Ball<Real> operator()(Wide x) const {
        if constexpr (is_last) {
            return balls::operation(Precise{x}, Precise{});
        } else {
            return scaled(approximately<Real>(x.coefficient), x.scale, 3);
        }
    }

    /// Requires at most 15 digits.
    [[nodiscard]] Ball<Real> whole(std::int64_t value) const {
        return {static_cast<double>(value), 0};
    }

    Ball<Real> operator()(const Terms& terms) const {
        if constexpr (is_last) {
            return (*this)(terms.first) + (*this)(terms.second);
        } else {
            return (*this)(terms.total());
        }
    }

    /// x - 1, with nothing lost to cancellation.
    [[nodiscard]] Ball<Real> less_one(Number x) const {
        const auto [coefficient, scale] = decimal(x);
        if (scale > 0 || scale < -Number::digits) return operator()(x) - whole(1);
        return (*this)(Decimal{coefficient - ten_to[-scale], scale});
    }

    /// π × numerator ÷ denominator.
    [[nodiscard]] Ball<Real> pi_times(int numerator, int denominator) const {
        if constexpr (is_last) {
            return balls::operation(Precise::pi(), Precise{}) * whole(numerator) /
                   whole(denominator);
        } else {
            return constant(std::numbers::pi_v<long double> * numerator / denominator);
        }
    }

    /// numerator ÷ π.
    [[nodiscard]] Ball<Real> over_pi(int numerator) const {
        if constexpr (is_last) {
            return whole(numerator) / pi_times(1, 1);
        } else {
            return constant(std::numbers::inv_pi_v<long double> * numerator);
        }
    }

    [[nodiscard]] Ball<Real> log_of_ten() const {
        if constexpr (is_last) {
            return log(whole(10));
        } else {
            return constant(std::numbers::ln10_v<long double>);
        }
    }

  private:
    static Ball<Real> constant(long double value) {
        const auto nearest = static_cast<Real>(value);
        return {nearest, balls::roundings(nearest, is_first ? 1 : 3)};
    }

    static Ball<Real> scaled(Real coefficient, int scale, int earlier_roundings) {
        if constexpr (is_first) {
            // Within this limit no formula's products leave the range of a double.
            constexpr int scale_limit = 60;
            if (magnitude(scale) > scale_limit) return {1, std::numeric_limits<Real>::quiet_NaN()};
            const Real value = coefficient * double_power_of_ten(scale);
            return {value, balls::roundings(value, earlier_roundings + scaling_roundings)};
        } else {
            const Real value = coefficient * long_power_of_ten(scale);
            return {value, balls::roundings(value, earlier_roundings + scaling_roundings)};
        }
    }
};

/// The 12 digits to which the whole ball rounds, or zero if a rounding boundary lies within it.
/// Requires a value that `scaling_of` accepts.
template <class Real>
Decimal certain_digits(const Ball<Real>& result, Rule rule) {
    const auto [digits, factor, scale] = scaling_of(result.value);
    const Real error =
        (result.error + balls::roundings(result.value, Tier<Real>::scaling_roundings)) * factor;
    // Rounding to 15 digits first lifts .4995 to .5, so it only moves the boundary.
    const Real offset =
        rule == Rule::guard_digits ? std::copysign(Real{1} / 2000, result.value) : 0;
    const std::int64_t nearest = std::llrint(digits + offset);
    const Real distance = std::abs(digits - static_cast<Real>(nearest) + offset);
    // A ball astride a power of ten meets boundaries that are ten times closer together.
    constexpr Real widest = Real{1} / 32;
    if (distance + error < Real{0.5} && error < widest) {
        [[likely]] return {nearest, scale};
    }
    return {};
}

inline Decimal first_tier_digits(const Ball<double>& result, Rule rule) {
    const bool is_moderate = magnitude(binary_exponent_of(result.value)) <= binade_limit;
    return is_moderate ? certain_digits(result, rule) : Decimal{};
}

/// Rounds a result of the first tier if it can, and otherwise gives what `fallback` does.
template <class Fallback>
Outcome settle_or(const Ball<double>& result, Rule rule, Fallback fallback) {
    const auto [digits, scale] = first_tier_digits(result, rule);
    if (digits == 0) {
        [[unlikely]] return fallback();
    }
    return pack(digits, scale);
}

template <class Fallback>
PairOutcome settle_or(const BallPair<double>& result, Rule rule, Fallback fallback) {
    const Decimal x = first_tier_digits(result.x, rule);
    const Decimal y = first_tier_digits(result.y, rule);
    if (x.coefficient == 0 || y.coefficient == 0) {
        [[unlikely]] return fallback();
    }
    return paired(pack(x.coefficient, x.scale), pack(y.coefficient, y.scale));
}

std::optional<Outcome> settle(const Ball<long double>& result, Rule rule);
/// Always decides: a ball that still holds zero or a tie is taken to be exactly that.
Outcome settle(const Ball<Precise>& result, Rule rule);

inline std::optional<PairOutcome> settle(const BallPair<long double>& result, Rule rule) {
    const std::optional<Outcome> x = settle(result.x, rule);
    const std::optional<Outcome> y = settle(result.y, rule);
    if (!x || !y) return std::nullopt;
    return paired(*x, *y);
}

inline PairOutcome settle(const BallPair<Precise>& result, Rule rule) {
    return paired(settle(result.x, rule), settle(result.y, rule));
}

template <class Formula>
[[gnu::cold, gnu::noinline]] auto evaluate_slowly(Formula formula, Rule rule) {
    if (const auto outcome = settle(formula(Tier<long double>{}), rule)) return *outcome;
    return settle(formula(Tier<Precise>{}), rule);
}

/// The exact value of `formula`, rounded by `rule`: an `Outcome` or a `PairOutcome`.
template <class Formula>
[[gnu::flatten]] auto evaluate(Formula formula, Rule rule = Rule::guard_digits) {
    return settle_or(formula(Tier<double>{}), rule, [=] { return evaluate_slowly(formula, rule); });
}

/// The exact quotient, rounded half-even. Requires a divisor other than zero.
Outcome ratio(const Terms& dividend, const Terms& divisor);

}  // namespace hp32
