#pragma once

#include "emulator/instructions/spec.h"

namespace hp32 {

/// An equation line, or a listed equation: shows it as a message, or prompts and pushes its value.
Status run_equation(Step& step);

/// Points the machine at a listed equation, ready to run. With `assigning`, as ENTER does,
/// `variable=expression` stores its right side.
void start_listed_equation(Machine& machine, const Program& program, std::size_t index,
                           bool assigning);

}  // namespace hp32
