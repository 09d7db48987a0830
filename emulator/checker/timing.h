#pragma once

#include "emulator/checker/profile.h"

namespace hp32 {

/// What each kind of work takes, in any unit.
struct WorkCosts {
    /// A plain line, or a term of an equation.
    double plain = 0;
    /// A logarithm, a power, a trigonometric function or the like.
    double slow = 0;
    /// Cn,r or Pn,r, which may multiply hundreds of factors.
    double selection = 0;
    double pause = 0;
    /// What SOLVE or ∫ does between two values of the function.
    double evaluation = 0;
};

/// The cost of all that `profile` has counted in `program`.
double cost_of(const Profile& profile, const Program& program, const WorkCosts& costs);

/// How long the real calculator would take, to within a factor of about two. The time that it
/// spends waiting for keys is not counted.
double real_seconds(const Profile& profile, const Program& program);

}  // namespace hp32
