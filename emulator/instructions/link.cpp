#include "emulator/instructions/link.h"

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/interpreter.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

void add_equation(Program& program, const std::string& text) {
    program.code.push_back(
        {.target = static_cast<Address>(program.formulas.size()), .op = op("equation")});
    program.formulas.push_back(parse_equation(text));
    program.size += equation_size(text, program.model);
}

}  // namespace

Instruction link_line(const Line& line, const Program& program) {
    const bool names_label =
        spec(line.op).operand == OperandKind::label && line.operand <= letter_count;
    return {.number = line.number,
            .target = names_label ? program.labels[line.operand] : program_top,
            .op = line.op,
            .operand = line.operand};
}

Program link(std::vector<Line> lines, std::vector<std::string> equations, const Model& model,
             std::vector<std::string> footer) {
    Program program;
    program.model = model;
    program.lines = std::move(lines);
    program.equations = std::move(equations);
    if (!program.lines.empty()) program.footer = std::move(footer);
    for (Address at = 1; at <= program.last_line(); ++at) {
        if (program.line(at).op == op("LBL")) program.labels[program.line(at).operand] = at;
    }

    const Instruction end{.op = op("end")};
    program.code.reserve(program.equation_address(program.equations.size()));
    program.code.push_back(end);
    for (const Line& line : program.lines) {
        if (line.op == op("equation")) {
            add_equation(program, line.equation);
        } else {
            program.code.push_back(link_line(line, program));
            program.size += line_size(line, model);
        }
    }
    program.code.insert(program.code.end(), 2, end);
    for (const std::string& equation : program.equations) add_equation(program, equation);
    choose_routines(program.code);
    return program;
}

}  // namespace hp32
