#include "emulator/number/method/factorials.h"

#include "emulator/number/method/exponentials.h"
#include "emulator/number/method/logarithms.h"

namespace hp32::method {
namespace {

/// Stirling's series as a continued fraction. It needs an x above 6.
Long stirling_factorial(Long x) {
    constexpr auto fractions = std::to_array<std::array<Long, 2>>({
        {{{-495'920'119'017'593, 2}, {303'479'606'073'615, 1}}},
        {{{-765'594'818'140'208, 1}, {933'584'905'660'377, 0}}},
        {{{-121'142'857'142'857, 0}, {400'000'000'000'000, -1}}},
    });
    constexpr Long log_of_root_of_two_pi{918'938'533'204'673, -1};
    const Long z = x + long_one;
    const Long square = z * z * chopped(12);
    Long divisor = square + chopped(60);
    for (const auto& [top, offset] : fractions) divisor = top / divisor + offset + square;
    return exponential(z / divisor - z + log_of_root_of_two_pi + natural_log(z) * (z - long_half));
}

Selections selections(std::int64_t n, std::int64_t k, bool divides) {
    constexpr int far_out_of_range = 1000;
    Selections result{long_one};
    for (std::int64_t taken = 1; taken <= k && result.count.exponent < far_out_of_range; ++taken) {
        const Long top = chopped(n - k + taken);
        const Long bottom = divides ? chopped(taken) : long_one;
        const Long term = top / bottom;
        const Long count = result.count * term;
        result = {count, taken == k && is_exact_product(top, term, bottom) &&
                             is_exact_product(count, result.count, term)};
    }
    return result;
}

}  // namespace

Long fractional_factorial(Long x, int floor) {
    const int shift = 6 - floor;
    if (shift <= 0) return stirling_factorial(x);
    Long term = x;
    Long product = long_one;
    for (int left = shift; left > 0; --left) {
        term = term + long_one;
        product = product * term;
    }
    return stirling_factorial(x + chopped(shift)) / product;
}

Selections combinations(std::int64_t n, std::int64_t k) {
    return selections(n, std::min(k, n - k), true);
}

Selections permutations(std::int64_t n, std::int64_t k) { return selections(n, k, false); }

}  // namespace hp32::method
