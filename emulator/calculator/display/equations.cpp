#include "emulator/calculator/display/equations.h"

#include <algorithm>
#include <vector>

#include "emulator/instructions/equation_text.h"
#include "emulator/number/format.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

std::string as_written(std::string_view text, bool comma_radix) {
    std::string shown = with_one_minus(printable(text));
    if (comma_radix) std::ranges::replace(shown, '.', ',');
    return shown;
}

bool could_be_keyed(const std::vector<Token>& tokens) {
    const auto are_numbers = [](const Token& first, const Token& second) {
        return first.kind == Token::Kind::number && second.kind == Token::Kind::number;
    };
    return std::ranges::count(tokens, Token::Kind::other, &Token::kind) == 0 &&
           std::ranges::adjacent_find(tokens, are_numbers) == tokens.end();
}

}  // namespace

std::string full_number_text(Number number, bool comma_radix) {
    return format_number(number, {Notation::all, 0, comma_radix}, 2 * Number::digits);
}

std::string equation_display(std::string_view equation, Family family, bool comma_radix) {
    const std::vector<Token> tokens = tokenize(equation, family);
    if (!could_be_keyed(tokens)) return as_written(equation, comma_radix);
    std::string shown;
    for (const Token& token : tokens) {
        const bool is_number = token.kind == Token::Kind::number;
        shown += is_number ? full_number_text(token.number, comma_radix) : std::string{token.text};
    }
    return with_one_minus(std::move(shown));
}

Content draft_content(const EquationDraft& draft, Family family, bool comma_radix) {
    // While characters are typed or erased one by one, each stays where it is.
    const bool is_literal = draft.typed || draft.after_cursor > 0;
    const std::string_view finished =
        draft.number ? draft.left().substr(0, draft.number_start) : draft.left();
    std::string body = is_literal ? as_written(finished, comma_radix)
                                  : equation_display(finished, family, comma_radix);
    const bool types_number = draft.typed && !finished.empty() &&
                              (ascii::is_digit(finished.back()) || finished.back() == '.');
    body += draft.number ? draft.number->text(comma_radix) : types_number ? "_" : "■";
    const std::string right = as_written(draft.right(), comma_radix);
    return {.body = body + right, .fit = Content::Fit::to_end, .after_cursor = cell_count(right)};
}

std::string with_one_minus(std::string text) {
    for (std::size_t at = 0; (at = text.find(raised_minus, at)) != std::string::npos;) {
        text.replace(at, raised_minus.size(), "-");
    }
    return text;
}

}  // namespace hp32
