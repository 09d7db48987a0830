#include "emulator/instructions/memory_use.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

HalfBytes number_size(Number number, const Model& model) {
    return is_short_number(number, model) ? model.costs.line : model.costs.long_number;
}

/// The 32SII stores tokens, and a number with its sign is one long number.
HalfBytes size_of_tokens(std::string_view equation, const Model& model) {
    HalfBytes size = model.costs.line;
    const std::vector<Token> tokens = tokenize(equation);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].kind != Token::Kind::number) {
            size += model.costs.line;
        } else if (at > 0 && is_sign(tokens, at - 1)) {
            size += model.costs.long_number - model.costs.line;
        } else {
            size += number_size(tokens[at].number, model);
        }
    }
    return size;
}

}  // namespace

bool is_short_number(Number number, const Model& model) {
    return number.word() >= 0 && number.word() <= model.largest_short_integer;
}

HalfBytes equation_size(std::string_view equation, const Model& model) {
    if (model.family != Family::hp33s) return size_of_tokens(equation, model);
    return 2 * static_cast<HalfBytes>(text_width(equation));
}

HalfBytes line_size(const Line& line, const Model& model) {
    const OperandKind kind = spec(line.op).operand;
    if (kind == OperandKind::number) return number_size(line.number, model);
    if (kind != OperandKind::equation) return model.costs.line;
    return equation_size(line.equation, model) +
           (model.family == Family::hp33s ? model.costs.line : 0);
}

HalfBytes label_size(const Program& program, Label label) {
    HalfBytes size = 0;
    const Address end = program.end_of(label);
    for (Address at = std::max<Address>(program.labels[label], 1); at < end; ++at) {
        size += line_size(program.line(at), program.model);
    }
    return size;
}

HalfBytes variables_size(const Variables& variables, const Model& model) {
    const auto in_use = [&](Register first, Register last) {
        int count = 0;
        for (Register number = first; number <= last; ++number) {
            count += variables[number].is_zero() ? 0 : 1;
        }
        return count;
    };
    int sums = in_use(first_sum, last_register);
    if (model.family == Family::hp32s && (sums > 0 || variables.sums_in_use)) {
        sums = last_register - first_sum + 1;
    }
    return (in_use(Register{1}, Register{letter_count}) + sums) * model.costs.variable;
}

HalfBytes free_memory(const Machine& machine, const Program& program) {
    HalfBytes used = program.size + variables_size(machine.variables, program.model);
    if (machine.search.active()) {
        used += machine.search.solving() ? program.model.costs.solve_scratch
                                         : program.model.costs.integral_scratch;
    }
    return program.model.memory - used;
}

bool has_room_for(Register target, const Machine& machine, const Program& program) {
    return target == index_register || memory_is_ample(program) ||
           free_memory(machine, program) >= program.model.costs.variable;
}

bool has_room_for(const Sums& sums, const Machine& machine, const Program& program) {
    Variables changed = machine.variables;
    changed.set_sums(sums);
    changed.sums_in_use = true;
    return variables_size(changed, program.model) -
               variables_size(machine.variables, program.model) <=
           free_memory(machine, program);
}

std::string_view scratch_holder(HalfBytes scratch, const Model& model) {
    return scratch == model.costs.solve_scratch ? "SOLVE" : "∫";
}

std::string bytes_text(HalfBytes size) { return fmt::format("{:.1f}", size / 2.0); }

std::string length_text(HalfBytes size, const Model& model) {
    return model.family == Family::hp33s ? fmt::format("LN={}", size / 2)
                                         : fmt::format("{:0>5}", bytes_text(size));
}

}  // namespace hp32
