#include "emulator/instructions/equation_text.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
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
Token named_token(std::string_view text, Family family) {
    Token token{.text = text.substr(0, 0)};
    for (const Op candidate : names_starting_like(text)) {
        const Spec& row = spec(candidate);
        const std::string_view name = row.equation_name;
        if (name.size() <= token.text.size() || !text.starts_with(name) || row.since > family) {
            continue;
        }
        const Token::Kind kind = row.action.arity == 0 ? Token::Kind::value
                                 : name.ends_with('(') ? Token::Kind::function
                                                       : Token::Kind::operation;
        token = {.kind = kind, .text = text.substr(0, name.size()), .op = candidate};
    }
    return token;
}

Token first_token(std::string_view text, Family family) {
    using enum Token::Kind;
    if (const std::size_t length = number_length(text); length > 0) {
        const auto parsed = parse_number(text.substr(0, length));
        if (!parsed || parsed->outcome.error != MathError::none) {
            return {other, text.substr(0, length)};
        }
        return {.kind = number, .text = text.substr(0, length), .number = parsed->outcome.value};
    }
    if (const Token token = named_token(text, family); !token.text.empty()) return token;
    if (text.starts_with("(i)")) {
        return {.kind = variable, .text = text.substr(0, 3), .variable = indirect_operand};
    }
    const std::string_view first = text.substr(0, character_length(text));
    const char c = first[0];
    if (c == 'i') return {.kind = variable, .text = first, .variable = index_operand};
    if (c == '!') return {.kind = operation, .text = first, .op = op("x!")};
    if (c >= 'A' && c <= 'Z') {
        return {.kind = variable, .text = first, .variable = Operand{letter_number(c)}};
    }
    return {c == '('   ? open
            : c == ')' ? close
            : c == '=' ? equals
            : c == ' ' ? space
            : c == ':' ? separator
                       : other,
            first};
}

/// Follows the open brackets, to know where a function's second argument is still to come.
class OpenBrackets {
  public:
    void pass(const Token& token) {
        if (token.opens_bracket()) {
            wants_second_.push_back(token.kind == Token::Kind::function &&
                                    spec(token.op).action.arity == 2);
        } else if (token.kind == Token::Kind::close && !wants_second_.empty()) {
            wants_second_.pop_back();
        } else if (token.kind == Token::Kind::separator && !wants_second_.empty()) {
            wants_second_.back() = false;
        }
    }

    [[nodiscard]] bool wants_second() const {
        return !wants_second_.empty() && wants_second_.back();
    }

  private:
    std::vector<bool> wants_second_;
};

/// True if `after`, which follows an operand and a space, is another operand.
bool starts_another_operand(std::span<const Token> after, const OpenBrackets& brackets) {
    if (after.empty()) return false;
    const bool is_signed =
        after.size() > 1 && after[0].text == "-" && after[1].kind != Token::Kind::space;
    return after[0].starts_operand() || (is_signed && brackets.wants_second());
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

std::vector<Token> tokenize(std::string_view equation, Family family) {
    std::vector<Token> tokens;
    tokens.reserve(equation.size());
    while (!equation.empty()) {
        tokens.push_back(first_token(equation, family));
        equation.remove_prefix(tokens.back().text.size());
    }
    return tokens;
}

std::vector<Token> meaningful_tokens(std::string_view equation, Family family) {
    std::vector<Token> tokens = tokenize(equation, family);
    OpenBrackets brackets;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at].kind == Token::Kind::space) {
            const bool follows_operand = kept > 0 && tokens[kept - 1].ends_operand();
            const auto after = std::span{tokens}.subspan(at + 1);
            if (!follows_operand || !starts_another_operand(after, brackets)) continue;
            tokens[at].kind = Token::Kind::separator;
        }
        brackets.pass(tokens[at]);
        tokens[kept++] = tokens[at];
    }
    tokens.resize(kept);
    return tokens;
}

bool is_sign(std::span<const Token> tokens, std::size_t at) {
    return tokens[at].text == raised_minus ||
           (tokens[at].text == "-" && at > 0 && !tokens[at - 1].ends_operand());
}

bool lacks_second_argument(std::string_view equation, Family family) {
    OpenBrackets brackets;
    for (const Token& token : meaningful_tokens(equation, family)) brackets.pass(token);
    return brackets.wants_second();
}

}  // namespace hp32
