#pragma once

#include <string>
#include <vector>

#include "emulator/machine/program.h"

namespace hp32 {

/// Makes lines ready to run: finds the labels, parses the equations and counts the bytes.
/// Operands must be valid and labels distinct. Whether it all fits `model` is the caller's affair.
Program link(std::vector<Line> lines, std::vector<std::string> equations, const Model& model,
             std::vector<std::string> footer = {});

/// One line that is not an equation, ready to run beside `program`.
Instruction link_line(const Line& line, const Program& program);

}  // namespace hp32
