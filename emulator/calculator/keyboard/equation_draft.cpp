#include "emulator/calculator/keyboard/equation_draft.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/text/ascii.h"

namespace hp32 {

namespace {

struct Punctuation {
    Control key;
    std::string_view text;
};

constexpr std::array<Punctuation, 5> punctuation{{{Control::open_bracket, "("},
                                                  {Control::close_bracket, ")"},
                                                  {Control::equals, "="},
                                                  {Control::run_stop, " "},
                                                  {Control::run_stop, ":"}}};

/// What a key that is no part of a number types after `text`; empty if it types nothing.
std::string_view typed_by(const Command& command, std::string_view text, Family family) {
    if (command == op("+/-")) return "-";
    if (family == Family::hp33s) {
        if (command == op("x!")) return "!";
        if (command == Control::run_stop && lacks_second_argument(text, family)) return ":";
    }
    if (const auto* function = std::get_if<Op>(&command)) {
        return spec(*function).only_as_text ? "" : spec(*function).equation_name;
    }
    for (const Punctuation& symbol : punctuation) {
        if (command == symbol.key) return symbol.text;
    }
    return "";
}

/// The minus that makes a number negative after `text`, and cannot be read as a subtraction.
std::string_view sign_after(std::string_view text, Family family) {
    const std::string trial = std::string{text} + "-1";
    const std::vector<Token> tokens = meaningful_tokens(trial, family);
    return tokens.size() > 1 && is_sign(tokens, tokens.size() - 2) ? "-" : raised_minus;
}

/// A digit that is keyed straight after a finished number goes on with it.
void start_number(EquationDraft& draft, Family family) {
    const std::string_view left = draft.left();
    draft.number = NumberEntry{Base::decimal, false};
    draft.number_start = left.size();
    if (left.empty() || (!ascii::is_digit(left.back()) && left.back() != '.')) return;
    const Token last = tokenize(left, family).back();
    const NumberEntry resumed = draft.number->after(number_commands(last.text));
    if (last.kind != Token::Kind::number || resumed.value() != last.number) return;
    draft.number = resumed;
    draft.number_start -= last.text.size();
}

/// Gives false for a key that is no part of a number.
bool key_into_number(EquationDraft& draft, const Command& command, Family family) {
    if (!draft.number && starts_number(command)) start_number(draft, family);
    if (!draft.number || !draft.number->take(command)) return false;
    const std::size_t start = draft.number_start;
    std::string written{
        draft.number->is_negative() ? sign_after(draft.left().substr(0, start), family) : ""};
    written += draft.number->unsigned_text();
    draft.text.replace(start, draft.cursor() - start, written);
    if (draft.number->empty()) draft.number.reset();
    return true;
}

std::size_t cursor_step(const Token& token) {
    return token.kind == Token::Kind::number ? 1 : token.text.size();
}

/// The key for a token that is no number and no variable.
Command key_for(const Token& token) {
    const auto symbol = std::ranges::find(punctuation, token.text, &Punctuation::text);
    if (symbol != punctuation.end()) return symbol->key;
    if (token.kind == Token::Kind::other || spec(token.op).only_as_text) return Control::nothing;
    return token.op;
}

}  // namespace

bool EquationDraft::take(const Command& command, Family family) {
    if (key_into_number(*this, command, family)) return true;
    const std::string_view more = typed_by(command, left(), family);
    if (!more.empty()) insert(more);
    return !more.empty();
}

void EquationDraft::insert(std::string_view more) {
    number.reset();
    text.insert(cursor(), more);
}

void EquationDraft::erase(Family family) {
    if (key_into_number(*this, Control::backspace, family) || cursor() == 0) return;
    const Token last = tokenize(left(), family).back();
    const std::size_t count = typed || after_cursor > 0 ? cursor_step(last) : last.text.size();
    text.erase(cursor() - count, count);
}

void EquationDraft::move_cursor(int direction, Family family) {
    number.reset();
    if (direction < 0 && cursor() > 0) after_cursor += cursor_step(tokenize(left(), family).back());
    if (direction > 0 && after_cursor > 0) {
        after_cursor -= cursor_step(tokenize(right(), family)[0]);
    }
}

std::vector<Command> equation_commands(std::string_view equation, Family family) {
    const std::string spelt = keyed_spelling(equation, family);
    const std::vector<Token> tokens = tokenize(spelt, family);
    std::vector<Command> commands;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        if (token.kind == Token::Kind::number) {
            // The sign of a number is keyed after its digits.
            const bool is_negative = at > 0 && is_sign(tokens, at - 1);
            if (is_negative) commands.pop_back();
            const std::vector<Command> keys =
                number_commands((is_negative ? "-" : "") + std::string{token.text});
            commands.insert(commands.end(), keys.begin(), keys.end());
        } else if (token.kind == Token::Kind::variable) {
            commands.insert(commands.end(), {op("RCL"), Letter{token.variable}});
        } else {
            commands.push_back(is_sign(tokens, at) ? op("+/-") : key_for(token));
        }
    }
    return commands;
}

}  // namespace hp32
