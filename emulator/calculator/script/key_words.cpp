#include "emulator/calculator/script/key_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/dispatch.h"
#include "emulator/calculator/entry/workspaces.h"
#include "emulator/calculator/script/key_names.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/ascii.h"

namespace hp32 {
namespace {

Word keys_word(std::vector<Command> commands) { return {.commands = std::move(commands)}; }
Word number_word(std::vector<Command> keys) { return {Word::Kind::number, std::move(keys)}; }

enum class LongDecimal : std::uint8_t { cut_short, rounded };

/// The one reader of a number that a person typed. Nothing if the word is none.
std::optional<Word> typed_number(std::string_view word, const State& state, LongDecimal excess) {
    const Base base = keying_base(state);
    // A point is keyed as it stands in any base, for the calculator to ignore.
    const bool has_point = word.find('.') != std::string_view::npos;
    std::vector<Command> keys = number_commands(word, has_point ? Base::decimal : base);
    const bool is_short = word.size() < Number::digits && word.find_first_of("Ee") == word.npos;
    if (!keys.empty() && std::ranges::count(word, '.') > 1 && !state.model().has_fractions()) {
        return lacked_by(state.model(), "fractions");
    }
    if (!keys.empty() && (is_short || base != Base::decimal)) return number_word(std::move(keys));
    // The point is the key with that legend, so only a comma leaves the radix mark open.
    const bool is_comma = state.machine.modes.display.comma_radix && word.find(',') != word.npos;
    const std::optional<ParsedNumber> parsed =
        base == Base::decimal ? read_number(word, is_comma ? RadixMark::comma : RadixMark::point)
                              : std::nullopt;
    if (!parsed) return keys.empty() ? std::nullopt : std::optional{number_word(std::move(keys))};
    if (!is_in_range(*parsed)) return refused({std::string{range_problem}});
    const Number meant = parsed->outcome.value;
    const bool may_respell = parsed->exact || excess == LongDecimal::rounded;
    if (keys.empty() || (may_respell && NumberEntry{base, false}.after(keys).value() != meant)) {
        keys = number_commands(keyable_text(meant));
    }
    return number_word(std::move(keys));
}

/// In HEX the key C and the names DEC and CF could be numbers too. A leading zero makes them so.
bool is_name_not_number(std::string_view word, Base base) {
    if (!ascii::is_letter(word[0])) return false;
    return base == Base::hexadecimal
               ? word == "C" || word == "c" || (word.size() > 1 && find_op(word))
               : ascii::upper(word[0]) != 'E' || word.size() == 1;
}

Word instruction_word(const Line& line, bool has_operand, const Model& model) {
    const auto has_it = [&](const Model& other) {
        return has_operand ? model_has(other, line) : model_has(other, line.op);
    };
    if (!has_it(model)) return lacked_by(model, "it", &*std::ranges::find_if(models, has_it));
    std::vector<Command> commands;
    if (has_operand) commands = operand_commands(line.op, line.operand);
    commands.insert(commands.begin(), line.op);
    return keys_word(std::move(commands));
}

Word name_word(std::string_view word, const Model& model) {
    if (const KeyName* name = key_named(word)) {
        return name->is_on(model.family) ? keys_word({name->command}) : lacked_by(model, "it");
    }
    const std::optional<Op> function = find_op(word);
    if (function && spec(*function).operand != OperandKind::number) {
        return instruction_word({.op = *function}, false, model);
    }
    // `RCLF` and `STO+(i)` hold their operands.
    const std::optional<Line> line = parse_instruction(word);
    if (line && !is_number(*line)) return instruction_word(*line, true, model);
    return refused({.reason = "there is no such key", .is_unknown = true});
}

/// What follows GTO on the way to a line: `.`, `..`, `.A05`, `A05`, `A.05`, `A,05`, `05`.
std::vector<Command> line_number_commands(std::string_view word, Family family) {
    std::vector<Command> commands;
    for (std::size_t at = 0; at < word.size(); ++at) {
        const char c = word[at];
        const bool is_digit = ascii::is_digit(c);
        if (ascii::is_letter(c) && (at == 0 || (at == 1 && word[0] == '.'))) {
            commands.emplace_back(Letter{letter_number(ascii::upper(c))});
        } else if (is_digit && family == Family::hp33s) {
            // It takes four digits, so `A03` is padded.
            const bool is_first = at > 0 && ascii::is_letter(word[at - 1]);
            if (is_first) {
                commands.insert(commands.end(), 4 - std::min<std::size_t>(word.size() - at, 4),
                                Digit{0});
            }
            commands.emplace_back(static_cast<Digit>(c - '0'));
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

Word letter_operand(std::string_view word, const OperandEntry& entry, const Model& model) {
    const bool is_label_i = word == "i" && spec(entry.op).operand != OperandKind::variable;
    const std::optional<Operand> letter = letter_named(is_label_i ? "I" : word);
    if (letter && is_valid_operand(entry.op, *letter, model)) return keys_word({Letter{*letter}});
    const std::optional<Op> function = letter ? std::nullopt : find_op(word);
    if (function && with_arithmetic(entry.op, *function)) return keys_word({*function});
    return refused({fmt::format("{} needs a letter", spec(entry.op).name)});
}

Word digits_operand(std::string_view word, const OperandEntry& entry, const Model& model) {
    if (word == "C" || word == "c") return keys_word({Control::cancel});
    if (entry.after_point ? word == "0" || word == "1" : word == ".") {
        return keys_word(number_commands(word));
    }
    const Spec& row = spec(entry.op);
    const std::optional<Line> line = parse_instruction(fmt::format("{} {}", row.name, word));
    if (line && line->op == entry.op && !entry.after_point && model_has(model, *line)) {
        return keys_word(operand_commands(line->op, line->operand));
    }
    const int last = row.operand == OperandKind::flag ? model.last_flag : Number::digits - 1;
    return refused({fmt::format("{} needs a number from 0 to {}", row.name, last),
                    line && !model_has(model, *line) ? &model_32sii : nullptr});
}

}  // namespace

Word lacked_by(const Model& model, std::string_view what, const Model* other) {
    return refused({fmt::format("the {} does not have {}", model.title, what),
                    model == *other ? nullptr : other});
}

Base keying_base(const State& state) {
    return state.edits_equations() ? Base::decimal : state.machine.modes.base;
}

Word meaning_of_word(std::string_view word, const State& state) {
    if (const std::optional<Menu> menu = open_menu(state)) {
        if (const std::optional<Command> item = item_named(word, *menu)) return keys_word({*item});
    }
    std::optional<Word> found = word == "." ? std::optional{keys_word({Control::point})}
                                : is_name_not_number(word, keying_base(state))
                                    ? std::nullopt
                                    : typed_number(word, state, LongDecimal::cut_short);
    if (!found) found = name_word(word, state.model());
    if (!found->commands.empty() && state.shift == Shift::none) {
        found->caution = why_ignored(state, found->commands[0]);
    }
    return std::move(*found);
}

Word meaning_of_operand(std::string_view word, const OperandEntry& entry, const Model& model) {
    if (word == "<-" || word == "←") return keys_word({Control::backspace});
    if (entry.op == op("GTO") && (entry.after_point || word.starts_with('.'))) {
        if (!expects_letter(entry) && (word == "C" || word == "c")) {
            return keys_word({Control::cancel});
        }
        std::vector<Command> commands = line_number_commands(word, model.family);
        return commands.empty() ? refused({"GTO . needs a point, or a line such as A05"})
                                : keys_word(std::move(commands));
    }
    return (expects_letter(entry) ? letter_operand : digits_operand)(word, entry, model);
}

Word meaning_of_value(std::string_view text, const State& state) {
    std::optional<Word> value = typed_number(text, state, LongDecimal::rounded);
    if (!value || (keying_base(state) != Base::hexadecimal && (text == "." || text == "E"))) {
        return refused({.reason = "that is not a number in this base", .is_unknown = true});
    }
    const bool lacks_denominator = std::ranges::count(text, '.') == 2 &&
                                   text.find(',') == text.npos &&
                                   text.find_first_not_of('0', text.rfind('.') + 1) == text.npos;
    if (lacks_denominator) return refused({"a fraction needs a denominator"});
    const NumberEntry empty{keying_base(state), state.model().has_fractions()};
    const std::string_view limit = empty.after(value->commands).last_refusal();
    return limit.empty() ? *value : refused({std::string{limit}});
}

}  // namespace hp32
