#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "emulator/machine/operand.h"
#include "emulator/number/number.h"

namespace hp32 {

/// A row of the instruction table.
enum class Op : std::uint8_t {};

/// One program line as it is keyed and listed.
struct Line {
    Op op{};
    Operand operand{};
    Number number{};
    /// The text of an equation line, in the calculator's own symbols.
    std::string equation{};
    /// The comment beside the line, and the comment rows above it. Neither holds a line end.
    std::string comment{};
    std::vector<std::string> heading{};

    friend bool operator==(const Line&, const Line&) = default;
};

/// True if the calculator could not tell the lines apart: comments do not count.
inline bool same_step(const Line& left, const Line& right) {
    return left.op == right.op && left.operand == right.operand && left.number == right.number &&
           left.equation == right.equation;
}

}  // namespace hp32
