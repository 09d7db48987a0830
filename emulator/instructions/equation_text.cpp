#include "emulator/instructions/equation_text.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/lookup.h"
#include "emulator/machine/variables.h"
#include "emulator/number/parse.h"
#include "emulator/text/ascii.h"

namespace hp32 {

namespace {

using ascii::is_digit;
using ascii::is_letter;
using ascii::is_lower;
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

/// The rows whose name in equations, or its ASCII stand-in, starts with the same byte as `text`.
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
    if (c == 'i') return {.kind = variable, .text = first, .variable = index_register};
    if (c >= 'A' && c <= 'Z') {
        return {.kind = variable, .text = first, .variable = letter_number(c)};
    }
    return {c == '('   ? open
            : c == ')' ? close
            : c == '=' ? equals
            : c == ' ' ? space
                       : other,
            first};
}

bool starts_with_any_case(std::string_view text, std::string_view start) {
    return std::ranges::equal(text.substr(0, start.size()), start, {}, upper, upper);
}

struct Respelling {
    std::string_view typed;
    std::string_view own;
};

/// The calculator's form of what starts `text`. Names count only at the start of a word.
Respelling respell_start(std::string_view text, bool starts_word) {
    static constexpr auto symbols = std::to_array<Respelling>({{"**", "^"},
                                                               {"*", "×"},
                                                               {"·", "×"},
                                                               {"/", "÷"},
                                                               {"−", "-"},
                                                               {"–", "-"},
                                                               {"²", "^2"},
                                                               {"√(", "SQRT("},
                                                               {"\t", " "}});
    for (const Respelling& symbol : symbols) {
        if (text.starts_with(symbol.typed)) return symbol;
    }
    const auto is_word = [&](std::string_view name) {
        return starts_word && !name.empty() && starts_with_any_case(text, name) &&
               (name.ends_with('(') || name.size() == text.size() || !is_letter(text[name.size()]));
    };
    if (is_word("PI")) return {text.substr(0, 2), "π"};
    Respelling longest{text.substr(0, 1), text.substr(0, 1)};
    for (const Op candidate : names_starting_like(text)) {
        const std::string_view own = spec(candidate).equation_name;
        if (own.size() > longest.typed.size() && is_word(own)) longest = {own, own};
    }
    return longest;
}

/// ASCII stand-ins for names, such as `->HMS(` and `xhat(`, come from the table's first aliases.
Respelling respell_alias(std::string_view text) {
    for (const Op candidate : names_starting_like(text)) {
        const Spec& row = spec(candidate);
        const std::string_view alias = ascii_name(candidate);
        const bool is_call = row.equation_name.ends_with('(');
        if (row.equation_name.empty() || (!is_call && row.action.arity > 0)) continue;
        if (alias.size() < 3 || !starts_with_any_case(text, alias)) continue;
        const char after = alias.size() < text.size() ? text[alias.size()] : ' ';
        if (is_call && after == '(') return {text.substr(0, alias.size() + 1), row.equation_name};
        if (!is_call && !is_letter(after) && !is_digit(after)) return {alias, row.equation_name};
    }
    return {};
}

std::string respell(std::string_view typed) {
    std::string text;
    for (std::size_t at = 0; at < typed.size();) {
        const std::string_view rest = typed.substr(at);
        const bool starts_word = at == 0 || !is_letter(typed[at - 1]);
        Respelling next = starts_word ? respell_alias(rest) : Respelling{};
        if (next.typed.empty()) next = respell_start(rest, starts_word);
        const bool is_exponent = rest[0] == 'e' && at > 0 && is_digit(typed[at - 1]);
        text += is_exponent ? "E" : next.own;
        at += next.typed.size();
    }
    return text;
}

/// If any lower-case letter is not one of the calculator's own, or if even the names were typed in
/// lower case, as in `pi*r^2`, all letters but i are meant as variables.
std::string raise_variables(const std::string& text, std::string_view typed) {
    const std::vector<Token> tokens = tokenize(text);
    const auto is_stray = [](const Token& token) {
        return token.kind == Token::Kind::other && is_lower(token.text[0]);
    };
    const bool has_lowered_name =
        std::ranges::none_of(typed, ascii::is_upper) &&
        (std::ranges::any_of(text, ascii::is_upper) || typed.find("pi") != std::string_view::npos);
    if (!has_lowered_name && std::ranges::none_of(tokens, is_stray)) return text;
    std::string raised;
    for (const Token& token : tokens) {
        const bool raise = token.text.size() == 1 && token.text != "i";
        raised += raise ? std::string(1, upper(token.text[0])) : std::string{token.text};
    }
    return raised;
}

/// Drops every space but those that part a function's arguments, where a comma may stand too.
std::string drop_spaces(const std::string& text) {
    using enum Token::Kind;
    const std::vector<Token> tokens = tokenize(text);
    std::string tight;
    std::vector<bool> wants_second{false};
    bool after_operand = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const Token& token = tokens[at];
        const bool is_mark = token.text == "," || token.text == ":";
        if (token.kind == space || (is_mark && wants_second.back())) {
            const Token next = at + 1 < tokens.size() ? tokens[at + 1] : Token{close};
            const bool is_sign =
                next.text == "-" && at + 2 < tokens.size() && tokens[at + 2].kind != space;
            const bool starts_operand =
                is_sign || (next.kind != operation && next.kind != close && next.kind != equals &&
                            next.kind != space && next.kind != other);
            if (!is_mark &&
                !(after_operand && starts_operand && (wants_second.back() || !is_sign))) {
                continue;
            }
            tight += ' ';
            wants_second.back() = after_operand = false;
            continue;
        }
        tight += token.text;
        if (token.kind == function || token.kind == open) {
            wants_second.push_back(token.kind == function && spec(token.op).action.arity == 2);
        }
        if (token.kind == close && wants_second.size() > 1) wants_second.pop_back();
        after_operand = token.ends_operand();
    }
    return tight;
}

}  // namespace

std::vector<Token> tokenize(std::string_view equation) {
    std::vector<Token> tokens;
    while (!equation.empty()) {
        tokens.push_back(first_token(equation));
        equation.remove_prefix(tokens.back().text.size());
    }
    return tokens;
}

std::string normalize_equation(std::string_view typed) {
    std::string own{typed};
    if (typed.size() > max_equation_bytes || !parse_equation(typed).fault) return own;
    const std::string spaced = raise_variables(respell(typed), typed);
    std::string tight = drop_spaces(spaced);
    if (!parse_equation(tight).fault) return tight;
    // In a message, i is a letter like any other.
    own = spaced;
    if (std::ranges::any_of(typed, is_lower) &&
        std::ranges::none_of(typed, [](char c) { return c == '('; }) && spaced != typed) {
        std::ranges::replace(own, 'i', 'I');
    }
    return own;
}

}  // namespace hp32
