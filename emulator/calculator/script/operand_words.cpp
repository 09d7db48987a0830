#include "emulator/calculator/script/operand_words.h"

#include <fmt/format.h>
#include "emulator/calculator/keyboard/operand_keys.h"
#include "emulator/calculator/script/key_names.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/listing/syntax/spelling.h"

namespace hp32 {

namespace {

/// What follows GTO on the way to a line: `.`, `..`, `.A05`, `A05`, `A.05`, `A,05`, `05`.
std::vector<Command> line_number_commands(std::string_view word) {
    std::vector<Command> commands;
    for (std::size_t at = 0; at < word.size(); ++at) {
        const char c = word[at];
        const std::optional<Operand> letter = letter_named(c == 'i' ? "I" : word.substr(at, 1));
        const bool is_digit = c >= '0' && c <= '9';
        if (letter && (at == 0 || (at == 1 && word[0] == '.'))) {
            commands.emplace_back(Letter{*letter});
        } else if (is_digit && word.size() - at <= 2) {
            commands.emplace_back(static_cast<Digit>(c - '0'));
        } else if (c == '.' || c == ',' || (is_digit && word.size() - at == 3)) {
            commands.insert(commands.end(), is_digit ? c - '0' : c == ',' ? 2 : 1, Control::point);
        } else {
            return {};
        }
    }
    return commands;
}

/// The one key that `word` is at this prompt: a sign of arithmetic or a letter.
std::optional<Command> operand_key(std::string_view word, const OperandEntry& entry,
                                   const Model& model) {
    const bool wants_letter = expects_letter(entry);
    const bool is_label_i = word == "i" && spec(entry.op).operand != OperandKind::variable;
    const std::optional<Operand> letter = letter_named(is_label_i ? "I" : word);
    if (letter) {
        const bool fits = wants_letter && is_valid_operand(entry.op, *letter, model);
        return fits ? std::optional<Command>{Letter{*letter}} : std::nullopt;
    }
    const std::optional<Op> function = find_op(word);
    if (function && with_arithmetic(entry.op, *function)) return *function;
    return std::nullopt;
}

/// The keys for `10`, or for `+A` after STO, read as the rest of a listing's line would be.
std::vector<Command> rest_of_line(std::string_view word, Op begun, const Model& model) {
    const std::optional<Line> line =
        parse_instruction(fmt::format("{} {}", spec(begun).name, word));
    if (!line || !model_has(model, *line)) return {};
    std::vector<Command> commands = operand_commands(line->op, line->operand);
    if (line->op != begun) commands.insert(commands.begin(), {Control::cancel, line->op});
    return commands;
}

std::string what_is_needed(const OperandEntry& entry, const Model& model) {
    const Spec& row = spec(entry.op);
    if (expects_letter(entry)) return fmt::format("{} needs a letter", row.name);
    const int last = row.operand == OperandKind::flag ? model.last_flag : Number::digits - 1;
    return fmt::format("{} needs a number from 0 to {}", row.name, last);
}

}  // namespace

WordMeaning read_operand(std::string_view word, const OperandEntry& entry, const Model& model) {
    const bool wants_letter = expects_letter(entry);
    if (word == "<-" || word == "←") return {{Control::backspace}};
    if (!wants_letter && (word == "C" || word == "c")) return {{Control::cancel}};
    if (entry.op == op("GTO") && (entry.after_point || word.starts_with('.'))) {
        if (std::vector<Command> commands = line_number_commands(word); !commands.empty()) {
            return {commands};
        }
        return {.problem = "GTO . needs a point, or a line such as A05"};
    }
    if (!wants_letter && (word == "." || (entry.after_point && (word == "0" || word == "1")))) {
        return {number_commands(word)};
    }
    if (const std::optional<Command> key = operand_key(word, entry, model)) return {{*key}};
    if (std::vector<Command> commands = rest_of_line(word, entry.op, model); !commands.empty()) {
        return {commands};
    }
    return {.problem = what_is_needed(entry, model)};
}

bool is_operand_word(std::string_view word) {
    constexpr std::size_t longest_line_number = 6;
    return letter_named(word) || parse_instruction(fmt::format("STO{}", word)) ||
           (word.size() <= longest_line_number && !line_number_commands(word).empty());
}

}  // namespace hp32
