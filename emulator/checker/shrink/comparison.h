#pragma once

#include <cstddef>

#include "emulator/checker/shrink/liveness.h"

namespace hp32 {

struct Comparison {
    bool found_difference = false;
    /// The worked examples that were played to their end.
    std::size_t examples = 0;
    /// The random runs that came to at least one halt.
    std::size_t runs = 0;
};

/// Runs both listings on their worked examples, and from each entry on random stacks, variables,
/// flags and answers. Neither runs out of memory, and the same listings always get the same inputs.
Comparison compare_runs(const Listing& before, const Listing& after, const Usage& usage);

}  // namespace hp32
