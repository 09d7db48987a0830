#include "emulator/calculator/key_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/keystrokes.h"
#include "emulator/calculator/operand_entry.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/parser.h"
#include "emulator/listing/phrase.h"
#include "emulator/listing/spelling.h"
#include "emulator/listing/text.h"
#include "emulator/number/parse.h"

namespace hp32 {

namespace {

/// Names for keys whose legends are hard to type.
constexpr auto key_aliases = std::to_array<Legend>({{"<-", Control::backspace},
                                                    {"SST", Control::down},
                                                    {"BST", Control::up},
                                                    {"ON", Control::cancel},
                                                    {"EEX", Control::exponent}});

WordMeaning problem(std::string text) { return {.problem = std::move(text)}; }

bool same_spelling(std::string_view name, std::string_view folded) {
    return !name.empty() &&
           (fold_spelling(name) == folded || fold_spelling(to_ascii(name)) == folded);
}

/// The keys and menus that are no instruction, by every spelling of their legends.
const std::vector<std::pair<std::string, Command>>& legend_names() {
    static const auto names = [] {
        std::vector<std::pair<std::string, Command>> found;
        const auto add = [&](const Legend& legend) {
            const bool is_name = std::holds_alternative<Control>(legend.command) ||
                                 std::holds_alternative<MenuId>(legend.command);
            if (legend.text.empty() || !is_name) return;
            found.emplace_back(fold_spelling(legend.text), legend.command);
            if (std::holds_alternative<MenuId>(legend.command))
                found.emplace_back(fold_spelling(to_ascii(legend.text)), legend.command);
        };
        std::ranges::for_each(key_aliases, add);
        for (const Family family : {Family::hp32sii, Family::hp32s}) {
            for (const KeyCap& cap : keyboard(family))
                std::ranges::for_each(std::array{cap.plain, cap.left, cap.right}, add);
        }
        return found;
    }();
    return names;
}

std::optional<Command> legend_named(std::string_view folded) {
    for (const auto& [name, command] : legend_names()) {
        if (name == folded) return command;
    }
    return std::nullopt;
}

std::optional<Operand> letter_named(std::string_view word) {
    if (word == "i") return index_register;
    if (word == "(i)" || word == "(I)") return indirect_operand;
    const int upper = word.size() == 1 ? ascii::upper(word[0]) : 0;
    return upper >= 'A' && upper <= 'Z' ? std::optional{letter_number(static_cast<char>(upper))}
                                        : std::nullopt;
}

/// `[√x]`, or by the letter beside it, `[A]`. `[C]` and `[E]` are the keys with those legends.
std::optional<Key> bracketed_key(std::string_view word, Family family) {
    if (word.size() < 3 || !word.starts_with('[') || !word.ends_with(']')) return std::nullopt;
    const std::string_view name = word.substr(1, word.size() - 2);
    const std::string folded = fold_spelling(name);
    const auto caps = keyboard(family);
    auto found = std::ranges::find_if(
        caps, [&](const KeyCap& cap) { return same_spelling(cap.plain.text, folded); });
    if (const auto letter = letter_named(name); letter && found == caps.end())
        found = std::ranges::find(caps, *letter, &KeyCap::letter);
    if (const auto function = find_op(name); function && found == caps.end()) {
        found = std::ranges::find(caps, Command{*function},
                                  [](const KeyCap& cap) { return cap.plain.command; });
    }
    if (const auto command = legend_named(folded); command && found == caps.end()) {
        found =
            std::ranges::find(caps, *command, [](const KeyCap& cap) { return cap.plain.command; });
    }
    return found == caps.end() ? std::nullopt
                               : std::optional{static_cast<Key>(found - caps.begin())};
}

std::optional<std::string_view> bracketed_equation(std::string_view word) {
    const bool opens =
        word.starts_with("EQ[") || word.starts_with("eq[") || word.starts_with("Eq[");
    return opens && word.ends_with(']') ? std::optional{word.substr(3, word.size() - 4)}
                                        : std::nullopt;
}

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

WordMeaning read_operand(std::string_view word, const OperandEntry& entry, const Model& model) {
    const Spec& row = spec(entry.op);
    const bool wants_letter = expects_letter(entry);
    if (word == "<-" || word == "←" || (!wants_letter && (word == "C" || word == "c")))
        return {{Control::cancel}};
    if (entry.op == op("GTO") && (entry.after_point || word.starts_with('.'))) {
        if (std::vector<Command> commands = line_number_commands(word); !commands.empty())
            return {commands};
        return problem("GTO . needs a point, or a line such as A05");
    }
    if (!wants_letter && (word == "." || (entry.after_point && (word == "0" || word == "1"))))
        return {number_commands(word)};
    if (const auto function = find_op(word);
        function && !letter_named(word) && with_arithmetic(entry.op, *function)) {
        return {{*function}};
    }
    const bool is_label_i = word == "i" && row.operand != OperandKind::variable;
    if (const auto letter = letter_named(is_label_i ? "I" : word);
        letter && wants_letter && is_valid_operand(entry.op, *letter, model)) {
        return {{Letter{*letter}}};
    }
    if (const auto line = parse_instruction(fmt::format("{} {}", row.name, word));
        line && model_has(model, *line)) {
        if (line->op == entry.op) return {operand_commands(line->op, line->operand)};
        std::vector<Command> commands = operand_commands(line->op, line->operand);
        commands.insert(commands.begin(), {Control::cancel, line->op});
        return {commands};
    }
    const int last = row.operand == OperandKind::flag ? model.last_flag : model_32sii.last_flag;
    return problem(wants_letter ? fmt::format("{} needs a letter", row.name)
                                : fmt::format("{} needs a number from 0 to {}", row.name, last));
}

/// A decimal that the keys would cut short is keyed with an exponent, if that gives it exactly.
WordMeaning read_number(std::string_view word, std::vector<Command> commands, const State& state) {
    const Base base = state.machine.modes.base;
    const bool is_word =
        base != Base::decimal && !state.draft && state.workspace != Workspace::equations;
    if (std::ranges::count(word, '.') > 1 && state.model().family == Family::hp32s)
        return problem("the HP-32S has no fractions");
    const std::optional<ParsedNumber> parsed = is_word ? std::nullopt : parse_number(word);
    if (!parsed) return {std::move(commands)};
    NumberEntry keyed{base, false};
    for (const Command& command : commands) keyed.take(command);
    const Number meant = parsed->outcome.value;
    if (parsed->outcome.error != MathError::none || (meant.is_zero() && !parsed->exact)) {
        return problem("numbers range from 1E-499 to 9.99999999999E499");
    }
    return {parsed->exact && keyed.value() != meant ? number_commands(keyable_text(meant))
                                                    : std::move(commands)};
}

/// `RCLF`, `STO+(i)`, or a number with commas, read as a listing's would be.
std::optional<Line> whole_instruction(std::string_view word) {
    if (word.find(',') == std::string_view::npos) return parse_instruction(word);
    const std::optional<Phrase> phrase = read_phrase(word);
    return phrase && phrase->line.op == op("number") ? std::optional{phrase->line} : std::nullopt;
}

WordMeaning read_name(std::string_view word, const Model& model) {
    const auto lacking = [&] {
        return problem(fmt::format("the {} does not have it", model.title));
    };
    if (const std::optional<Command> command = legend_named(fold_spelling(word))) {
        return keystrokes_for(*command, model.family).empty() ? lacking() : WordMeaning{{*command}};
    }
    const std::optional<Op> function = find_op(word);
    if (function && spec(*function).operand < OperandKind::number) {
        return model_has(model, *function) ? WordMeaning{{*function}} : lacking();
    }
    if (const std::optional<Line> line = whole_instruction(word)) {
        if (!model_has(model, *line)) return lacking();
        if (line->op == op("number")) return {number_commands(keyable_text(line->number))};
        std::vector<Command> commands = operand_commands(line->op, line->operand);
        commands.insert(commands.begin(), line->op);
        return {commands};
    }
    const std::optional<std::string> suggestion = suggest_name(word);
    return problem(suggestion ? fmt::format("no such key; did you mean {}?", *suggestion)
                              : "no such key");
}

bool is_menu_label(std::string_view folded) {
    for (const Family family : {Family::hp32sii, Family::hp32s}) {
        for (int id = 0; id <= static_cast<int>(MenuId::confirm_clear_equation); ++id) {
            const Menu menu = menu_of(static_cast<MenuId>(id), family);
            if (std::ranges::any_of(menu.items, [&](const Legend& item) {
                    return same_spelling(item.text, folded);
                }))
                return true;
        }
    }
    return false;
}

}  // namespace

WordMeaning read_word(std::string_view word, const State& state) {
    const Model& model = state.model();
    if (const std::optional<Key> key = bracketed_key(word, model.family)) return {.key = key};
    if (const auto* entry = std::get_if<OperandEntry>(&state.overlay))
        return read_operand(word, *entry, model);
    if (const std::optional<Menu> menu = open_menu(state)) {
        const std::string folded = fold_spelling(word);
        for (const Legend& item : menu->items) {
            if (same_spelling(item.text, folded)) return {{item.command}};
        }
    }
    if (const std::optional<std::string_view> equation = bracketed_equation(word)) {
        if (!model_has(model, op("equation"))) return problem("the HP-32S has no equations");
        return {.equation = std::string{*equation}};
    }
    const bool in_equation = state.draft || state.workspace == Workspace::equations;
    const Base base = in_equation ? Base::decimal : state.machine.modes.base;
    std::vector<Command> digits = number_commands(word, base);
    // In HEX the key C and the names DEC and CF could be numbers too. A leading zero makes them so.
    const bool is_name = base == Base::hexadecimal &&
                         (word == "C" || word == "c" || (word.size() > 1 && find_op(word)));
    return digits.empty() || is_name ? read_name(word, model)
                                     : read_number(word, std::move(digits), state);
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
    const bool is_line_number = word.size() <= 6 && !line_number_commands(word).empty();
    return !number_commands(word).empty() || letter_named(word) || find_op(word) ||
           legend_named(fold_spelling(word)) || whole_instruction(word) ||
           !number_commands(word, Base::hexadecimal).empty() || is_line_number ||
           bracketed_equation(word) || bracketed_key(word, Family::hp32sii) ||
           bracketed_key(word, Family::hp32s) || is_menu_label(fold_spelling(word)) ||
           parse_instruction(fmt::format("STO{}", word));
}

std::string key_word(Key key, Family family) {
    return fmt::format("[{}]", key_cap(key, family).plain.text);
}

std::vector<std::string> key_names(Family family) {
    std::vector<std::string> names{"<-", "SST", "BST"};
    for (const Op function : all_ops()) {
        const bool is_keyed = spec(function).operand < OperandKind::number &&
                              (family == Family::hp32sii || !spec(function).only_32sii);
        if (is_keyed) names.emplace_back(ascii_name(function));
    }
    for (const KeyCap& cap : keyboard(family)) {
        for (const Legend& legend : {cap.plain, cap.left, cap.right}) {
            const bool is_plain = legend.text.size() > 1 && to_ascii(legend.text) == legend.text;
            if (is_plain && !std::holds_alternative<Op>(legend.command))
                names.emplace_back(legend.text);
        }
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

}  // namespace hp32
