// compare_filter [COUNT [SEED]] gives COUNT random arguments to the functions that have a filter,
// shared equally, and compares each result with that of the method alone.

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "tests/number/trials/comparison.h"

int main(int argc, char** argv) {
    using namespace hp32::trials;
    const auto count = static_cast<std::int64_t>(argc > 1 ? std::stod(argv[1]) : 1e7);
    std::uint64_t seed = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 1;
    const auto has_filter = [](const Function& function) { return function.estimate != nullptr; };
    const std::int64_t functions = std::ranges::count_if(catalogue(), has_filter);
    if (count <= 0 || argc > 3) {
        fmt::print(stderr, "usage: compare_filter [COUNT [SEED]]\n");
        return 2;
    }

    fmt::print("function      tried  at a boundary  answered     band used  faults\n");
    Comparison total;
    for (const Function& function : catalogue()) {
        if (!has_filter(function)) continue;
        seed = seed * 1'000'003 + 1;
        const Comparison found =
            compare_with_method(function, (count + functions - 1) / functions, seed);
        const auto share = [&](std::int64_t part) {
            return 100.0 * static_cast<double>(part) / static_cast<double>(found.tried);
        };
        fmt::print("{:8} {:10} {:13.1f}% {:8.1f}% {:6.2f} {:+6.2f} {:7} {}\n", function.name,
                   found.tried, share(found.near_boundary), share(found.answered), -found.lowest,
                   found.highest, found.faults, found.first_fault);
        std::fflush(stdout);
        total.tried += found.tried;
        total.near_boundary += found.near_boundary;
        total.faults += found.faults;
    }
    fmt::print("{} tried, {} at a boundary, {} faults\n", total.tried, total.near_boundary,
               total.faults);
    return total.faults == 0 ? 0 : 1;
}
