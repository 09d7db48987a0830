#include "emulator/calculator/script/equation_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/script/ambiguity.h"
#include "emulator/calculator/script/chunks.h"
#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/escapes.h"
#include "emulator/text/look_alikes.h"
#include "emulator/text/text.h"

namespace hp32 {
namespace {

std::optional<std::size_t> fault_in(std::string_view equation, const Model& model) {
    return equation.size() > max_equation_bytes ? std::nullopt
                                                : parse_equation(equation, model.family).fault;
}

/// A space may stand before a function's bracket, as in `sin (x)`.
std::string own_text(std::string_view plain, const Model& model) {
    std::string text{trimmed(printable(plain))};
    std::string own = normalize_equation(text, model.family);
    if (!fault_in(own, model)) return own;
    for (std::size_t at = 0; (at = text.find(" (", at)) != std::string::npos;) text.erase(at, 1);
    const std::string tight = normalize_equation(text, model.family);
    return fault_in(tight, model) ? own : tight;
}

Word equation_word(Word::Kind kind, std::string_view plain, const State& state) {
    Word word{.kind = kind, .equation = own_text(plain, state.model())};
    if (!fault_in(word.equation, state.model())) word.refusal = ambiguity_in(word.equation, state);
    return word;
}

/// Words with no arithmetic in them, in a program, are for flag 10 to show.
bool is_plainly_message(std::string_view equation, const State& state) {
    return state.workspace == Workspace::program && equation.find(" ENTER") == equation.npos &&
           std::ranges::none_of(tokenize(equation), [](const Token& token) {
               return token.opens_bracket() ||
                      (token.kind == Token::Kind::operation && token.text != "!");
           });
}

bool draft_ends_in_operand(const State& state) {
    return state.draft && !state.draft->left().empty() &&
           tokenize(state.draft->left(), state.model().family).back().ends_operand();
}

bool draft_ends_in_operator(const State& state) {
    return state.draft && !state.draft->left().empty() && !state.draft->left().ends_with(' ') &&
           !draft_ends_in_operand(state);
}

/// A letter is a variable, unless it is a key: a statistic, x for × after an operand, C where no
/// operand is wanted, or E in a number. Nothing if that depends on what comes next.
std::optional<bool> is_variable_letter(const Chunk& letter, const Chunk& next, const State& state) {
    if (letter.text.size() != 1 || !ascii::is_letter(letter.text[0])) return false;
    if (letter.text == "x") return !draft_ends_in_operand(state);
    if (is_spelt(letter.text, "C")) return draft_ends_in_operator(state);
    if (letter.text != "E") return letter.text.find_first_of("nrmb") != 0;
    if (state.draft && state.draft->number) return false;
    if (next.is_open && next.text.size() < 3) return std::nullopt;
    const bool is_exponent = next.text.find_first_of("0123456789[") == 0 ||
                             next.text.starts_with("+/-") ||
                             (next.text.starts_with('-') && next.text.size() > 1);
    return !is_exponent;
}

/// In `C = 2*PI*R`, `C * 2`, `sin (x)` and `x^2 - 2`, the second chunk shows that the first is no
/// key.
std::optional<bool> opens_text(const Chunk& first, std::string_view text, TextEnd end,
                               const Model& model) {
    const std::optional<Op> function = find_op(first.text);
    const bool is_letter = first.text.size() == 1 && ascii::is_letter(first.text[0]);
    const bool is_call = function && spec(*function).equation_name.ends_with('(');
    const bool is_term = function && is_formula(first.text, model);
    if (!is_letter && !is_call && !is_term) return false;
    const Chunk next = chunk_at(text, first.end, end);
    if (text.substr(0, next.end).find('\n') != std::string_view::npos) return false;
    if (next.is_open) return std::nullopt;
    if (next.text.starts_with('=')) return is_letter || is_term;
    if (next.text.starts_with('(')) return is_call && next.text.size() > 1;
    return (is_term || is_spelt(first.text, "C")) && next.text.size() == 1 &&
           next.text.find_first_of("+-*/^") == 0;
}

std::string without_doubled_quotes(std::string_view text) {
    std::string single;
    for (std::size_t at = 0; at < text.size(); at += text.substr(at).starts_with("\"\"") ? 2 : 1) {
        single += text[at];
    }
    return single;
}

}  // namespace

bool is_typing_text(const State& state) {
    return state.draft && state.draft->typed && !state.has_overlay();
}

bool is_formula(std::string_view text, const Model& model) {
    const Formula formula = parse_equation(own_text(text, model), model.family);
    return !formula.fault && !formula.value.variables.empty();
}

std::optional<bool> starts_plain_text(std::string_view text, TextEnd end, const State& state) {
    const Chunk chunk = chunk_at(text, 0, end);
    if (chunk.is_open) return std::nullopt;
    const std::optional<bool> is_variable =
        is_variable_letter(chunk, chunk_at(text, chunk.end, end), state);
    if (is_variable != false) return is_variable;
    const std::string plain = with_plain_signs(chunk.text);
    if (plain.find_first_not_of("0123456789.+-*/") == std::string::npos) return false;
    if (meaning_of_word(plain, state).is_unknown()) return true;
    if (state.draft && !state.draft->text.empty()) return false;
    return opens_text(chunk, text, end, state.model());
}

std::optional<Word> read_plain_text(std::string_view text, TextEnd end, const State& state) {
    const Chunk chunk = chunk_at(text, 0, end);
    const std::size_t row_end = text.substr(0, chunk.end).find('\n');
    const bool ends_row = row_end != std::string_view::npos;
    if (chunk.is_open && !ends_row) return std::nullopt;
    const bool is_enter = is_typing_text(state) && is_spelt(chunk.text, "ENTER") &&
                          !fault_in(own_text(state.draft->text, state.model()), state.model());
    if (!ends_row && !is_enter) {
        return Word{.kind = Word::Kind::text,
                    .equation = std::string{text.substr(0, chunk.end)},
                    .length = chunk.end};
    }
    Word word = end_of_plain_text(state);
    word.length = ends_row ? row_end : chunk.end;
    return word;
}

Word end_of_plain_text(const State& state) {
    Word word = equation_word(Word::Kind::text_end, state.draft->text, state);
    const std::string& own = word.equation;
    const std::optional<std::size_t> fault =
        own.empty() ? std::nullopt : fault_in(own, state.model());
    if (fault && !is_plainly_message(own, state)) {
        word.refusal = {
            .reason = fmt::format("this equation goes wrong at the mark: {}▶{}",
                                  own.substr(0, *fault), own.substr(std::min(*fault, own.size()))),
            .interpretations = {{"keep it as it is", own}}};
    }
    return word;
}

std::optional<Refusal> ambiguity_in_draft(const State& state) {
    if (!state.draft || !state.draft->typed) return std::nullopt;
    return equation_word(Word::Kind::text_end, state.draft->text, state).refusal;
}

std::optional<Word> read_bracketed_equation(std::string_view text, TextEnd end,
                                            const State& state) {
    const bool is_exact = text.substr(3).starts_with('"');
    const std::size_t first = is_exact ? 4 : 3;
    const std::string_view closing = is_exact ? "\"]" : "]";
    const std::size_t close = text.find(closing, first);
    const std::size_t row_end = text.substr(0, close).find('\n');
    if (row_end == text.npos && close == text.npos && end == TextEnd::open) return std::nullopt;
    if (row_end != text.npos || close == text.npos) {
        return Word{.refusal = Refusal{fmt::format("the closing {} is missing", closing)},
                    .length = std::min(row_end, text.size())};
    }
    const std::string_view inside = text.substr(first, close - first);
    Word word = !state.model().has_equations() ? lacked_by(state.model(), "equations")
                : is_exact                     ? Word{.kind = Word::Kind::equation,
                                                      .equation = unescape(without_doubled_quotes(inside))}
                                               : equation_word(Word::Kind::equation, inside, state);
    word.length = close + closing.size();
    return word;
}

void store_equation(Calculator& calculator, const std::string& equation) {
    if (calculator.state().draft) {
        State state = calculator.state();
        state.draft = EquationDraft{.replaces = state.draft->replaces};
        if (equation.empty()) state.draft.reset();
        calculator = Calculator{std::move(state)};
        if (equation.empty()) return;
    }
    calculator.type_exact_equation(equation);
    if (calculator.state().draft && calculator.error() == Status::ok) {
        calculator.perform(op("ENTER"));
    }
}

}  // namespace hp32
