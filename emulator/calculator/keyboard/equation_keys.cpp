#include "emulator/calculator/keyboard/equation_keys.h"

#include <algorithm>
#include <array>
#include "emulator/calculator/keyboard/number_entry.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

struct Punctuation {
    Control key;
    std::string_view text;
};

constexpr std::array<Punctuation, 4> punctuation{{{Control::open_bracket, "("},
                                                  {Control::close_bracket, ")"},
                                                  {Control::equals, "="},
                                                  {Control::run_stop, " "}}};

/// Where the number that ends `text` starts, an unfinished exponent included; `npos` if none does.
std::size_t trailing_number(std::string_view text) {
    if (text.ends_with("E-")) text.remove_suffix(1);
    if (text.ends_with('E')) text.remove_suffix(1);
    const std::vector<Token> tokens = tokenize(text);
    if (tokens.empty() || tokens.back().kind != Token::Kind::number) return std::string_view::npos;
    return text.size() - tokens.back().text.size();
}

/// +/- negates the exponent or the number being keyed, and elsewhere types a minus.
std::string with_sign_changed(std::string text) {
    const std::size_t number = trailing_number(text);
    if (number == std::string::npos) return text + "-";
    if (const std::size_t mark = text.find('E', number); mark != std::string::npos) {
        return text[mark + 1] == '-' ? text.erase(mark + 1, 1) : text.insert(mark + 1, "-");
    }
    const std::vector<Token> before = tokenize(std::string_view{text}.substr(0, number));
    const bool has_sign = !before.empty() && before.back().text == "-" &&
                          (before.size() == 1 || !before[before.size() - 2].ends_operand());
    return has_sign ? text.erase(number - 1, 1) : text.insert(number, "-");
}

/// The point and E start a number, and come once in it.
std::string_view number_mark(const Command& command, std::string_view text) {
    const bool is_point = command == Control::point;
    const std::size_t number = trailing_number(text);
    if (number == std::string_view::npos) return is_point ? "0." : "1E";
    if (text.find_first_of(is_point ? ".E" : "E", number) != std::string_view::npos) return "";
    return is_point ? "." : "E";
}

/// What a key types after `text`; empty if it types nothing.
std::string typed_by(const Command& command, std::string_view text, Family family) {
    if (family == Family::hp33s) {
        if (command == op("x!")) return "!";
        if (command == Control::run_stop && lacks_second_argument(text, family)) return ":";
    }
    if (const auto* function = std::get_if<Op>(&command)) {
        return std::string{spec(*function).only_as_text ? "" : spec(*function).equation_name};
    }
    if (const auto* digit = std::get_if<Digit>(&command)) {
        return *digit <= Digit{9} ? std::to_string(static_cast<int>(*digit)) : "";
    }
    if (starts_number(command)) return std::string{number_mark(command, text)};
    for (const Punctuation& mark : punctuation) {
        if (command == mark.key) return std::string{mark.text};
    }
    return "";
}

}  // namespace

std::optional<std::string> equation_after(const std::string& text, const Command& command,
                                          Family family) {
    if (command == op("+/-")) return with_sign_changed(text);
    const std::string more = typed_by(command, text, family);
    return more.empty() ? std::nullopt : std::optional{text + more};
}

std::string without_last_token(std::string text, Family family) {
    const Token last = tokenize(text, family).back();
    text.resize(text.size() - (last.kind == Token::Kind::number ? 1 : last.text.size()));
    return text;
}

std::vector<Command> equation_commands(std::string_view equation, Family family) {
    std::vector<Command> commands;
    bool after_operand = false;
    const std::string spelt = keyed_spelling(equation, family);
    for (const Token& token : tokenize(spelt, family)) {
        if (token.kind == Token::Kind::number) {
            const std::vector<Command> keys = number_commands(token.text);
            commands.insert(commands.end(), keys.begin(), keys.end());
        } else if (token.kind == Token::Kind::variable) {
            commands.insert(commands.end(), {op("RCL"), Letter{token.variable}});
        } else if (token.kind == Token::Kind::separator) {
            commands.emplace_back(Control::run_stop);
        } else if (token.kind <= Token::Kind::operation) {
            const bool is_sign = token.text == "-" && !after_operand && !commands.empty();
            commands.emplace_back(is_sign ? op("+/-") : token.op);
        } else {
            const auto* mark = std::ranges::find(punctuation, token.text, &Punctuation::text);
            commands.emplace_back(mark == punctuation.end() ? Control::nothing : mark->key);
        }
        after_operand = token.ends_operand();
    }
    return commands;
}

}  // namespace hp32
