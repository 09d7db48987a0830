#include "emulator/instructions/plain_equation.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/text/ascii.h"
#include "emulator/text/look_alikes.h"

namespace hp32 {
namespace {

using ascii::is_digit;
using ascii::is_letter;
using ascii::is_lower;
using ascii::upper;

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

                                                               {"/", "÷"},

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

std::string normalize_equation(std::string_view typed) {
    std::string own{typed};
    if (typed.size() > max_equation_bytes || !parse_equation(typed).fault) return own;
    const std::string spaced = raise_variables(respell(with_plain_signs(typed)), typed);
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
