#pragma once

#include "emulator/number/angle_mode.h"
#include "emulator/number/number.h"

namespace hp32 {

Outcome sine(Number x, AngleMode mode);
Outcome cosine(Number x, AngleMode mode);
Outcome tangent(Number x, AngleMode mode);
Outcome arc_sine(Number x, AngleMode mode);
Outcome arc_cosine(Number x, AngleMode mode);
Outcome arc_tangent(Number x, AngleMode mode);

/// Gives r for X and θ for Y.
PairOutcome to_polar(Number y, Number x, AngleMode mode);
PairOutcome to_rectangular(Number angle, Number radius, AngleMode mode);

}  // namespace hp32
