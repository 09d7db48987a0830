#include "emulator/calculator/keyboard/operand_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

struct PrefixKey {
    Prefix prefix;
    Command command;
};

constexpr std::array<PrefixKey, 4> prefix_keys{{{Prefix::hyperbolic, Control::hyperbolic},
                                                {Prefix::complex, Control::complex},
                                                {Prefix::store, op("STO")},
                                                {Prefix::recall, op("RCL")}}};

}  // namespace

Prefix prefix_of(const Command& command) {
    const auto key = std::ranges::find(prefix_keys, command, &PrefixKey::command);
    return key == prefix_keys.end() ? Prefix::none : key->prefix;
}

std::vector<Command> two_keys_of(Op whole) {
    const TwoKeys& keys = spec(whole).keys;
    const auto key = std::ranges::find(prefix_keys, keys.prefix, &PrefixKey::prefix);
    if (key == prefix_keys.end()) return {};
    return {key->command, op_named(keys.second).value_or(whole)};
}

bool takes_digit(Op op) {
    return spec(op).operand == OperandKind::flag || spec(op).operand == OperandKind::digits;
}

bool is_line_number(const OperandEntry& entry) {
    return entry.op == op("GTO") && entry.after_point;
}

bool expects_letter(const OperandEntry& entry) {
    return !takes_digit(entry.op) && entry.label == no_label && entry.digit_count == 0;
}

std::string prompt_text(const OperandEntry& entry) {
    if (!is_line_number(entry)) {
        return fmt::format("{} {}_", spec(entry.op).name, entry.after_point ? "1" : "");
    }
    return fmt::format(
        "GTO . {}{}{}_", entry.label == no_label ? "" : label_name(entry.label),
        entry.hundreds > 0 ? std::to_string(entry.hundreds) : "",
        entry.digit_count > 0 ? fmt::format("{:0{}}", entry.digits, entry.digit_count) : "");
}

std::optional<Op> with_arithmetic(Op storage, Op operation) {
    const Prefix prefix = prefix_of(storage);
    return prefix == Prefix::none ? std::nullopt : with_prefix(prefix, operation);
}

std::vector<Command> operand_commands(Op op, Operand operand) {
    if (!takes_operand(op)) return {};
    if (!takes_digit(op)) return {Letter{operand}};
    if (operand < 10) return {Digit{operand}};
    return {Control::point, static_cast<Digit>(operand - 10)};
}

}  // namespace hp32
