#pragma once

#include <string>
#include <string_view>

#include "emulator/machine/machine.h"

namespace hp32 {

/// True if `number` is one of the small integers that cost no more than an instruction.
bool is_short_number(Number number, const Model& model);
/// An equation in the list. As a line it costs the same, but for 3 bytes more on the 33s.
HalfBytes equation_size(std::string_view equation, const Model& model);
HalfBytes line_size(const Line& line, const Model& model);
/// The lines of `label`, up to the next one.
HalfBytes label_size(const Program& program, Label label);

/// What the variables and sums take. i is free.
HalfBytes variables_size(const Variables& variables, const Model& model);
/// What is left beside the program, the variables and any scratch; negative if they do not fit.
HalfBytes free_memory(const Machine& machine, const Program& program);

/// True if no use of variables or scratch can fill memory, which spares counting them.
inline bool memory_is_ample(const Program& program) {
    const Costs& costs = program.model.costs;
    return program.size + last_register * costs.variable + costs.integral_scratch <=
           program.model.memory;
}

/// True if a register that holds zero may take another value.
bool has_room_for(Register target, const Machine& machine, const Program& program);

/// True if the six sums may take these values.
bool has_room_for(const Sums& sums, const Machine& machine, const Program& program);

/// `7.5`, `15.0`.
std::string bytes_text(HalfBytes size);
/// `SOLVE` or `∫`, whichever takes this much while it runs.
std::string_view scratch_holder(HalfBytes scratch, const Model& model);
/// The size of a routine or an equation as the model's display gives it: `007.5`, or `LN=15`.
std::string length_text(HalfBytes size, const Model& model);

}  // namespace hp32
