#pragma once

#include <optional>

#include "emulator/number/angle_mode.h"
#include "emulator/number/method/long.h"

namespace hp32::method {

/// In radians.
inline constexpr Long degree{174'532'925'199'433, -2};
/// 2π × 10^30. However great an angle in radians is, it is reduced by these 31 digits.
inline constexpr Unsigned128 fine_turn =
    Unsigned128{628'318'530'717'958} * ten_to[16] + 6'476'925'286'766'559;

/// A point in the direction of an angle, from which its sine, cosine and tangent follow.
class Rotation {
  public:
    Rotation(Long angle, AngleMode mode);

    [[nodiscard]] Long sine() const;
    [[nodiscard]] Long cosine() const;
    /// Nothing for an odd number of right angles.
    [[nodiscard]] std::optional<Long> tangent() const;

  private:
    void reduce_degrees(Long size);
    void reduce_radians(Long size);
    void rotate(Long radians);
    [[nodiscard]] bool is_steep() const { return (quadrant_ % 2 != 0) != is_reflected_; }
    [[nodiscard]] bool has_rest(int degrees) const;
    [[nodiscard]] Long size_of_cosine(bool steep) const;

    bool is_negative_ = false;
    bool is_in_radians_ = false;
    int quadrant_ = 0;
    /// Whether `rest_` is measured back from the end of the quadrant.
    bool is_reflected_ = false;
    /// At most half a right angle, in degrees or radians.
    Long rest_;
    /// The tangent of the rest is y ÷ x.
    Long x_ = long_one;
    Long y_;
};

LongPair to_rectangular(Long angle, Long radius, AngleMode mode);

}  // namespace hp32::method
