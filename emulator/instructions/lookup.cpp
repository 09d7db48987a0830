#include "emulator/instructions/lookup.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

constexpr int most_display_digits = 11;

constexpr auto line_ops = [] {
    static_assert(static_cast<std::size_t>(op("end")) == instruction_set.size() - 1);
    std::array<Op, instruction_set.size() - 1> ops{};
    for (std::size_t row = 0; row < ops.size(); ++row) ops[row] = static_cast<Op>(row);
    return ops;
}();

}  // namespace

const Spec& spec(Op op) { return instruction_set[static_cast<std::size_t>(op)]; }

std::span<const Op> all_ops() { return line_ops; }

std::optional<Op> op_named(std::string_view name) {
    for (const Op candidate : line_ops) {
        if (spec(candidate).name == name) return candidate;
    }
    return std::nullopt;
}

std::string_view ascii_name(Op op) {
    const Spec& row = spec(op);
    const bool is_ascii = std::ranges::all_of(row.name, [](char c) { return (c & 0x80) == 0; });
    return is_ascii ? row.name : row.aliases.substr(0, row.aliases.find(' '));
}

bool has_name(Op op) {
    return spec(op).operand != OperandKind::number && spec(op).operand != OperandKind::equation;
}

std::optional<Op> with_prefix(Prefix prefix, Op second) {
    for (const Op whole : line_ops) {
        const TwoKeys& keys = spec(whole).keys;
        if (keys.prefix == prefix && keys.second == spec(second).name) return whole;
    }
    return std::nullopt;
}

bool model_has(const Model& model, Op op) { return spec(op).since <= model.family; }

bool model_has(const Model& model, const Line& line) {
    return model_has(model, line.op) &&
           (!takes_operand(line.op) || is_valid_operand(line.op, line.operand, model));
}

Label target_label(const Line& line) {
    const bool names_one =
        spec(line.op).operand == OperandKind::label && line.operand != indirect_operand;
    return names_one ? as_label(line.operand) : no_label;
}

bool takes_operand(Op op) { return has_name(op) && spec(op).operand != OperandKind::none; }

bool is_valid_operand(Op op, Operand operand, const Model& model) {
    const bool is_label = operand >= 1 && operand <= letter_count;
    switch (spec(op).operand) {
        case OperandKind::variable: return operand >= 1 && operand <= indirect_operand;
        case OperandKind::label: return is_label || operand == indirect_operand;
        case OperandKind::new_label: return is_label;
        case OperandKind::flag: return operand <= model.last_flag;
        case OperandKind::digits: return operand <= most_display_digits;
        default: return false;
    }
}

std::string operand_text(Op op, Operand operand) {
    if (!takes_operand(op)) return "";
    const OperandKind kind = spec(op).operand;
    if (kind == OperandKind::flag || kind == OperandKind::digits) return std::to_string(operand);
    return std::string{operand == indirect_operand ? "(i)" : register_name(as_register(operand))};
}

std::string instruction_text(const Line& line) {
    const Spec& row = spec(line.op);
    if (row.operand == OperandKind::number) return to_text(line.number);
    if (row.operand == OperandKind::equation) return line.equation;
    const std::string operand = operand_text(line.op, line.operand);
    return std::string{row.name} + (operand.empty() || operand == "(i)" ? "" : " ") + operand;
}

}  // namespace hp32
