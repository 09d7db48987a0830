#pragma once

#include "emulator/instructions/spec.h"

namespace hp32 {

/// Recalls a variable and halts. The line runs again when it is resumed, and then calls `answer`.
Status ask(Machine& machine, Register target);
/// Stores X in the variable that was asked for.
Status answer(Machine& machine, const Program& program);

/// Halts with `view` in the display. If PSE follows, that line shows it instead.
Status show(Step& step, View view);

Status input_variable(Step& step, Register target);
Status view_variable(Step& step, Register source);
Status stop_program(Step& step);
Status pause_program(Step& step);

}  // namespace hp32
