#pragma once

#include <span>
#include <string>
#include <vector>

#include "emulator/machine/program.h"

// Making programs. Operands must be valid and labels distinct. Whether it all fits the model is the
// caller's affair.

namespace hp32 {

/// Finds the labels and counts the bytes.
Program link(std::vector<Line> lines, std::vector<std::string> equations, const Model& model,
             std::vector<std::string> footer = {});

/// A copy with `lines` in place of those from `first` up to `end`. It shares all the others.
Program with_lines(const Program& program, Address first, Address end, std::span<const Line> lines);

/// The same for the equation list, counted from 0.
Program with_equations(const Program& program, std::size_t first, std::size_t end,
                       std::span<const std::string> equations);

/// The program ready to run. An edited one is made ready by the first call, so that a series of
/// edits does not pay for it.
const ReadyCode& code_of(const Program& program);

/// One line that is not an equation, ready to run beside `program`.
Instruction link_line(const Line& line, const Program& program);

}  // namespace hp32
