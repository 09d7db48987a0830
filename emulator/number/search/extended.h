#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "emulator/number/approximate.h"
#include "emulator/number/digits.h"

namespace hp32::numerical {

/// A `double` with a wider exponent, which holds any product of the calculator's numbers.
/// It is always finite: dividing by zero gives a huge value, or zero for 0 ÷ 0.
class Extended {
  public:
    Extended() = default;
    /// Implicit, so that plain doubles serve as constants.
    Extended(double value) : Extended{value, 0} {}
    explicit Extended(Number x) {
        if (magnitude(x.scale()) >= block_digits - Number::digits) [[unlikely]] {
            *this = of(decimal(x));
        } else {
            fraction_ = to_double(x);
        }
    }
    /// Requires at most 12 digits. The scale may be outside the calculator's range.
    static Extended of(Decimal value);

    /// Rounded to 12 digits, and clamped to the calculator's range.
    [[nodiscard]] Outcome outcome() const;
    [[nodiscard]] Number number() const {
        return blocks_ == 0 ? nearest_number(fraction_) : outcome().value;
    }
    /// Sizes beyond 1E±150 are clamped.
    [[nodiscard]] double clamped() const;
    /// The natural logarithm of the size, from the four operations alone. Requires a non-zero
    /// value.
    [[nodiscard]] double logarithm() const;

    Extended operator-() const { return with_fraction(-fraction_); }
    friend Extended abs(Extended x) { return x.with_fraction(std::abs(x.fraction_)); }
    friend Extended operator+(Extended left, Extended right) {
        if (left.blocks_ != right.blocks_) [[unlikely]] {
            return unaligned_sum(left, right);
        }
        return {left.fraction_ + right.fraction_, left.blocks_};
    }
    friend Extended operator-(Extended left, Extended right) { return left + -right; }
    friend Extended operator*(Extended left, Extended right) {
        return {left.fraction_ * right.fraction_, left.blocks_ + right.blocks_};
    }
    friend Extended operator/(Extended left, Extended right) {
        return {left.fraction_ / right.fraction_, left.blocks_ - right.blocks_};
    }
    Extended& operator+=(Extended right) { return *this = *this + right; }

    friend std::partial_ordering operator<=>(Extended left, Extended right) {
        if (left.blocks_ != right.blocks_) [[unlikely]] {
            return unaligned_sum(left, -right).fraction_ <=> 0;
        }
        return left.fraction_ <=> right.fraction_;
    }
    friend bool operator==(Extended left, Extended right) { return std::is_eq(left <=> right); }

    /// Shows the value as integers, which every platform writes and reads exactly.
    template <class Visit>
    void for_each_member(Visit&& visit) {
        auto bits = std::bit_cast<std::uint64_t>(fraction_);
        auto blocks = static_cast<std::int16_t>(blocks_);
        visit("bits", bits);
        visit("blocks", blocks);
        *this = {std::bit_cast<double>(bits), blocks};
    }

  private:
    static constexpr int block_digits = 150;
    static constexpr double block = 1e150;

    Extended(double fraction, int blocks) : fraction_{fraction}, blocks_{blocks} {
        const double size = std::abs(fraction);
        if (!(size <= block && size >= 1 / block)) [[unlikely]] {
            *this = in_range(fraction, blocks);
        }
    }
    [[nodiscard]] Extended with_fraction(double fraction) const {
        Extended result = *this;
        result.fraction_ = fraction;
        return result;
    }
    static Extended in_range(double fraction, int blocks);
    static Extended unaligned_sum(Extended left, Extended right);

    /// The value is fraction_ × block^blocks_, and the fraction is zero or within a block of one.
    double fraction_ = 0;
    int blocks_ = 0;
};

/// to - from, with no loss of digits when the two are close.
Extended distance_from(Number from, Number to);

/// A unit in the twelfth digit of x, or zero for zero.
Extended last_digit_of(Number x);

}  // namespace hp32::numerical
