// A module for same_results_test.ts. The page shows only 12 of the 15 digits that a method gives.

#include <array>
#include <string_view>

#include "emulator/number/parse.h"
#include "tests/number/trials/catalogue.h"

namespace hp32 {
namespace {

/// A function's name, an angle mode and the operands, each ended by a zero.
std::array<char, 128> given{};
method::Long result{};

}  // namespace
}  // namespace hp32

extern "C" {

char* place_for_row() { return hp32::given.data(); }

/// Works out the row, and gives the mantissa of its result.
std::int64_t work_out_row() {
    using namespace hp32;
    const char* rest = given.data();
    const auto next = [&] {
        const std::string_view field = rest;
        rest += field.size() + 1;
        return field;
    };
    const std::string_view name = next();
    const std::string_view mode = next();
    trials::Arguments arguments;
    if (mode == "DEG") arguments.mode = AngleMode::degrees;
    if (mode == "GRAD") arguments.mode = AngleMode::grads;
    result = {};
    for (const trials::Function& function : trials::catalogue()) {
        if (function.name != name) continue;
        for (int index = 0; index < function.arity; ++index) {
            arguments.values[index] = parse_number(next()).value_or(ParsedNumber{}).outcome.value;
        }
        result = function.method(arguments).x;
    }
    return result.mantissa;
}

int last_exponent() { return hp32::result.exponent; }
}
