#include "emulator/instructions/link.h"

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/groups.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

void add_equation(ReadyCode& code, const std::string& text, Family family) {
    code.instructions.push_back(
        {.target = static_cast<Address>(code.formulas.size()), .op = op("equation")});
    code.formulas.push_back(parse_equation(text, family));
}

void make_ready(const Program& program) {
    ReadyCode& code = program.ready;
    const Instruction end{.op = op("end")};
    code.instructions.reserve(program.equation_address(program.equations.size()));
    code.instructions.push_back(end);
    for (const Line& line : program.lines) {
        if (line.op == op("equation")) {
            add_equation(code, line.equation, program.model.family);
        } else {
            code.instructions.push_back(link_line(line, program));
        }
    }
    code.instructions.insert(code.instructions.end(), 2, end);
    for (const std::string& equation : program.equations) {
        add_equation(code, equation, program.model.family);
    }
    choose_groups(code.instructions);
}

Program copy_to_edit(const Program& program) {
    return {program.model,  program.lines,  program.equations,
            program.footer, program.labels, program.size};
}

/// Counts a line that has come to stand at `address`.
void count_line(Program& program, const Line& line, Address address) {
    if (line.op == op("LBL")) program.labels[line.operand] = address;
    program.size += line_size(line, program.model);
}

}  // namespace

Instruction link_line(const Line& line, const Program& program) {
    return {.number = line.number,
            .target = program.labels[target_label(line)],
            .op = line.op,
            .operand = line.operand};
}

const ReadyCode& code_of(const Program& program) {
    if (program.ready.instructions.empty()) make_ready(program);
    return program.ready;
}

Program link(std::vector<Line> lines, std::vector<std::string> equations, const Model& model,
             std::vector<std::string> footer) {
    Program program{model};
    for (Address at = 1; at <= lines.size(); ++at) count_line(program, lines[at - 1], at);
    for (const std::string& equation : equations) program.size += equation_size(equation, model);
    program.lines = SharedList{std::move(lines)};
    program.equations = SharedList{std::move(equations)};
    program.footer = SharedList{std::move(footer)};
    make_ready(program);
    return program;
}

Program with_lines(const Program& program, Address first, Address end,
                   std::span<const Line> lines) {
    Program edited = copy_to_edit(program);
    for (Address& start : edited.labels) {
        if (start < first) continue;
        start =
            start < end ? program_top : start - (end - first) + static_cast<Address>(lines.size());
    }
    for (Address at = first; at < end; ++at) {
        edited.size -= line_size(program.line(at), program.model);
        edited.lines.erase(first - 1);
    }
    for (const Line& line : lines) {
        edited.lines.insert(first - 1, line);
        count_line(edited, line, first++);
    }
    return edited;
}

Program with_equations(const Program& program, std::size_t first, std::size_t end,
                       std::span<const std::string> equations) {
    Program edited = copy_to_edit(program);
    for (std::size_t index = first; index < end; ++index) {
        edited.size -= equation_size(program.equations[index], program.model);
        edited.equations.erase(first);
    }
    for (const std::string& equation : equations) {
        edited.size += equation_size(equation, program.model);
        edited.equations.insert(first++, equation);
    }
    return edited;
}

}  // namespace hp32
