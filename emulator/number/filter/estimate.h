#pragma once

#include "emulator/number/filter/kernels.h"
#include "emulator/number/rounding.h"

// The filter gives a method's result without running it. The method's 15 digits lie in a narrow
// band about the true value. If all of that band rounds to the same 12 digits, those are the
// answer.
namespace hp32::filter {

/// The most that chopping to 15 digits takes from a value, as a share of it.
inline constexpr double chop = 1e-14;

/// The least and the most, in chops, that a method's errors can add to the size of a value.
/// Every band is a little wider than those errors, to cover the filter's own.
struct Band {
    constexpr Band(double low, double high)
        : middle{(low + high) * (chop / 2)}, reach{(high - low) * (chop / 2)} {}

    double middle;
    double reach;
};

/// The method's result is within `margin` of `value` + `bias`, all times 10^scale.
/// A value of zero or NaN says nothing.
struct Estimate {
    double value = unknown;
    double bias = 0;
    double margin = 0;
    int scale = 0;
    double rough = value;
};

/// What a function of two results gives, named after the registers that receive them.
struct EstimatePair {
    Estimate x;
    Estimate y;
};

/// Adds errors that are in proportion to `part`.
inline Estimate widened(const Estimate& estimate, Band band, double part) {
    return {estimate.value, estimate.bias + part * band.middle,
            estimate.margin + std::abs(part) * band.reach, estimate.scale, estimate.rough};
}

inline Estimate within(Band band, double value, int scale = 0) {
    return {value, value * band.middle, std::abs(value) * band.reach, scale};
}

inline Estimate within(Band band, Result result) {
    Estimate estimate = within(band, result.value);
    estimate.rough = result.rough;
    return estimate;
}

/// Multiplies without error.
inline Estimate times(const Estimate& estimate, double factor) {
    return {estimate.value * factor, estimate.bias * factor, estimate.margin * std::abs(factor),
            estimate.scale};
}

inline constexpr Band chopping{-1.05, 0.05};

/// The methods' chopped product. Errors are so small that their own product does not count.
inline Estimate operator*(const Estimate& left, const Estimate& right) {
    const double value = left.value * right.value;
    return widened({value, left.bias * right.value + right.bias * left.value,
                    left.margin * std::abs(right.value) + right.margin * std::abs(left.value),
                    left.scale + right.scale},
                   chopping, value);
}

inline bool has_twelve_digits(double value) {
    return std::abs(value) >= least_coefficient && std::abs(value) < Number::coefficient_limit;
}

/// The method's 12 digits, or else a coefficient of zero. Requires 12 digits before the point.
inline Decimal certain_whole(const Estimate& estimate) {
    const double offset = estimate.value - nearest_whole(estimate.value);
    if (!(std::abs(offset + estimate.bias) + estimate.margin < 0.5)) [[unlikely]] {
        return {};
    }
    const std::int64_t digits = nearest_integer(estimate.value);
    if (!is_inside_decade(digits)) [[unlikely]] {
        if (std::abs(estimate.bias) + estimate.margin >= 0.04) return {};
    }
    return {digits, estimate.scale};
}

/// The same for a value of any size.
inline Decimal certain_digits(const Estimate& estimate) {
    Scaling scaling = scaling_of(estimate.rough);
    scaling.digits = estimate.value * scaling.factor;
    if (!has_twelve_digits(scaling.digits)) [[unlikely]] {
        scaling = scaling_of(estimate.value);
    }
    return certain_whole({scaling.digits, estimate.bias * scaling.factor,
                          estimate.margin * scaling.factor, estimate.scale + scaling.scale});
}

/// Keeps the method's code and stack frame out of the quick path, which is flattened into one
/// piece.
template <class Method>
[[gnu::noinline]] auto slowly(Method method) {
    return method();
}

/// The filter's digits if it has any, or else what `method` gives.
template <class Method>
Outcome answer(Decimal certain, Method method) {
    return certain.coefficient != 0 ? pack(certain.coefficient, certain.scale) : slowly(method);
}

template <class Method>
Outcome answer(const Estimate& estimate, Method method) {
    return answer(certain_digits(estimate), method);
}

/// Each part has its own method, so that only a part in doubt is worked out.
template <class MethodX, class MethodY>
PairOutcome answer(const EstimatePair& pair, MethodX method_x, MethodY method_y) {
    return paired(answer(pair.x, method_x), answer(pair.y, method_y));
}

template <class Method>
PairOutcome answer(const EstimatePair& pair, Method method) {
    const Decimal x = certain_digits(pair.x);
    const Decimal y = certain_digits(pair.y);
    if (x.coefficient == 0 || y.coefficient == 0) return slowly(method);
    return paired(pack(x.coefficient, x.scale), pack(y.coefficient, y.scale));
}

}  // namespace hp32::filter
