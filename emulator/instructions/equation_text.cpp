#include "emulator/instructions/equation_text.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/lookup.h"
#include "emulator/machine/variables.h"
#include "emulator/number/parse.h"
#include "emulator/text/ascii.h"

namespace hp32 {

namespace {

using ascii::is_digit;
using ascii::upper;

/// The length of the unsigned number that starts `text`, or zero.
std::size_t number_length(std::string_view text) {
    const auto skip_digits = [&](std::size_t from) {
        return std::min(text.find_first_not_of("0123456789", from), text.size());
    };
    std::size_t end = skip_digits(0);
    if (end < text.size() && text[end] == '.') end = skip_digits(end + 1);
    if (end == 0 || text.substr(0, end) == ".") return 0;
    if (end == text.size() || text[end] != 'E') return end;
    const std::size_t digits = end + (text.substr(end + 1).starts_with('-') ? 2 : 1);
    return digits < text.size() && is_digit(text[digits]) ? skip_digits(digits) : end;
}

std::size_t character_length(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size() && ascii::is_continuation(text[length])) ++length;
    return length;
}

/// The longest name from the instruction table that starts `text`.
Token named_token(std::string_view text) {
    Token token{.text = text.substr(0, 0)};
    for (const Op candidate : names_starting_like(text)) {
        const Spec& row = spec(candidate);
        const std::string_view name = row.equation_name;
        if (name.size() <= token.text.size() || name[0] != text[0] || !text.starts_with(name)) {
            continue;
        }
        const Token::Kind kind = row.action.arity == 0 ? Token::Kind::value
                                 : name.ends_with('(') ? Token::Kind::function
                                                       : Token::Kind::operation;
        token = {.kind = kind, .text = text.substr(0, name.size()), .op = candidate};
    }
    return token;
}

Token first_token(std::string_view text) {
    using enum Token::Kind;
    if (const std::size_t length = number_length(text); length > 0) {
        const auto parsed = parse_number(text.substr(0, length));
        if (!parsed || parsed->outcome.error != MathError::none) {
            return {other, text.substr(0, length)};
        }
        return {.kind = number, .text = text.substr(0, length), .number = parsed->outcome.value};
    }
    if (const Token token = named_token(text); !token.text.empty()) return token;
    if (text.starts_with("(i)")) {
        return {.kind = variable, .text = text.substr(0, 3), .variable = indirect_operand};
    }
    const std::string_view first = text.substr(0, character_length(text));
    const char c = first[0];
    if (c == 'i') return {.kind = variable, .text = first, .variable = index_operand};
    if (c >= 'A' && c <= 'Z') {
        return {.kind = variable, .text = first, .variable = Operand{letter_number(c)}};
    }
    return {c == '('   ? open
            : c == ')' ? close
            : c == '=' ? equals
            : c == ' ' ? space
                       : other,
            first};
}

}  // namespace

const std::vector<Op>& names_starting_like(std::string_view text) {
    const auto slot = [](std::string_view name) {
        return static_cast<std::uint8_t>(upper(name[0]));
    };
    static const auto rows = [&] {
        std::array<std::vector<Op>, 256> found;
        for (const Op candidate : all_ops()) {
            const std::string_view name = spec(candidate).equation_name;
            if (name.empty()) continue;
            found[slot(name)].push_back(candidate);
            const std::string_view alias = ascii_name(candidate);
            if (slot(alias) != slot(name)) found[slot(alias)].push_back(candidate);
        }
        return found;
    }();
    return rows[slot(text)];
}

std::vector<Token> tokenize(std::string_view equation) {
    std::vector<Token> tokens;
    while (!equation.empty()) {
        tokens.push_back(first_token(equation));
        equation.remove_prefix(tokens.back().text.size());
    }
    return tokens;
}

}  // namespace hp32
