#pragma once

#include <array>
#include <span>
#include <string_view>

#include "emulator/number/angle_mode.h"
#include "emulator/number/filter/estimate.h"
#include "emulator/number/method/long.h"

namespace hp32::trials {

/// Operands in stack order, with each real part before its imaginary part.
struct Arguments {
    std::array<Number, 4> values{};
    AngleMode mode = AngleMode::radians;

    [[nodiscard]] Number operator[](std::size_t index) const { return values[index]; }
};

/// What a function is usually given.
enum class Domain : std::uint8_t { any, angle, within_one, growth, power, selection, total };

/// A function, and the two ways to its result. A single result is in `x`.
struct Function {
    std::string_view name;
    int arity = 1;
    Domain domain = Domain::any;
    /// What the calculator calls.
    PairOutcome (*actual)(const Arguments&) = nullptr;
    /// The method alone. Requires arguments for which `actual` does not fail.
    method::LongPair (*method)(const Arguments&) = nullptr;
    /// The filter alone, under the same condition.
    filter::EstimatePair (*estimate)(const Arguments&) = nullptr;
};

/// Every function, by the name of its file of results from the ROM if it has one.
std::span<const Function> catalogue();
const Function& function_named(std::string_view name);

}  // namespace hp32::trials
