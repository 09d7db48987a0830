#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/calculator/state.h"

namespace hp32 {

/// True while keys mean the letters beside them.
bool expects_letter(const OperandEntry& entry);

/// `STO _`, `FIX 1_`, `GTO . A0_`.
std::string prompt_text(const OperandEntry& entry);

/// Takes the key that follows an instruction's name, and carries out the line once it is whole.
void continue_operand(State& state, OperandEntry entry, const Command& command);

/// `STO+` from `STO` and `+`, and its like.
std::optional<Op> with_arithmetic(Op storage, Op operation);

/// The keys for an operand; none if `op` takes none.
std::vector<Command> operand_commands(Op op, Operand operand);

}  // namespace hp32
