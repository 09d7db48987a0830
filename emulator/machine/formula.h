#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "emulator/machine/line.h"

namespace hp32 {

/// One step of an equation in postfix order.
struct Term {
    enum class Kind : std::uint8_t { number, variable, function, swap };

    Kind kind = Kind::number;
    Op op{};
    Operand variable{};
    Number number{};

    friend bool operator==(const Term&, const Term&) = default;
};

/// A parsed equation, or one side of it.
struct Expression {
    std::vector<Term> terms;
    /// In order of first appearance, as they are prompted for.
    std::vector<Operand> variables;
};

struct Formula {
    /// For `left=right`, left minus right.
    Expression value;
    /// For `variable=expression`, the variable and the expression; otherwise zero and empty.
    Operand assigned{};
    Expression right_side;
    /// Where in the text, in bytes, an invalid equation goes wrong.
    std::optional<std::size_t> fault;
};

}  // namespace hp32
