#include "emulator/number/method/long.h"

#include <cmath>
#include <utility>

namespace hp32::method {
namespace {

constexpr int guard_digits = Long::digits - Number::digits;

Unsigned128 size_product(std::int64_t left, std::int64_t right) {
    return Unsigned128{static_cast<std::uint64_t>(magnitude(left))} *
           static_cast<std::uint64_t>(magnitude(right));
}

enum class Sum : std::uint8_t { aligned, exact };

template <Sum kind>
Long sum_of(Long larger, Long smaller) {
    if (smaller.is_zero()) return larger;
    if (larger.is_zero()) return smaller;
    if (larger.exponent < smaller.exponent) std::swap(larger, smaller);
    Decimal total = larger.decimal();
    int gap = std::min(larger.exponent - smaller.exponent, Long::digits + 2);
    const bool subtracts = larger.is_negative() != smaller.is_negative();
    if (subtracts && gap > 0) {
        total = {total.coefficient * 10, total.scale - 1};
        --gap;
    }
    std::int64_t part = magnitude(smaller.mantissa);
    if (gap > 0) {
        const std::int64_t unit = ten_to[gap];
        const std::int64_t lift = kind == Sum::aligned ? unit / 2 : (subtracts ? unit - 1 : 0);
        part = drop_digits(part + lift, gap);
    }
    return chopped(total.coefficient + with_sign_of(part, smaller.mantissa), total.scale);
}

/// The greatest integer whose square is at most `square`, which is below 10^30.
std::int64_t whole_root(Unsigned128 square) {
    // The first guess only saves time: the loops decide.
    auto root = static_cast<std::int64_t>(
        std::sqrt(static_cast<double>(static_cast<std::int64_t>(square >> 40))) * 0x1p20);
    while (size_product(root, root) > square) --root;
    while (size_product(root + 1, root + 1) <= square) ++root;
    return root;
}

std::int64_t twelve_digits_of(Long x) {
    return with_sign_of((magnitude(x.mantissa) + ten_to[guard_digits] / 2) / ten_to[guard_digits],
                        x.mantissa);
}

}  // namespace

Long operator*(Long left, Long right) {
    if (left.is_zero() || right.is_zero()) return {};
    const Unsigned128 exact = size_product(left.mantissa, right.mantissa);
    const bool carries = exact >= size_product(Long::least_mantissa, Long::mantissa_limit);
    const auto size = static_cast<std::int64_t>(
        exact / static_cast<std::uint64_t>(carries ? Long::mantissa_limit : Long::least_mantissa));
    return {with_sign_of(size, left.mantissa ^ right.mantissa),
            left.exponent + right.exponent + static_cast<int>(carries)};
}

Long operator/(Long top, Long bottom) {
    if (top.is_zero()) return {};
    const bool borrows = magnitude(top.mantissa) < magnitude(bottom.mantissa);
    const auto size = static_cast<std::int64_t>(
        size_product(top.mantissa, borrows ? Long::mantissa_limit : Long::least_mantissa) /
        static_cast<std::uint64_t>(magnitude(bottom.mantissa)));
    return {with_sign_of(size, top.mantissa ^ bottom.mantissa),
            top.exponent - bottom.exponent - static_cast<int>(borrows)};
}

bool is_exact_product(Long product, Long left, Long right) {
    return product == left * right &&
           (product.is_zero() ||
            size_product(left.mantissa, right.mantissa) ==
                size_product(
                    product.mantissa,
                    ten_to[Long::digits - 1 + product.exponent - left.exponent - right.exponent]));
}

Long operator+(Long left, Long right) { return sum_of<Sum::aligned>(left, right); }
Long chopped_sum(Long left, Long right) { return sum_of<Sum::exact>(left, right); }

Long square_root(Long x) {
    if (x.is_zero()) return {};
    // With an even exponent an odd mantissa loses one, and a root just short of the next is raised.
    const Unsigned128 square = x.exponent % 2 != 0
                                   ? size_product(x.mantissa, Long::mantissa_limit)
                                   : size_product(x.mantissa / 2 * 2, Long::least_mantissa);
    const std::int64_t above = whole_root(square) + 1;
    const bool is_raised = size_product(above, above) - above % 10 <= square;
    return {is_raised ? above : above - 1, x.exponent >> 1};
}

Long shortened(Long x) { return chopped(twelve_digits_of(x), x.exponent - Number::digits + 1); }

Outcome rounded(Long x) {
    return x.is_zero() ? Outcome{} : pack(twelve_digits_of(x), x.exponent - Number::digits + 1);
}

Outcome rounded(Long x, bool is_exact) {
    return is_exact ? hp32::rounded(x.decimal()) : rounded(x);
}

}  // namespace hp32::method
