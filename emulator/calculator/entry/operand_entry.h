#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/calculator/state.h"

namespace hp32 {

/// Takes the key that follows an instruction's name, and carries out the line once it is whole.
void continue_operand(State& state, OperandEntry entry, const Command& command);

}  // namespace hp32
