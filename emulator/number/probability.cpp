#include "emulator/number/probability.h"

#include "emulator/number/angles.h"

namespace hp32 {
namespace {

constexpr int last_factorial = 253;

/// Worked to 30 digits, and rounded as the transcendental functions are.
constexpr auto factorials = [] {
    std::array<Number, last_factorial + 1> table{};
    Wide running{wide_ten_to[29], -29};
    for (int n = 0; n <= last_factorial; ++n) {
        running.coefficient *= std::max(n, 1);
        for (; running.coefficient >= wide_ten_to[30]; ++running.scale) running.coefficient /= 10;
        const auto digits = static_cast<std::int64_t>(running.coefficient / wide_ten_to[12]);
        table[n] = rounded_by_guard_digits({digits, running.scale + 12}).value;
    }
    return table;
}();

/// Γ(x + 1) for a non-integer of moderate size. Negative arguments are reflected.
Outcome gamma_after(Number x) {
    return evaluate([=]<class Real>(Tier<Real> tier) {
        const auto gamma = tgamma(tier(size_of(x)) + tier.whole(1));
        if (!x.is_negative()) return gamma;
        // πx is reduced exactly, in units of which 50 make a right angle.
        const auto [quarters, rest] = reduce_exactly(multiply(x, Number::integer(100)).value, 50);
        const auto angle = tier(rest) * tier.pi_times(1, 100);
        return tier(x) * tier.pi_times(1, 1) /
               (sine_of(Reduced<Ball<Real>>{quarters, angle}) * gamma);
    });
}

bool is_selection(Number n, Number r) {
    return n.is_small_integer() && r.word() >= 0 && r.word() <= n.word();
}

/// first × (first - 1) × … for `count` factors.
template <class Real>
Ball<Real> falling_product(Tier<Real> tier, std::int64_t first, std::int64_t count) {
    Real value = 1;
    for (std::int64_t taken = 0; taken < count; ++taken) {
        value = value * tier.whole(first - taken).value;
    }
    return {value, balls::roundings(value, static_cast<int>(count))};
}

constexpr std::uint64_t seed_modulus = 1'000'000'000'000'000;

/// Multiplies in halves of 7 and 8 digits, so that nothing passes 64 bits.
std::uint64_t next_state(std::uint64_t state) {
    constexpr std::uint64_t multiplier = 2'851'130'928'467;
    constexpr std::uint64_t split = 100'000'000;
    const std::uint64_t low = state % split;
    const std::uint64_t cross = state / split * (multiplier % split) + low * (multiplier / split);
    return (cross % (seed_modulus / split) * split + low * (multiplier % split)) % seed_modulus;
}

}  // namespace

Outcome factorial(Number x) {
    if (x.is_negative() && is_integer(x)) return failure(MathError::invalid_factorial);
    const std::int64_t whole = truncated(x);
    if (whole > last_factorial) return overflowed(false);
    if (x.is_small_integer()) return {factorials[whole]};
    // Further down, even the values next to the poles underflow.
    return whole < -300 ? Outcome{} : gamma_after(x);
}

Outcome combinations(Number n, Number r) {
    if (!is_selection(n, r)) return failure(MathError::invalid_data);
    const std::int64_t count = std::min(r.word(), n.word() - r.word());
    // There are at least C(2 count, count) ways, and C(1700, 850) is out of range.
    if (count >= 850) return overflowed(false);
    return evaluate([=](auto tier) {
        return falling_product(tier, n.word(), count) / falling_product(tier, count, count);
    });
}

Outcome permutations(Number n, Number r) {
    if (!is_selection(n, r)) return failure(MathError::invalid_data);
    if (r.word() > last_factorial) return overflowed(false);
    return evaluate([=](auto tier) { return falling_product(tier, n.word(), r.word()); });
}

Number next_random(Seed& seed) {
    seed.state = next_state(seed.state);
    const auto state = static_cast<std::int64_t>(seed.state);
    const int excess = digit_count(state) - Number::digits;
    if (excess <= 0) return rounded(Decimal{state, -15}).value;
    return Number::scaled(drop_digits(state, excess), excess - 15);
}

Seed seed_from(Number x, Seed previous) {
    if (x.is_zero()) return {next_state(next_state(previous.state) / 10 * 10 + 7)};
    const std::int64_t mantissa = magnitude(normalized(x).coefficient);
    const int exponent = exponent_of(x);
    const auto seed = [](std::int64_t digits, int tens) {
        return Seed{static_cast<std::uint64_t>(1000 * digits + 10 * std::int64_t{tens % 100} + 1)};
    };
    if (exponent >= 0) return seed(mantissa, exponent + 1);
    if (exponent >= -Number::digits) return seed(mantissa / ten_to[-exponent - 1], 0);
    // The 500 keeps the remainder from being negative.
    return seed(0, std::min(exponent, -16) + 16 + 500);
}

}  // namespace hp32
