#pragma once

#include <cstdint>
#include <vector>

#include "emulator/machine/model.h"
#include "emulator/machine/variables.h"

namespace hp32 {

/// What the runs of a program have counted, if it was linked to count.
struct Tally {
    /// By address: how many more times that line has run than the one before it. Only a jump
    /// changes these. Empty in a program that does not count.
    std::vector<std::int64_t> differences;
    /// The most memory that was in use, the program included, and the variables at that time.
    HalfBytes peak = 0;
    Variables holders{};
    /// How many more variables may fill before the peak has to be looked at again.
    int headroom = 0;
    int deepest = 0;
    /// The values that SOLVE and ∫ have been given.
    std::uint64_t evaluations = 0;

    [[nodiscard]] bool is_on() const { return !differences.empty(); }
};

}  // namespace hp32
