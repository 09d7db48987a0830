#include <doctest/doctest.h>

#include "emulator/text/escapes.h"
#include "tests/fuzz/targets/samples.h"
#include "tests/fuzz/targets/targets.h"

namespace hp32::fuzz {

TEST_CASE("every fuzz target survives its seeds and random changes to them") {
    constexpr std::size_t rounds = 400;
    for (const Target& target : targets) {
        const std::vector<std::string> seeds = target.seeds();
        std::minstd_rand random{32};
        for (std::size_t round = 0; round < rounds; ++round) {
            std::string bytes = seeds[round % seeds.size()];
            if (round >= seeds.size()) mutate(bytes, random);
            INFO(std::string{target.name}, ", round ", round, ": ", escape(bytes));
            CHECK_NOTHROW(target.run(bytes));
        }
    }
}

}  // namespace hp32::fuzz
