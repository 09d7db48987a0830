#include "emulator/calculator/keyboard/operand_keys.h"

#include <fmt/format.h>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"

namespace hp32 {

bool takes_digit(Op op) {
    return spec(op).operand == OperandKind::flag || spec(op).operand == OperandKind::digits;
}

bool is_line_number(const OperandEntry& entry) {
    return entry.op == op("GTO") && entry.after_point;
}

bool expects_letter(const OperandEntry& entry) {
    return !takes_digit(entry.op) && entry.label == no_label && !entry.tens;
}

std::string prompt_text(const OperandEntry& entry) {
    if (!is_line_number(entry)) {
        return fmt::format("{} {}_", spec(entry.op).name, entry.after_point ? "1" : "");
    }
    return fmt::format("GTO . {}{}{}_", entry.label == no_label ? "" : label_name(entry.label),
                       entry.hundreds > 0 ? std::to_string(entry.hundreds) : "",
                       entry.tens ? std::to_string(*entry.tens) : "");
}

std::optional<Op> with_arithmetic(Op storage, Op operation) {
    if (storage != op("STO") && storage != op("RCL")) return std::nullopt;
    return op_named(fmt::format("{}{}", spec(storage).name, spec(operation).name));
}

std::vector<Command> operand_commands(Op op, Operand operand) {
    if (!takes_operand(op)) return {};
    if (!takes_digit(op)) return {Letter{operand}};
    if (operand < 10) return {Digit{operand}};
    return {Control::point, static_cast<Digit>(operand - 10)};
}

}  // namespace hp32
