#include "emulator/number/hyperbolic.h"

#include "emulator/number/formulas.h"

namespace hp32 {

Outcome hyperbolic_sine(Number x) {
    return evaluate([=](auto tier) { return hyperbola_at(tier, x).sine; });
}

Outcome hyperbolic_cosine(Number x) {
    return evaluate([=](auto tier) { return hyperbola_at(tier, x).cosine; });
}

Outcome hyperbolic_tangent(Number x) {
    if (exponent_of(x) >= 2) return {x.is_negative() ? -one : one};
    return evaluate([=](auto tier) {
        const auto shortfall = expm1(-twice(tier(size_of(x))));
        return negated_if(!x.is_negative(), shortfall / (shortfall + tier.whole(2)));
    });
}

Outcome inverse_hyperbolic_sine(Number x) {
    return evaluate([=](auto tier) {
        const auto size = tier(size_of(x));
        const auto unit = tier.whole(1);
        const auto square = size * size;
        return negated_if(x.is_negative(), log1p(size + square / (unit + sqrt(unit + square))));
    });
}

Outcome inverse_hyperbolic_cosine(Number x) {
    if (x < one) return failure(MathError::invalid_data);
    return evaluate([=](auto tier) {
        const auto excess = tier.less_one(x);
        return log1p(excess + sqrt(excess * (excess + tier.whole(2))));
    });
}

Outcome inverse_hyperbolic_tangent(Number x) {
    const Number size = size_of(x);
    if (size >= one) return failure(MathError::invalid_data);
    return evaluate([=](auto tier) {
        return negated_if(x.is_negative(), half(log1p(twice(tier(size)) / -tier.less_one(size))));
    });
}

}  // namespace hp32
