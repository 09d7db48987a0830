#pragma once

#include <string>

#include "tests/number/trials/catalogue.h"

namespace hp32::trials {

/// How a filtered function compared with its method alone. Arguments that it refuses do not count.
struct Comparison {
    std::int64_t tried = 0;
    /// How often the method's 15 digits ended in 490 to 509.
    std::int64_t near_boundary = 0;
    /// How often the filter gave all of the answer.
    std::int64_t answered = 0;
    /// How often the 12 digits differed, or the 15 lay outside the filter's band.
    std::int64_t faults = 0;
    std::string first_fault;
    /// The furthest that the method went towards each end of the band, where 1 is the end.
    double lowest = 0;
    double highest = 0;
};

/// Tries random arguments, of which every other one is moved next to a rounding boundary.
Comparison compare_with_method(const Function& function, std::int64_t count, std::uint64_t seed);

}  // namespace hp32::trials
