#include "emulator/number/powers.h"

#include "emulator/number/formulas.h"

namespace hp32 {
namespace {

/// Up to this exponent, repeated squaring is quicker than a logarithm and as accurate.
constexpr std::int64_t max_squared_exponent = 32;

bool is_odd(Number x) { return x.is_small_integer() && x.word() % 2 != 0; }

Outcome log_failure(Number x) {
    return failure(x.is_zero() ? MathError::log_of_zero : MathError::log_of_negative);
}

Outcome power_of_zero(Number exponent) {
    return exponent > Number{} ? Outcome{} : failure(MathError::invalid_power);
}

Outcome integer_power(Number base, std::int64_t exponent) {
    return evaluate([=](auto tier) {
        auto square = tier(base);
        auto result = exponent % 2 != 0 ? square : tier.whole(1);
        for (std::int64_t rest = magnitude(exponent) / 2; rest != 0; rest /= 2) {
            square = square * square;
            if (rest % 2 != 0) result = result * square;
        }
        return exponent < 0 ? tier.whole(1) / result : result;
    });
}

}  // namespace

Outcome natural_log(Number x) {
    if (x.coefficient() <= 0) return log_failure(x);
    if (x == one) return {};
    return evaluate([=](auto tier) { return log_of(tier, x); });
}

Outcome common_log(Number x) {
    if (x.coefficient() <= 0) return log_failure(x);
    if (x == one) return {};
    return evaluate([=](auto tier) { return log_of(tier, x) / tier.log_of_ten(); });
}

Outcome exponential(Number x) {
    return evaluate([=](auto tier) { return exp(tier(x)); });
}

Outcome power_of_ten(Number x) {
    if (x.is_small_integer() && magnitude(x.word()) <= Number::max_exponent) {
        return rounded(Decimal{1, static_cast<int>(x.word())});
    }
    return evaluate([=](auto tier) { return exp(tier(x) * tier.log_of_ten()); });
}

Outcome power(Number y, Number x) {
    if (y.is_zero()) return power_of_zero(x);
    if (magnitude(x.word()) <= max_squared_exponent) return integer_power(y, x.word());
    if (y.is_negative() && !is_integer(x)) return failure(MathError::invalid_power);
    return evaluate([=](auto tier) {
        return negated_if(y.is_negative() && is_odd(x), exp(tier(x) * log_of(tier, size_of(y))));
    });
}

Outcome root(Number y, Number x) {
    if (y.is_zero()) return power_of_zero(x);
    if (x.is_zero() || (y.is_negative() && !is_odd(x))) return failure(MathError::invalid_power);
    return evaluate([=](auto tier) {
        return negated_if(y.is_negative(), exp(log_of(tier, size_of(y)) / tier(x)));
    });
}

Outcome cube(Number x) {
    const Wide square = product(x, x);
    return rounded(Wide{square.coefficient * x.coefficient(), square.scale + x.scale()});
}

Outcome cube_root(Number x) { return root(x, Number::integer(3)); }

}  // namespace hp32
