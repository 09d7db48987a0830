#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "emulator/number/number.h"

namespace hp32 {

/// A row of the instruction table.
enum class Op : std::uint8_t {};

/// What follows an instruction's name: a letter (1-26), i (27), (i), a flag or a count of digits.
using Operand = std::uint8_t;
inline constexpr Operand indirect_operand = 28;

/// One program line as it is keyed and listed.
struct Line {
    Op op{};
    Operand operand = 0;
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
