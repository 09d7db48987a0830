#include "emulator/listing/syntax/cell.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// The cell whose instruction is `phrase`, the first `length` bytes of `text`.
Cell line_cell(std::string_view text, std::size_t length, Phrase&& phrase) {
    Cell cell{.kind = CellKind::line, .text = text, .code = text.substr(0, length)};
    const Comment comment = read_comment(text.substr(length), cell.code, phrase.line);
    cell.gap = comment.gap;
    cell.likeness = comment.likeness;
    cell.comment = comment.text;
    cell.phrases.push_back(std::move(phrase));
    return cell;
}

std::optional<Cell> cut_at(std::string_view text, std::size_t length) {
    // `B:` heads a routine, and is not the statistic b.
    if (length > 1 && text[length - 1] == ':' && (length > 2 || !ascii::is_letter(text[0]))) {
        --length;
    }
    std::optional<Phrase> phrase = read_phrase(text.substr(0, length));
    if (!phrase) return std::nullopt;
    return line_cell(text, length, std::move(*phrase));
}

bool is_valid(const Line& equation) {
    return !parse_equation(equation.equation, Family::hp33s).fault;
}

/// Wide gaps inside an `EQN:` line end it only if it is no valid equation with them. In a message,
/// what follows one may be the rest of the message.
std::optional<Cell> read_marked_equation(std::string_view text) {
    std::string_view body = text;
    if (!take_equation_mark(body)) return std::nullopt;
    body = trim_start(body);
    const std::size_t start = text.size() - body.size();
    const std::string_view whole = trim_end(text.substr(0, find_semicolon(text)));
    std::optional<Cell> cell = cut_at(text, whole.size());
    if (cell && (whole.ends_with('"') || is_valid(cell->line()))) return cell;
    cell = cut_at(text, start + first_field(before_marker(body)).size());
    if (!cell) return Cell{.kind = CellKind::garbled, .text = text, .code = whole};
    const bool may_go_on = cell->gap != Gap::no_comment && !cell->code.ends_with('"') &&
                           text[cell->code.size()] == ' ' && !is_valid(cell->line()) &&
                           !has_small_letter(cell->comment) &&
                           find_semicolon(text) > text.size() - cell->comment.size();
    if (may_go_on) cell->likeness = Likeness::continuation;
    return cell;
}

/// Finds the end of an instruction that has other words after it. If there are two ways to cut, as
/// in `RCL x F keep it`, the comment counts as a continuation.
std::optional<Cell> cut_at_word(std::string_view text, std::string_view code) {
    std::optional<Cell> found;
    std::string_view rest = code;
    for (int count = 1; count <= most_phrase_words && !take_word(rest).empty(); ++count) {
        const std::size_t length = code.size() - rest.size();
        if (found && found->gap != Gap::space) break;
        if (!may_start_phrase(text.substr(0, length))) break;
        std::optional<Cell> longer = cut_at(text, length);
        if (!longer) continue;
        // The x of `x <> y swap them` is no multiplication.
        const bool is_clear =
            !found || longer->gap != Gap::space || (found->code.size() == 1 && count > 2);
        const bool spans_gap =
            longer->gap == Gap::space && first_field(longer->code).size() < longer->code.size();
        if (!is_clear || spans_gap) longer->likeness = Likeness::continuation;
        found = std::move(longer);
    }
    return found;
}

/// `10 x`, `+ -`, `SIN H` or `RCL X N`: without its last letter it is a line too.
bool is_split_name(const Cell& cell) {
    const std::string_view code = cell.code;
    if (code.size() < 3 || code[code.size() - 2] != ' ') return false;
    if (takes_operand(cell.line().op)) return contains(code, " X ");
    const std::optional<Phrase> start = read_phrase(code.substr(0, code.size() - 2));
    return start && !is_lone_capital(*start) && !is_equation(start->line);
}

/// In `4 - 2*pi*r` only the first sign has spaces, and the letters are not the calculator's.
bool may_be_dashed_comment(const Cell& cell) {
    const std::string_view comment = first_field(cell.comment);
    return cell.text.substr(cell.code.size()).starts_with(" - ") && has_small_letter(comment) &&
           !has_capital(comment) && !contains(comment, " ") &&
           comment.find_first_of("+-*/") != std::string_view::npos;
}

std::optional<Cell> read_one_line(std::string_view text) {
    if (auto equation = read_marked_equation(text)) return equation;
    const std::string_view code = before_marker(text);
    const std::string_view field = first_field(code);
    std::string_view rest = field;
    const bool may_be_phrase = count_words(field) < 3 || may_start_phrase(take_word(rest));
    if (std::optional<Cell> cell = may_be_phrase ? cut_at(text, field.size()) : std::nullopt) {
        cell->may_end_sooner = is_split_name(*cell);
        // `x  <>  y` is one instruction, spread out, but `/  C` is not /c.
        const bool is_spread =
            field.size() == 1 && field != "/" && cell->likeness == Likeness::remark;
        std::optional<Cell> whole = is_spread ? cut_at(text, code.size()) : std::nullopt;
        return whole ? whole : cell;
    }
    std::optional<Cell> cell = may_be_phrase ? cut_at_word(text, code) : std::nullopt;
    // `- (A-B)` is a line and its comment, and `A - B` an equation.
    if (cell && cell->comment.starts_with('(')) return cell;
    std::optional<Phrase> equation = read_bare_equation(field);
    if (!equation) return cell;
    if (cell && may_be_dashed_comment(*cell)) {
        cell->likeness = Likeness::continuation;
        return cell;
    }
    Cell whole = line_cell(text, field.size(), std::move(*equation));
    whole.may_end_sooner = cell.has_value();
    return whole;
}

/// `π×R^2` of `π×R^2 Finds the area.` No equation or message has such a word.
std::string_view before_sentence(std::string_view text) {
    for (auto at = text.find(' '); at != std::string_view::npos; at = text.find(' ', at + 1)) {
        if (is_capitalised(text.substr(at + 1))) return text.substr(0, at);
    }
    return text;
}

std::optional<Cell> read_described_equation(std::string_view text) {
    const std::string_view code = before_sentence(first_field(text));
    std::optional<Phrase> equation =
        code.size() < text.size() ? read_bare_equation(code) : std::nullopt;
    if (!equation) return std::nullopt;
    return line_cell(text, code.size(), std::move(*equation));
}

/// `Enter the rate` and `Input a number.` start like instructions.
bool reads_as_sentence(const Cell& cell) {
    if (!is_capitalised(cell.code) || cell.gap != Gap::space || cell.label() != no_label) {
        return false;
    }
    std::string_view rest = cell.comment;
    return is_one_of(take_word(rest), {"THE", "YOUR", "RIGHTS", "TO"}) ||
           ends_as_sentence(cell.text);
}

/// `2019-12-25`, `02-5` or `3/8`, which are seldom meant as equations.
bool has_only_figures(std::string_view text) {
    return text.find_first_not_of("0123456789-/x ") == std::string_view::npos;
}

/// The signs of `LBL A / 2 / RTN` may only part the lines, which that of `2 / RTN` does not.
bool has_signs_between(std::span<const Phrase> phrases) {
    const std::string_view sign = phrases[1].written;
    for (std::size_t at = 3; at < phrases.size(); at += 2) {
        if (phrases[at].written != sign) return false;
    }
    return (sign == "/" || sign == "-") && phrases.size() % 2 == 1 &&
           (phrases.size() > 3 || is_label(phrases[0].line));
}

/// True if a row of instructions, whose first is the line `single`, may mean something else.
bool has_other_reading(const Cell& several, const Cell& single) {
    const std::vector<Phrase>& phrases = several.phrases;
    // `- 1` is a number, `* RCL A` an item of a list, and `RCL B - 3` a difference.
    const bool has_sign = several.text.starts_with("* ") || phrases[0].line.op == op("-");
    const bool is_infix = (is_number(phrases.back().line) || phrases.back().line.op == op("RCL")) &&
                          spec(phrases[phrases.size() - 2].line.op).action.arity == 2;
    // `Enter n`, and `STO A (VIEW A)`.
    const bool is_remark = (is_capitalised(several.text) && several.label() == no_label) ||
                           (single.comment.starts_with('(') && !several.text.starts_with('('));
    return has_sign || is_infix || has_signs_between(phrases) || is_remark ||
           single.is_bare_equation() || std::ranges::all_of(phrases, is_number, &Phrase::line) ||
           may_be_inverse(several.code) || is_repeat_count(single.comment, phrases[0].line);
}

/// Makes a row of instructions one line, which the rest may go on with.
Cell in_doubt(Cell cell) {
    cell.kind = CellKind::line;
    cell.phrases.resize(1);
    cell.code = cell.phrases[0].written;
    cell.comment = trim_start(cell.text.substr(cell.code.size()));
    cell.gap = Gap::space;
    cell.likeness = Likeness::continuation;
    return cell;
}

std::optional<Cell> read_several_lines(std::string_view text, const std::optional<Cell>& single) {
    std::string_view rest = text;
    Cell cell{.kind = CellKind::several_lines,
              .phrases = take_punctuated(rest),
              .text = text,
              .code = text};
    if (!cell.phrases.empty()) return rest.empty() ? std::move(cell) : in_doubt(std::move(cell));
    if (!single || ((single->gap == Gap::no_comment || single->gap == Gap::marker) &&
                    !single->is_bare_equation())) {
        return std::nullopt;
    }
    cell.code = before_marker(text);
    cell.phrases = read_spaced(cell.code);
    if (cell.phrases.size() < 2) return std::nullopt;
    if (has_other_reading(cell, *single)) return in_doubt(std::move(cell));
    cell.may_end_sooner = true;
    cell.comment = marked_comment(text.substr(cell.code.size())).value_or("");
    cell.gap = cell.comment.empty() ? Gap::no_comment : Gap::marker;
    return cell;
}

/// `7.5 bytes` is a claim and `RTN 7.5 bytes` a line with one. `N  4643, 27` may be either.
std::optional<Cell> read_as_claim(std::string_view text, const std::optional<Cell>& single) {
    if ((single && single->gap != Gap::space && single->gap != Gap::wide) || !is_bare_claim(text)) {
        return {};
    }
    Cell cell{.kind = CellKind::claim, .text = text, .code = text};
    if (!single) return cell;
    const Op name = single->line().op;
    if (single->gap == Gap::space && (name == op("number") || name == op("LN"))) return cell;
    if (single->code.size() == 1 && ascii::is_upper(text[0])) {
        cell.phrases = single->phrases;
        return cell;
    }
    cell = *single;
    cell.likeness = Likeness::remark;
    return cell;
}

bool has_long_word(std::string_view text) {
    int letters = 0;
    return std::ranges::any_of(
        text, [&](char c) { return (letters = ascii::is_letter(c) ? letters + 1 : 0) > 2; });
}

CellKind kind_of_other_text(std::string_view code) {
    if (is_foreign_phrase(code)) return CellKind::foreign;
    if (resembles_phrase(code)) return CellKind::garbled;
    // Copying makes `x?0?` of x≠0? and `R?` of R↓.
    if (code.empty() || (ends_as_sentence(code) && has_long_word(code))) return CellKind::prose;
    // Prose starts with a capital or is long. `FROB A now` and `take the root` may be lines.
    std::string_view rest = code.substr(0, longest_phrase);
    const std::size_t words = count_words(rest);
    const std::string_view first = take_word(rest);
    const bool is_capitals = first.size() > 2 && ascii::is_upper(first[0]) &&
                             !first.ends_with(':') && !has_small_letter(first);
    constexpr std::size_t most_words = 5;
    const bool is_letter = first.size() == 1 && first != "A" && first != "I";
    const bool is_odd = is_capitals || is_letter || ascii::is_lower(first[0]);
    return words <= (is_odd ? most_words : 2) ? CellKind::fragment : CellKind::prose;
}

}  // namespace

bool Cell::is_bare_equation() const {
    return kind == CellKind::line && is_equation(line()) &&
           phrases[0].written.data() == text.data();
}

Label Cell::label() const { return has_lines() ? label_defined(line()) : no_label; }

Cell read_cell(std::string_view text, bool is_numbered) {
    text = trimmed(text);
    if (text.empty()) return {.text = text};
    if (const auto comment = marked_comment(text)) {
        return {.kind = CellKind::comment, .text = text, .comment = *comment};
    }
    if (is_furniture(text)) return {.kind = CellKind::furniture, .text = text, .code = text};
    std::optional<Cell> single = read_one_line(text);
    if (is_numbered && !single) single = read_described_equation(text);
    if (is_numbered && single) return std::move(*single);
    if (std::optional<Cell> claim = is_numbered ? std::nullopt : read_as_claim(text, single)) {
        return std::move(*claim);
    }
    if (std::optional<Cell> several =
            is_numbered ? std::nullopt : read_several_lines(text, single)) {
        return std::move(*several);
    }
    if (single && reads_as_sentence(*single)) single->kind = CellKind::prose;
    if (single && single->is_bare_equation() && has_only_figures(single->code)) {
        return {.kind = CellKind::garbled, .text = text, .code = single->code};
    }
    if (single) return std::move(*single);
    const std::string_view code = first_field(before_marker(text));
    return {.kind = kind_of_other_text(code), .text = text, .code = code};
}

bool is_slight(const Cell& cell) {
    if (cell.gap != Gap::space || cell.label() != no_label) return false;
    const bool is_sign = text_width(cell.code) == 1 || has_only_signs(cell.code);
    const bool is_word = cell.code.size() > 1 && std::ranges::all_of(cell.code, ascii::is_lower);
    return is_number(cell.line()) || is_sign || is_word || is_capitalised(cell.code) ||
           ends_as_sentence(cell.text);
}

bool may_end_equation(const Cell& above, const Cell& cell) {
    return above.has_lines() && is_equation(above.phrases.back().line) &&
           !has_lower_case_word(cell.code);
}

std::optional<Cell> read_message(const Cell& cell, bool is_numbered) {
    std::string_view text = first_field(before_marker(cell.text));
    if (is_numbered) text = before_sentence(text);
    if (cell.is_firm() || cell.kind == CellKind::foreign || text.empty() || has_bad_byte(text) ||
        has_small_letter(text) || !has_capital(text)) {
        return std::nullopt;
    }
    // `INPUT A VALUE` may be a line with a comment, and `SQTR` or `STO 5` a slip.
    std::string_view rest = text;
    const std::string_view word = take_word(rest);
    const std::optional<Op> name = find_op(word);
    const bool has_operand = cell.has_lines() && takes_operand(cell.line().op);
    const bool is_slip =
        (name && word.size() > 1 && rest.size() <= 3) || (rest.empty() && suggest_name(word));
    if (has_operand || is_slip || is_spelt(text, "CLSTK")) return std::nullopt;
    std::optional<std::string> message = read_equation(text);
    if (!message) return std::nullopt;
    Phrase phrase{{.op = op("equation"), .equation = std::move(*message)},
                  fmt::format("read {} as a message, since flag 10 is set", excerpt(text))};
    return line_cell(cell.text, text.size(), std::move(phrase));
}

}  // namespace hp32
