#include "tests/number/sampler.h"
#include "tests/number/trials/comparison.h"

namespace hp32::reference {

TEST_CASE("every function gives the same digits with its filter and without") {
    for (const trials::Function& function : trials::catalogue()) {
        if (function.estimate == nullptr) continue;
        const trials::Comparison found = compare_with_method(function, cases(8000), 32);
        INFO(function.name, " ", found.first_fault);
        CHECK(found.faults == 0);
        // A filter that never answered, or a band far too wide, would pass that too.
        CHECK(found.answered > found.tried / 4);
        CHECK(std::max(found.lowest, found.highest) > 0.3);
    }
}

}  // namespace hp32::reference
