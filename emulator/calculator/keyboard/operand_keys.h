#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/calculator/keyboard/command.h"
#include "emulator/machine/variables.h"

namespace hp32 {

/// An instruction that is waiting for its letter or digit.
struct OperandEntry {
    Op op{};
    /// The point has been pressed: before a digit it adds ten, and after GTO it starts a line
    /// number.
    bool after_point = false;
    Label label = no_label;
    std::size_t hundreds = 0;
    std::optional<std::size_t> tens{};
};

bool takes_digit(Op op);

/// True after `GTO .`.
bool is_line_number(const OperandEntry& entry);

/// True while keys mean the letters beside them.
bool expects_letter(const OperandEntry& entry);

/// `STO _`, `FIX 1_`, `GTO . A0_`.
std::string prompt_text(const OperandEntry& entry);

/// `STO+` from `STO` and `+`, and its like.
std::optional<Op> with_arithmetic(Op storage, Op operation);

/// The keys for an operand; none if `op` takes none.
std::vector<Command> operand_commands(Op op, Operand operand);

}  // namespace hp32
