#pragma once

#include "emulator/machine/machine.h"
#include "emulator/machine/status.h"

namespace hp32 {

/// Runs at most `budget` lines from the pointer. `Status::ok` means that there is more to do.
/// Running off the end is no line, so it happens even when the budget is spent.
/// After an error or at a prompt the pointer is on the line concerned, which has not been counted.
Status run(Machine& machine, const Program& program, Steps budget);

/// Carries out one instruction as a key does. `Status::started` asks for `run`.
Status execute_keyed(Machine& machine, const Program& program, const Instruction& line);

/// A copy of `program` whose runs add to its `ready.tally`. No other program pays for that.
Program counting_copy(const Program& program);

}  // namespace hp32
