#pragma once

#include "emulator/calculator/calculator.h"
#include "emulator/debugger/history.h"

namespace hp32 {

inline Steps steps_of(const Calculator& calculator) { return calculator.machine().steps; }

/// Runs on to a count of steps, pressing R/S at each halt and dropping what is shown.
bool replay(Calculator& calculator, Steps steps);

using Timeline = History<Calculator>;

/// The line that will execute next: a run from PRGM TOP starts with the first.
inline Address next_line(const Machine& machine) { return std::max<Address>(machine.pc, 1); }

}  // namespace hp32
