#include "emulator/number/wide.h"

#include <algorithm>
#include <utility>

#include "emulator/number/rounding.h"

namespace hp32 {
namespace {

constexpr int max_aligned_digits = 37;

int wide_digit_count(Int128 value) {
    const Int128 size = magnitude(value);
    const auto high = static_cast<std::uint64_t>(size >> 64);
    const int bits = high != 0 ? 128 - std::countl_zero(high)
                               : 64 - std::countl_zero(static_cast<std::uint64_t>(size));
    const int least = least_digits(bits);
    return least + static_cast<int>(size >= wide_ten_to[least]);
}

/// The truncated quotient with one more digit, which is 1 if anything remained and otherwise 0.
Int128 sticky_quotient(Int128 dividend, Int128 divisor) {
    const auto size = static_cast<Unsigned128>(magnitude(dividend));
    const auto unit = static_cast<Unsigned128>(magnitude(divisor));
    const Unsigned128 whole = size / unit;
    const auto marked = static_cast<Int128>(10 * whole + (whole * unit == size ? 0 : 1));
    return (dividend ^ divisor) < 0 ? -marked : marked;
}

/// Has `places` fewer digits, the last of them sticky.
Int128 shortened(Int128 value, int places) {
    if (places > max_aligned_digits) return sign_of(value);
    return sticky_quotient(value, wide_ten_to[places + 1]);
}

}  // namespace

Wide operator+(Wide left, Wide right) {
    if (left.coefficient == 0) return right;
    if (right.coefficient == 0) return left;
    if (left.scale < right.scale) std::swap(left, right);
    const int gap = left.scale - right.scale;
    const int room = std::min(gap, max_aligned_digits - wide_digit_count(left.coefficient));
    if (room < gap) right.coefficient = shortened(right.coefficient, gap - room);
    return {left.coefficient * wide_ten_to[room] + right.coefficient, left.scale - room};
}

Outcome rounded(Wide exact) {
    const int excess = wide_digit_count(exact.coefficient) - max_word_digits;
    if (excess > 0) exact = {shortened(exact.coefficient, excess), exact.scale + excess};
    return rounded(Decimal{static_cast<std::int64_t>(exact.coefficient), exact.scale});
}

Outcome quotient(Wide dividend, Number divisor) {
    constexpr int dividend_digits = 27;
    const Decimal bottom = normalized(divisor);
    const int places = std::max(0, dividend_digits - wide_digit_count(dividend.coefficient));
    return rounded(
        Wide{sticky_quotient(dividend.coefficient * wide_ten_to[places], bottom.coefficient),
             dividend.scale - places - bottom.scale - 1});
}

}  // namespace hp32
