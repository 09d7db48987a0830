#pragma once

#include "emulator/calculator/state.h"

namespace hp32 {

/// Executes an instruction from the keyboard, which may start a run.
void execute_line(State& state, const Instruction& line);

/// Starts or resumes a run at the pointer.
void start_run(State& state);
/// Runs at most `budget` lines, and shows why it stopped if it did.
void advance_run(State& state, Steps budget);
/// Stops a run between two lines.
void interrupt_run(State& state);
/// ▼: executes one line. A VIEW and its PSE count as one, and answering an INPUT as none.
void single_step(State& state);
/// Drops a prompt unanswered. An INPUT asks again when resumed; a listed equation is given up.
void abandon_prompt(State& state);

}  // namespace hp32
