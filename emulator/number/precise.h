#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "emulator/number/wide.h"

namespace hp32 {

/// A binary floating-point value wide enough to add the squares of 10^499 and 10^-499.
/// Its functions are named as in <cmath>, so that one formula serves it and the hardware's types.
class Precise {
  public:
    static constexpr int bits = 7168;
    static constexpr int narrow_bits = 320;

    Precise(double value = 0);
    explicit Precise(Wide value);

    static Precise pi();

    friend Precise operator-(const Precise& x);
    friend Precise operator+(const Precise& left, const Precise& right);
    friend Precise operator-(const Precise& left, const Precise& right);
    friend Precise operator*(const Precise& left, const Precise& right);
    friend Precise operator/(const Precise& left, const Precise& right);
    friend std::partial_ordering operator<=>(const Precise& left, const Precise& right);

    friend Precise abs(const Precise& x);
    friend Precise sqrt(const Precise& x);
    friend Precise log(const Precise& x);
    friend Precise log1p(const Precise& x);
    friend Precise atan(const Precise& x);
    friend Precise ldexp(const Precise& x, int exponent);

    // No formula cancels these results, so to save time they are worked to `narrow_bits` only.
    friend Precise exp(const Precise& x);
    friend Precise expm1(const Precise& x);
    friend Precise sin(const Precise& x);
    friend Precise cos(const Precise& x);
    friend Precise tgamma(const Precise& x);

    /// The first `count` digits, truncated. Requires 1 ≤ count ≤ 18.
    [[nodiscard]] Decimal leading_digits(int count) const;

  private:
    /// Lends the members to MPFR.
    struct Access;

    std::array<std::uint64_t, bits / 64> limbs_{};
    long exponent_ = 0;
    int kind_ = 0;
};

}  // namespace hp32
