#include "emulator/instructions/memory_use.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"

namespace hp32 {

bool is_short_number(Number number, const Model& model) {
    return number.word() >= 0 && number.word() <= model.largest_short_integer;
}

HalfBytes equation_size(std::string_view equation, const Model& model) {
    HalfBytes size = short_line_size;
    const std::vector<Token> tokens = tokenize(equation);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const bool is_number = tokens[at].kind == Token::Kind::number;
        if (is_number && at > 1 && tokens[at - 1].text == "-" && !tokens[at - 2].ends_operand()) {
            size += long_number_size - short_line_size;  // With its sign it is one long number.
        } else {
            size += is_number && !is_short_number(tokens[at].number, model) ? long_number_size
                                                                            : short_line_size;
        }
    }
    return size;
}

HalfBytes line_size(const Line& line, const Model& model) {
    const OperandKind kind = spec(line.op).operand;
    if (kind == OperandKind::equation) return equation_size(line.equation, model);
    const bool is_long = kind == OperandKind::number && !is_short_number(line.number, model);
    return is_long ? long_number_size : short_line_size;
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
    return (in_use(Register{1}, Register{letter_count}) + sums) * variable_size;
}

HalfBytes free_memory(const Machine& machine, const Program& program) {
    HalfBytes used = program.size + variables_size(machine.variables, program.model);
    if (machine.search.active()) {
        used += machine.search.solving() ? solve_scratch : integral_scratch;
    }
    return program.model.memory - used;
}

bool has_room_for(Register target, const Machine& machine, const Program& program) {
    return target == index_register || memory_is_ample(program) ||
           free_memory(machine, program) >= variable_size;
}

bool has_room_for(const Sums& sums, const Machine& machine, const Program& program) {
    Variables changed = machine.variables;
    changed.set_sums(sums);
    changed.sums_in_use = true;
    return variables_size(changed, program.model) -
               variables_size(machine.variables, program.model) <=
           free_memory(machine, program);
}

std::string bytes_text(HalfBytes size) { return fmt::format("{:.1f}", size / 2.0); }

}  // namespace hp32
