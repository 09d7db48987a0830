#include "emulator/instructions/plain_equation.h"

#include <algorithm>
#include <array>
#include <optional>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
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
    static constexpr auto symbols = std::to_array<Respelling>(
        {{"*", "×"}, {"/", "÷"}, {"²", "^2"}, {"√(", "SQRT("}, {"\t", " "}});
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

std::string with_stars_as_powers(std::string text) {
    for (auto at = text.find("**"); at != std::string::npos; at = text.find("**", at)) {
        text.replace(at, 2, "^");
    }
    return text;
}

/// If any lower-case letter is not one of the calculator's own, or if even the names were typed in
/// lower case, as in `pi*r^2`, all letters but i are meant as variables.
std::string raise_variables(const std::string& text, std::string_view typed) {
    const std::vector<Token> tokens = tokenize(text, Family::hp33s);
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

/// The text with no spaces but those that part two arguments, where a comma may stand too; nothing
/// unless that is a valid equation.
std::optional<std::string> tightened(std::string_view text, Family family) {
    std::string parted;
    for (const Token& token : tokenize(text, family)) {
        parted += token.text == "," ? ":" : token.text;
    }
    if (parse_equation(parted, family).fault) return std::nullopt;
    std::string tight;
    for (const Token& token : meaningful_tokens(parted, family)) {
        tight += token.kind == Token::Kind::separator ? argument_separator(family) : token.text;
    }
    return tight;
}

/// Writes a valid equation again, with each factorial in one of its two forms, and `.5` as `0.5`.
class EquationWriter {
  public:
    explicit EquationWriter(bool postfix) : postfix_{postfix} {}

    void add(const Token& token) {
        const bool is_factorial = token.op == op("x!");
        if (token.opens_bracket()) {
            const bool is_moved = is_factorial && postfix_;
            brackets_.push_back({text_.size(), is_moved});
            text_ += is_moved ? "(" : token.text;
        } else if (token.kind == Token::Kind::close) {
            close();
        } else if (is_factorial && !postfix_) {
            const bool has_brackets = text_[operand_] == '(' && text_.substr(operand_) != "(i)";
            text_.insert(operand_, has_brackets ? "x!" : "x!(");
            text_ += has_brackets ? "" : ")";
        } else {
            if (token.is_whole_operand()) operand_ = text_.size();
            if (token.text.starts_with('.')) text_ += '0';
            text_ += token.text;
        }
    }

    std::string finish() && {
        while (std::ranges::any_of(brackets_, &Bracket::owes_factorial)) close();
        return std::move(text_);
    }

  private:
    struct Bracket {
        std::size_t start;
        bool owes_factorial;
    };

    void close() {
        text_ += brackets_.back().owes_factorial ? ")!" : ")";
        operand_ = brackets_.back().start;
        brackets_.pop_back();
    }

    bool postfix_;
    std::string text_;
    std::vector<Bracket> brackets_;
    /// Where the last whole operand starts.
    std::size_t operand_ = 0;
};

}  // namespace

std::string keyed_spelling(std::string_view equation, Family family) {
    if (parse_equation(equation, family).fault) return std::string{equation};
    EquationWriter writer{family == Family::hp33s};
    std::string unchanged;
    for (Token token : meaningful_tokens(equation, family)) {
        unchanged += token.text;
        if (token.kind == Token::Kind::separator) token.text = argument_separator(family);
        writer.add(token);
    }
    std::string spelt = std::move(writer).finish();
    // Spaces can be keyed too, so they stay if nothing else has to change.
    return spelt == unchanged ? std::string{equation} : spelt;
}

std::string normalize_equation(std::string_view typed, Family family) {
    if (typed.size() > max_equation_bytes) return std::string{typed};
    if (std::optional<std::string> tight = tightened(typed, family)) return *tight;
    const auto respelt = [&](std::string_view text) {
        return raise_variables(respell(with_plain_signs(text)), typed);
    };
    // `**` is a power only in a valid equation, and `××` never: both may adorn a message.
    const std::string spaced = respelt(typed);
    const std::string with_powers = with_stars_as_powers(std::string{typed});
    const std::string formula = with_powers == typed ? spaced : respelt(with_powers);
    // An equation that has one of the 33s's functions can be meant for no other.
    for (const Family reader : {family, Family::hp33s}) {
        if (std::optional<std::string> tight = tightened(formula, reader)) return *tight;
    }
    // In a message, i is a letter like any other.
    std::string own = spaced;
    if (std::ranges::any_of(typed, is_lower) &&
        std::ranges::none_of(typed, [](char c) { return c == '('; }) && spaced != typed) {
        std::ranges::replace(own, 'i', 'I');
    }
    return own;
}

}  // namespace hp32
