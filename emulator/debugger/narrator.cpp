#include "emulator/debugger/narrator.h"

#include <fmt/format.h>

#include "emulator/debugger/timeline.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/storage.h"

namespace hp32 {

namespace {

/// The register or label that the line acted on, or `no_register`.
Register subject_of(const Instruction& line, const Machine& before, const Program& program) {
    const OperandKind kind = spec(line.op).operand;
    const bool names_one = kind == OperandKind::variable || kind == OperandKind::label ||
                           kind == OperandKind::new_label;
    return names_one ? resolve(line.operand, before, program) : no_register;
}

std::string outcome(const Instruction& line, const Machine& before, const Machine& after,
                    const Program& program) {
    const Address here = next_line(before);
    const std::string next = program.line_name(after.pc);
    const Flow flow = spec(line.op).flow;
    const bool skipped = after.pc != here + 1;
    if (before.search.active() && !after.search.active()) {
        const bool failed = after.finding.kind == Finding::Kind::no_root;
        return fmt::format(" {} {}.",
                           failed                    ? "SOLVE finds no root near"
                           : before.search.solving() ? "SOLVE finds"
                                                     : "The integral is",
                           to_text(after.stack.x));
    }
    if (after.search.active() && after.pc == after.search.function &&
        (flow == Flow::leave || !program.is_line(here))) {
        return fmt::format(" Try {} = {} next.", register_name(after.search.unknown),
                           to_text(after.variables[after.search.unknown]));
    }
    if (flow == Flow::test) return skipped ? " No, so skip a line." : " Yes, so do the next line.";
    if (flow == Flow::loop) {
        return skipped ? " The loop is over, so skip a line." : " The loop goes on.";
    }
    if (flow != Flow::leave) return "";
    return before.returns.depth == 0 ? " No return is pending, so the run ends."
                                     : fmt::format(" Go on at {}.", next);
}

}  // namespace

std::string narrate(const Machine& before, const Machine& after, const Program& program) {
    const Instruction& line = code_of(program).instructions[next_line(before)];
    const Register subject = subject_of(line, before, program);
    const std::string operand = line.operand == indirect_operand
                                    ? fmt::format("{}, by way of i", register_name(subject))
                                    : operand_text(line.op, line.operand);
    const std::string sentence = fmt::format(
        fmt::runtime(spec(line.op).words), fmt::arg("x", to_text(before.stack.x)),
        fmt::arg("y", to_text(before.stack.y)), fmt::arg("result", to_text(after.stack.x)),
        fmt::arg("operand", operand), fmt::arg("stored", to_text(after.variables[subject])));
    return sentence + outcome(line, before, after, program);
}

std::string text_at(const Program& program, Address address) {
    if (program.is_line(address)) return instruction_text(program.line(address));
    return program.is_listed_equation(address) ? program.equation_at(address) : "";
}

}  // namespace hp32
