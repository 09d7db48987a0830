#pragma once

#include "emulator/number/tiers.h"

// The parts of formulas that several functions share, arranged to avoid cancellation.
namespace hp32 {

/// Requires 0 < x.
template <class Real>
Ball<Real> log_of(Tier<Real> tier, Number x) {
    const auto [coefficient, scale] = decimal(x);
    const bool is_near_one = (scale == -12 && coefficient > 970'000'000'000) ||
                             (scale == -11 && coefficient < 103'000'000'000);
    return is_near_one ? log1p(tier.less_one(x)) : log(tier(x));
}

template <class Real>
struct Hyperbola {
    Ball<Real> sine;
    Ball<Real> cosine;
};

template <class Real>
Hyperbola<Real> hyperbola_at(Tier<Real> tier, Number x) {
    const Ball<Real> size = tier(size_of(x));
    const Ball<Real> unit = tier.whole(1);
    const Ball<Real> excess = size.value < Real{0.125} ? expm1(size) : exp(size) - unit;
    const Ball<Real> growth = excess + unit;
    const Ball<Real> decay = unit / growth;
    return {negated_if(x.is_negative(), half(excess + excess * decay)), half(growth + decay)};
}

template <class Real>
Ball<Real> squared_distance(Tier<Real> tier, Number y, Number x) {
    return tier(x) * tier(x) + tier(y) * tier(y);
}

}  // namespace hp32
