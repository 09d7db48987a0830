#pragma once

#include "emulator/calculator/state.h"

namespace hp32 {

/// The keys of ordinary calculation, at a prompt or a VIEW too. `view` is what was in the display.
void handle_stack_key(State& state, const Command& command, View view);

}  // namespace hp32
