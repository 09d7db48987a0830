#pragma once

#include "emulator/number/angle_mode.h"
#include "emulator/number/method/long.h"

namespace hp32::method {

/// The first two require |x| ≤ 1.
Long arc_sine(Long x, AngleMode mode);
Long arc_cosine(Long x, AngleMode mode);
Long arc_tangent(Long x, AngleMode mode);
/// The direction of a point, above minus a half turn and up to a half turn. The origin gives 0.
Long angle_of(Long y, Long x, AngleMode mode);

}  // namespace hp32::method
