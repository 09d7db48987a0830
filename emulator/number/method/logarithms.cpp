#include "emulator/number/method/logarithms.h"

#include "emulator/number/method/levels.h"

namespace hp32::method {
namespace {

constexpr Long log_of_ten{230'258'509'299'405, 0};

/// Multiplies 1 - r by factors 1 + 10^-j for as long as it stays at most 1.
Steps factored(Units r, int first) {
    Steps steps;
#pragma GCC unroll 8
    for (int level = 0; level < level_count; ++level) {
        if (level < first) continue;
        if (level > first) r *= 10;
        const auto step = [&] { r = r - level_one + r / units_ten_to[level]; };
        // So many steps are certain, which saves the processor waiting for each test.
        Units count = r / level_one;
        for (Units left = count; left > 0; --left) step();
        for (; r + r / units_ten_to[level] >= level_one; ++count) step();
        steps.counts[level] = count;
    }
    steps.rest = r;
    return steps;
}

/// -ln(1 - r), for r in the units of level `first`.
Long log_of_shortfall(Units r, int first) {
    if (first >= last_level) return pade(from_units(r, first));
    Steps steps = factored(r, first);
    const int level = steps.first_used();
    if (level == level_count) return pade(from_units(steps.rest, last_level));
    steps.rest = pade(steps.rest);
    return from_units(total_of(steps, log_steps, level), level);
}

/// The same for 0 < r < 1.
Long log_of_shortfall(Long r) { return log_of_shortfall(r.mantissa, -1 - r.exponent); }

}  // namespace

Long natural_log(Long x) {
    if (x == long_one) return {};
    if (x.exponent == 0) return log_of_shortfall((x - long_one) / x);
    const Units shortfall = level_one - x.mantissa;
    if (x.exponent == -1) return -log_of_shortfall(shortfall, 0);
    const auto part = static_cast<std::int64_t>(total_of(factored(shortfall, 0), log_steps, 0));
    return chopped((x.exponent + 1) * log_of_ten.mantissa - (part + 5) / 10, 1 - Long::digits);
}

Long common_log(Long x) {
    return x.mantissa == Long::least_mantissa ? chopped(x.exponent) : natural_log(x) / log_of_ten;
}

Long log_of_one_plus(Long x) {
    if (x.exponent >= -1) return natural_log(chopped_sum(x, long_one));
    return x.is_negative() ? -log_of_shortfall(-x) : log_of_shortfall(x / chopped_sum(x, long_one));
}

}  // namespace hp32::method
