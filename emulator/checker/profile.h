#pragma once

#include <vector>

#include "emulator/calculator/calculator.h"

namespace hp32 {

/// The most memory that a run had in use at once, and who held it.
struct Peak {
    HalfBytes program = 0;
    /// The variables and sums that were not zero, and what they took.
    std::vector<Register> holders{};
    HalfBytes variables = 0;
    /// What SOLVE or ∫ had set aside.
    HalfBytes scratch = 0;

    [[nodiscard]] HalfBytes total() const { return program + variables + scratch; }
};

struct Profile {
    /// How many times each line has run, by address. A line that is skipped or fails has not run.
    std::vector<Steps> counts;
    /// Their sum.
    Steps lines = 0;
    /// How many values SOLVE and ∫ took from a routine.
    Steps evaluations = 0;
    Peak peak;
    /// The most returns that were pending.
    int deepest = 0;
};

/// A copy of `calculator` that counts from now on, however it is run: to a halt, by a script or a
/// slice at a time. Its own copies add to the same counts, and editing its program ends them.
Calculator profiling(const Calculator& calculator);

/// What a calculator from `profiling` has counted so far. For any other, all is zero.
Profile profile_of(const Calculator& calculator);

}  // namespace hp32
