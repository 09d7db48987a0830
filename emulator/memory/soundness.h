#pragma once

#include "emulator/calculator/state.h"

namespace hp32 {

/// True if every address and setting is one that the calculator could have reached, so that a
/// state read from a file is safe to run.
bool is_sound(const State& state);

}  // namespace hp32
