#include "emulator/calculator/script/key_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/dispatch.h"
#include "emulator/calculator/entry/actions.h"
#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/calculator/keyboard/operand_keys.h"
#include "emulator/calculator/script/key_names.h"
#include "emulator/calculator/script/operand_words.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/listing/syntax/phrase.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/number/parse.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

std::optional<std::string_view> bracketed_equation(std::string_view word) {
    if (!take_prefix(word, "EQ[") || !word.ends_with(']')) return std::nullopt;
    return word.substr(0, word.size() - 1);
}

WordMeaning lacked_by(const Model& model, std::string_view what = "it") {
    return {.problem = fmt::format("the {} does not have {}", model.title, what),
            .needs_32sii = model.family == Family::hp32s};
}

/// An equation's numbers are decimal in any base.
Base keying_base(const State& state) {
    return state.edits_equations() ? Base::decimal : state.machine.modes.base;
}

/// A decimal that the keys would cut short is keyed with an exponent, if that gives it exactly.
WordMeaning read_number(std::string_view word, std::vector<Command> commands, const State& state) {
    if (std::ranges::count(word, '.') > 1 && state.model().family == Family::hp32s) {
        return lacked_by(state.model(), "fractions");
    }
    const std::optional<ParsedNumber> parsed =
        keying_base(state) == Base::decimal ? parse_number(word) : std::nullopt;
    if (!parsed) return {std::move(commands)};
    if (!is_in_range(*parsed)) return {.problem = std::string{range_problem}};
    const Number meant = parsed->outcome.value;
    const bool is_cut = NumberEntry{Base::decimal, false}.after(commands).value() != meant;
    return {parsed->exact && is_cut ? number_commands(keyable_text(meant)) : std::move(commands)};
}

std::string caution_for(const std::vector<Command>& commands, const State& state) {
    if (commands.size() == 1 && is_ignored(state, commands[0])) {
        return std::string{why_ignored(state, commands[0])};
    }
    if (commands.empty() || !starts_number(commands[0]) || state.edits_equations()) return "";
    const NumberEntry keyed = number_in_progress(state).after(commands);
    if (keyed.last_refusal().empty()) return "";
    std::string left = keyed.text(state.machine.modes.display.comma_radix);
    left.pop_back();
    return fmt::format("{}, so {}", keyed.last_refusal(),
                       keyed.empty() ? "nothing is keyed" : "it is keyed as " + left);
}

/// `RCLF`, `STO+(i)`, or a number with commas, read as a listing's would be.
std::optional<Line> whole_instruction(std::string_view word) {
    if (word.find(',') == std::string_view::npos) return parse_instruction(word);
    const std::optional<Phrase> phrase = read_phrase(word);
    return phrase && phrase->line.op == op("number") ? std::optional{phrase->line} : std::nullopt;
}

WordMeaning read_name(std::string_view word, const Model& model) {
    if (const std::optional<Command> command = legend_named(word)) {
        return keystrokes_for(*command, model.family).empty() ? lacked_by(model)
                                                              : WordMeaning{{*command}};
    }
    const std::optional<Op> function = find_op(word);
    if (function && spec(*function).operand < OperandKind::number) {
        return model_has(model, *function) ? WordMeaning{{*function}} : lacked_by(model);
    }
    if (const std::optional<Line> line = whole_instruction(word)) {
        if (!model_has(model, *line)) return lacked_by(model);
        if (line->op == op("number")) return {number_commands(keyable_text(line->number))};
        std::vector<Command> commands = operand_commands(line->op, line->operand);
        commands.insert(commands.begin(), line->op);
        return {commands};
    }
    const std::optional<std::string> suggestion = suggest_name(word);
    return {.problem = suggestion ? fmt::format("no such key; did you mean {}?", *suggestion)
                                  : "no such key"};
}

/// In HEX the key C and the names DEC and CF could be numbers too. A leading zero makes them so.
WordMeaning read_number_or_name(std::string_view word, const State& state) {
    const Base base = keying_base(state);
    // A point is keyed as it stands in any base, for the calculator to ignore.
    const bool has_point = word.find('.') != std::string_view::npos;
    std::vector<Command> digits = number_commands(word, has_point ? Base::decimal : base);
    const bool is_name = base == Base::hexadecimal &&
                         (word == "C" || word == "c" || (word.size() > 1 && find_op(word)));
    return digits.empty() || is_name ? read_name(word, state.model())
                                     : read_number(word, std::move(digits), state);
}

}  // namespace

WordMeaning read_word(std::string_view word, const State& state) {
    const Model& model = state.model();
    if (const std::optional<Key> key = bracketed_key(word, model.family)) return {.key = key};
    if (const auto* entry = std::get_if<OperandEntry>(&state.overlay)) {
        return read_operand(word, *entry, model);
    }
    if (const std::optional<Menu> menu = open_menu(state)) {
        if (const std::optional<Command> item = item_named(word, *menu)) return {{*item}};
    }
    if (const std::optional<std::string_view> equation = bracketed_equation(word)) {
        if (!model_has(model, op("equation"))) return lacked_by(model, "equations");
        return {.equation = std::string{*equation}};
    }
    WordMeaning meaning = read_number_or_name(word, state);
    meaning.caution = caution_for(meaning.commands, state);
    return meaning;
}

void key_in(Calculator& calculator, const WordMeaning& meaning) {
    if (meaning.key) calculator.press(*meaning.key);
    for (const Command& command : meaning.commands) calculator.perform(command);
    if (!meaning.equation) return;
    calculator.settle();
    calculator.type_equation(*meaning.equation);
    if (calculator.state().draft) calculator.perform(op("ENTER"));
}

bool is_key_word(std::string_view word) {
    const auto is_number = [&](Base base) { return !number_commands(word, base).empty(); };
    const auto is_key = [&](Family family) { return bracketed_key(word, family).has_value(); };
    if (is_number(Base::decimal) || is_number(Base::hexadecimal)) return true;
    if (find_op(word) || legend_named(word) || whole_instruction(word)) return true;
    if (bracketed_equation(word) || is_key(Family::hp32sii) || is_key(Family::hp32s)) return true;
    return is_operand_word(word) || is_menu_item(word);
}

}  // namespace hp32
