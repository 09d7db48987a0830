#include "emulator/number/search/extended.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "emulator/number/arithmetic.h"
#include "emulator/number/rounding.h"

namespace hp32::numerical {

Extended Extended::of(Decimal value) {
    const int blocks = value.scale / block_digits;
    return {to_double(rounded({value.coefficient, value.scale % block_digits}).value), blocks};
}

Outcome Extended::outcome() const {
    const Number digits = nearest_number(fraction_);
    return rounded({digits.coefficient(), digits.scale() + blocks_ * block_digits});
}

double Extended::clamped() const {
    if (blocks_ == 0) return fraction_;
    if (abs(*this) > block) return fraction_ < 0 ? -block : block;
    if (abs(*this) < 1 / block) return 0;
    double value = fraction_;
    for (int left = magnitude(blocks_); left > 0; --left) value *= blocks_ > 0 ? block : 1 / block;
    return value;
}

double Extended::logarithm() const {
    int exponent = 0;
    const double near_one = std::frexp(std::abs(fraction_), &exponent) * std::numbers::sqrt2;
    // ln x = 2 artanh((x - 1) ÷ (x + 1)), whose series gains five bits a term here.
    const double ratio = (near_one - 1) / (near_one + 1);
    double series = 0;
    for (int odd = 21; odd > 0; odd -= 2) series = series * ratio * ratio + 1.0 / odd;
    return 2 * ratio * series + (exponent - 0.5) * std::numbers::ln2 +
           blocks_ * block_digits * std::numbers::ln10;
}

Extended Extended::in_range(double fraction, int blocks) {
    constexpr int huge_blocks = 100;
    Extended result;
    if (fraction == 0 || std::isnan(fraction)) return result;
    if (std::isinf(fraction)) return {fraction < 0 ? -1.0 : 1.0, huge_blocks};
    for (; std::abs(fraction) > block; ++blocks) fraction /= block;
    for (; std::abs(fraction) < 1 / block; --blocks) fraction *= block;
    result.fraction_ = fraction;
    result.blocks_ = blocks;
    return result;
}

Extended Extended::unaligned_sum(Extended left, Extended right) {
    if (left.blocks_ < right.blocks_) std::swap(left, right);
    if (left.fraction_ == 0) return right;
    const int apart = left.blocks_ - right.blocks_;
    if (apart > 2) return left;
    return {left.fraction_ + right.fraction_ / (apart == 1 ? block : block * block), left.blocks_};
}

Extended distance_from(Number from, Number to) {
    const Extended rough = Extended{to} - Extended{from};
    if (from.is_zero() || abs(rough) > 0.01 * abs(Extended{from})) return rough;
    // The difference is exact. It is taken at a middling scale, where it cannot underflow.
    const int shift = normalized(from).scale;
    const auto shifted = [&](Number x) {
        return rounded({x.coefficient(), x.scale() - shift}).value;
    };
    const Number exact = subtract(shifted(to), shifted(from)).value;
    return Extended::of({exact.coefficient(), exact.scale() + shift});
}

Extended last_digit_of(Number x) {
    return x.is_zero() ? Extended{} : Extended::of({1, normalized(x).scale});
}

}  // namespace hp32::numerical
