#pragma once

#include "emulator/calculator/calculator.h"
#include "emulator/debugger/history.h"

namespace hp32 {

inline Steps steps_of(const Calculator& calculator) { return calculator.machine().steps; }

/// Presses R/S if need be and runs at most `budget` lines, dropping what is shown.
void run_unattended(Calculator& calculator, Steps budget);
/// Runs on to a count of steps in that way, through every halt.
bool replay(Calculator& calculator, Steps steps);

using Timeline = History<Calculator>;

}  // namespace hp32
