// libFuzzer's way in. HP32_FUZZ_TARGET names the target, and HP32_FUZZ_SEEDS a folder to put its
// seeds in.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "tests/fuzz/targets/samples.h"
#include "tests/fuzz/targets/targets.h"

namespace {

using namespace hp32::fuzz;

const Target& named_target() {
    const char* name = std::getenv("HP32_FUZZ_TARGET");
    for (const Target& target : targets) {
        if (name != nullptr && target.name == name) return target;
    }
    fmt::print(stderr, "Set HP32_FUZZ_TARGET to one of:");
    for (const Target& target : targets) fmt::print(stderr, " {}", target.name);
    fmt::print(stderr, "\n");
    std::exit(2);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const Target& target = named_target();
    const char* folder = std::getenv("HP32_FUZZ_SEEDS");
    if (folder == nullptr) return 0;
    int number = 0;
    for (const std::string& seed : target.seeds()) {
        std::ofstream{fmt::format("{}/seed-{}", folder, ++number)} << seed;
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const Target& target = named_target();
    target.run({data, size});
    return 0;
}

/// Half of the changes are libFuzzer's own, and half know the calculator's words.
std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
    std::minstd_rand random{seed};
    if (random() % 2 == 0) return LLVMFuzzerMutate(data, size, room);
    std::string bytes{data, size};
    mutate(bytes, random);
    return bytes.copy(data, room);
}
}
// NOLINTEND(readability-identifier-naming)
