#include "emulator/number/probability.h"

#include "emulator/number/arithmetic.h"
#include "emulator/number/filter/selections.h"
#include "emulator/number/method/factorials.h"
#include "emulator/number/wide.h"

namespace hp32 {
namespace {

constexpr int last_factorial = 253;

/// Worked to 30 digits, and rounded once.
constexpr auto factorials = [] {
    std::array<Number, last_factorial + 1> table{};
    Wide running{wide_ten_to[29], -29};
    for (int n = 0; n <= last_factorial; ++n) {
        running.coefficient *= std::max(n, 1);
        for (; running.coefficient >= wide_ten_to[30]; ++running.scale) running.coefficient /= 10;
        const auto digits = static_cast<std::int64_t>(running.coefficient / wide_ten_to[12]);
        table[n] = rounded(Decimal{digits, running.scale + 12}).value;
    }
    return table;
}();

/// Beyond this, the method takes a fraction's factorial to be out of range.
constexpr Number factorial_reach = Number::integer(260);

template <auto estimate, auto by_method>
Outcome count_of(std::int64_t n, std::int64_t k) {
    const filter::Estimate count = estimate(n, k);
    if (filter::is_exact_count(count)) return {Number::integer(nearest_integer(count.value))};
    return filter::answer(count, [=] {
        const method::Selections ways = by_method(n, k);
        return rounded(ways.count, ways.is_exact);
    });
}

bool is_selection(Number n, Number r) {
    return n.is_small_integer() && r.word() >= 0 && r.word() <= n.word();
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
    if (static_cast<std::uint64_t>(x.word()) <= last_factorial) return {factorials[x.word()]};
    if (is_integer(x)) {
        return x.is_negative() ? failure(MathError::invalid_factorial) : overflowed(false);
    }
    if (size_of(x) > factorial_reach) return x.is_negative() ? Outcome{} : overflowed(false);
    const auto floor = static_cast<int>(greatest_integer(x).value.word());
    return rounded(method::fractional_factorial(method::to_long(x), floor));
}

[[gnu::flatten]] Outcome combinations(Number n, Number r) {
    if (!is_selection(n, r)) return failure(MathError::invalid_data);
    return count_of<filter::combinations, method::combinations>(n.word(), r.word());
}

[[gnu::flatten]] Outcome permutations(Number n, Number r) {
    if (!is_selection(n, r)) return failure(MathError::invalid_data);
    if (n.word() - r.word() < 2) return factorial(n);
    return count_of<filter::permutations, method::permutations>(n.word(), r.word());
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
