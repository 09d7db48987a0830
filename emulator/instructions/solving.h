#pragma once

#include <array>

#include "emulator/instructions/spec.h"

namespace hp32 {

// SOLVE and ∫ push a marked return and jump to the function, and the return feeds its value back.
// Every evaluation is thus ordinary steps, which can be stopped, traced, saved and rewound.

/// The function is the listed equation that the line targets, or else the routine chosen by FN=.
Status start_solving(Step& step, Register unknown);
Status start_integrating(Step& step, Register unknown);

/// An interrupted SOLVE shows its best estimate in the unknown. `release_search` puts back the
/// value that the evaluation under way is using.
void hold_search(Machine& machine, const Program& program);
void release_search(Machine& machine, const Program& program);

/// Hands X to the search, and points `machine.pc` at the function again or at the way out.
Status resume_search(Machine& machine, const Program& program);

/// The errors that a search can step back from. With flag 5 set, an overflow is one too.
inline constexpr std::array maths_errors{
    Status::divide_by_zero,    Status::sqrt_of_negative, Status::log_of_zero,
    Status::log_of_negative,   Status::invalid_data,     Status::invalid_power,
    Status::invalid_factorial, Status::statistics_error, Status::overflow};

/// `run` calls this whenever a line would halt it with `status`. If that is a maths error at a
/// point that the search can do without, the line counts as one step and the search goes on
/// elsewhere. Gives `ok` if the run is to go on, and otherwise the status to halt with.
Status recover_search(Machine& machine, const Program& program, Status status);

}  // namespace hp32
