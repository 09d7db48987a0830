#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "emulator/instructions/table.h"
#include "emulator/listing/page/account.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

Verdict refused(std::string message) { return {Severity::error, std::move(message)}; }

Verdict refused(std::string_view text, std::string_view doubt) {
    return refused(fmt::format("{} {}", excerpt(text), doubt));
}

Verdict taken_as_comment(std::string_view text) {
    return {Severity::note, "took " + excerpt(text) + " as a comment"};
}

/// Whether what follows an instruction may be program. A line number shows that its row has one
/// line.
bool has_doubtful_comment(const PageCell& cell, const Habits& habits) {
    if (cell.likeness == Likeness::continuation) return true;
    const bool is_code = cell.likeness == Likeness::code ||
                         (cell.likeness == Likeness::lower_case_code && habits.is_lower_case);
    if (cell.number) {
        // A key code or a branch's star may stand before the instruction: `A004 *  +`.
        const bool may_be_prefix = cell.code == "*" || is_number(cell.line());
        return cell.gap == Gap::wide && is_code && may_be_prefix;
    }
    // `*  MAIN LOOP  *` is a banner.
    if ((cell.code == "*" || cell.code == "-") && cell.gap == Gap::wide &&
        cell.likeness == Likeness::remark && cell.text.ends_with(cell.code)) {
        return true;
    }
    if (cell.gap == Gap::space) {
        // A long sentence after `-` or `2` is more likely an item of a list.
        constexpr std::size_t long_sentence = 10;
        const bool is_usual = habits.has_close_comments && count_words(cell.text) < long_sentence;
        return cell.likeness > Likeness::remark || (is_slight(cell) && !is_usual);
    }
    if (cell.likeness == Likeness::echo) {
        return !habits.has_key_column && !(habits.has_remarks && pictures_a_value(cell.phrases[0]));
    }
    return is_code || (cell.likeness > Likeness::remark && !habits.has_remarks);
}

Verdict refuse_comment(const PageCell& cell) {
    const std::string_view field = first_field(cell.text);
    if (has_bad_byte(field)) return refused(explain_phrase(field));
    if (cell.likeness == Likeness::paragraph) {
        return refused(
            cell.text,
            "runs instructions and unmarked comments together, with no line numbers to part "
            "them; put each instruction on its own row");
    }
    if (cell.gap == Gap::wide && cell.likeness != Likeness::continuation) {
        return refused(cell.comment,
                       "could be a comment or more of the program; put `;` before it, or put each "
                       "instruction on its own row");
    }
    return refused(fmt::format(
        "{} could be {} and a comment, or something else; put `;` before a comment, `EQN:` before "
        "an equation, and each instruction on its own row",
        excerpt(cell.text), excerpt(cell.code)));
}

/// `Main loop`, which touches no line.
bool is_caption(const Grouping& page, std::size_t at) {
    const PageCell& cell = page.cells[at];
    const PageCell& below = page.cells[at + 1];
    return cell.kind == CellKind::fragment && is_capitalised(cell.text) &&
           (cell.before != Break::none || page.cells[at - 1].role != Role::line) &&
           (below.before != Break::none || below.role != Role::line);
}

/// `+3×X` right under `X^2+1`: a long equation may have been wrapped.
bool may_go_on_with_equation(const Cell& above, const PageCell& cell) {
    const bool starts_with_sign = cell.is_bare_equation() && contains("+-", cell.text.substr(0, 1));
    return may_end_equation(above, cell) && (cell.role == Role::aside || starts_with_sign);
}

/// True if it has a blank row below it, and above it either a numbered line or a blank row that is
/// not one of a double-spaced listing.
bool is_set_off(const Grouping& page, std::size_t at) {
    const PageCell& above = page.cells[at - 1];
    const bool has_blank_above = page.cells[at].before == Break::blank &&
                                 above.before == Break::none && above.label() == no_label;
    return (above.number || has_blank_above) &&
           (at + 1 == page.cells.size() || page.cells[at + 1].before != Break::none);
}

/// A whole number that is set off, or that touches a running head.
bool may_be_page_number(const Grouping& page, std::size_t at) {
    const auto is_head = [&](std::size_t other) {
        const PageCell& cell = page.cells[other];
        return cell.role == Role::aside && cell.kind == CellKind::prose &&
               is_capitalised(cell.text) && !ends_as_sentence(cell.text) &&
               page.cells[std::max(at, other)].before == Break::none;
    };
    return std::ranges::all_of(page.cells[at].text, ascii::is_digit) &&
           (is_set_off(page, at) || is_head(at - 1) ||
            (at + 1 < page.cells.size() && is_head(at + 1)));
}

/// `1`, `LBL A`, `2`, `x²`, `3`: each line number has a row of its own.
bool has_numbers_between(const Grouping& page, std::size_t at) {
    const auto is = [&](std::size_t index, std::string_view text) {
        return index < page.cells.size() && page.cells[index].code == text;
    };
    return !page.cells[at].number && page.cells[at].label() != no_label && is(at - 1, "1") &&
           is(at + 1, "2") && is(at + 3, "3");
}

/// An HP-15C takes each digit of a number in a line of its own.
bool may_be_first_digit(const Grouping& page, std::size_t at, Target target) {
    const auto is_digit = [](const Cell& cell) {
        return cell.code.size() == 1 && ascii::is_digit(cell.code[0]);
    };
    const PageCell& cell = page.cells[at];
    const bool is_voyager_style =
        cell.number && cell.number->closing == '-' && target != Target::hp32;
    return (target == Target::other || is_voyager_style) && at + 1 < page.cells.size() &&
           is_digit(cell) && is_digit(page.cells[at + 1]);
}

constexpr std::string_view rest_of_equation =
    "could be the rest of the equation above; join it to that row, or put `EQN:` or `;` before it";

constexpr std::string_view line_or_remark =
    "could be a line or a remark; put `;` before a remark, and `EQN:` before an equation";

/// A formula or a heading in capitals with no `EQN:`, or an initial, that is indented far or set
/// off.
bool may_be_remark(const Grouping& page, std::size_t at) {
    const PageCell& cell = page.cells[at];
    const PageCell& above = page.cells[at - 1];
    const bool is_unmarked =
        cell.has_lines() && is_equation(cell.line()) && !is_spelt(cell.text.substr(0, 3), "EQN");
    const bool is_initial = cell.text.size() == 1 && contains("bmnr", cell.text);
    if (cell.role != Role::line || !(is_unmarked || is_initial) || above.label() != no_label) {
        return false;
    }
    return cell.column_of(cell.whole) > above.column_of(above.whole) + 4 ||
           (!above.number && is_set_off(page, at));
}

/// `and finally A04 RTN`: a routine's last line, after words in its row.
bool may_be_in_sentence(const Grouping& page, std::size_t at) {
    const PageCell& above = page.cells[at - 1];
    const bool is_last = at + 1 == page.cells.size() || page.cells[at + 1].role != Role::line ||
                         page.cells[at + 1].label() != no_label;
    return is_last && above.role == Role::aside && above.row == page.cells[at].row &&
           page.cells[at].placing == Placing::after_space;
}

/// What else than a line of its own the cell could be; empty if nothing.
std::string_view other_reading(const Grouping& page, std::size_t at, const Habits& habits) {
    const PageCell& cell = page.cells[at];
    if (cell.row->is_struck) return "is struck out or hidden; delete it, or make it plain text";
    if (at == 0 || cell.label() != no_label) return {};
    const PageCell& above = page.cells[at - 1];
    if (may_be_in_sentence(page, at)) {
        return "could be a line or part of a sentence; start a row with its line number, or put "
               "`;` before the sentence";
    }
    if (cell.number) return {};
    if (may_go_on_with_equation(above, cell)) return rest_of_equation;
    if (may_be_remark(page, at)) return line_or_remark;
    if (habits.has_times_sign && above.text == "x" && cell.text == "2") {
        return "could be a line or the raised 2 of x²; write x^2, or × for the x above";
    }
    // The lines above are run together, and their last comment may be wrapped.
    if (above.placing == Placing::after_space) {
        return "could be a line or the end of a comment; put its line number or `;` before it";
    }
    if (cell.row->is_quoted && !above.row->is_quoted &&
        (is_spelt(cell.code, "RAD") || is_spelt(cell.code, "DEG"))) {
        return "is quoted, or has `>` for its arrow; write `->` or nothing before it";
    }
    if (page.declaration != nullptr || !may_be_page_number(page, at)) return {};
    return "could be a line or a page number; delete it, or set it as the other lines are";
}

}  // namespace

Verdict judge_line(const PageCell& cell, const Habits& habits) {
    if (!cell.has_lines()) return refused(explain_phrase(cell.code));
    const bool has_word = cell.kind == CellKind::several_lines && !habits.is_lower_case &&
                          has_lower_case_word(cell.code);
    const bool may_be_two = habits.has_rows_of_several && cell.kind == CellKind::line &&
                            !cell.number && !cell.is_bare_equation();
    if (cell.may_end_sooner && (habits.has_a_close_comment || has_word || may_be_two)) {
        return refused(
            cell.code,
            "could be read in two ways; put each instruction on its own row with no spaces in its "
            "name, `;` before each comment, and `EQN:` before an equation");
    }
    if (has_doubtful_comment(cell, habits)) return refuse_comment(cell);
    if (cell.phrases.size() > 1) {
        return {Severity::note,
                fmt::format("read {} as {} lines", excerpt(cell.code), cell.phrases.size())};
    }
    const bool is_plain = cell.likeness == Likeness::echo ? cell.number || habits.has_key_column
                                                          : cell.likeness <= Likeness::remark;
    return is_plain ? Verdict{} : taken_as_comment(cell.comment);
}

Verdict judge_wrapped(const PageCell& cell, bool is_numbered) {
    if (!cell.is_firm() || cell.is_bare_equation()) return {};
    if (is_numbered || is_value(cell.phrases[0])) {
        return {Severity::warning, "took " + excerpt(cell.text) + " as a comment, by its column"};
    }
    return refused(cell.text,
                   "could be a comment or more of the program; put `;` before it, or line it up "
                   "with the other instructions");
}

Verdict judge_aside(const Grouping& page, std::size_t at, bool is_numbered, const Habits& habits,
                    const Setting& setting) {
    const PageCell& cell = page.cells[at];
    if (cell.kind == CellKind::comment ||
        (cell.kind == CellKind::claim && (cell.phrases.empty() || is_numbered))) {
        return {};
    }

    // A letter alone may be the operand of the line above.
    const bool is_part = (cell.is_firm() && !cell.is_bare_equation()) || cell.code.size() == 1;
    if (!is_part && may_go_on_with_equation(page.cells[at - 1], cell)) {
        return refused(cell.code, rest_of_equation);
    }
    const bool is_prose =
        cell.kind == CellKind::prose && (cell.phrases.empty() || !habits.has_close_comments);
    const bool is_remark = is_numbered ? !is_part
                                       : !setting.shows_messages && is_plain_sentence(cell.text) &&
                                             (is_prose || is_caption(page, at));
    if (is_remark) return taken_as_comment(cell.text);
    if (cell.phrases.empty() && cell.kind != CellKind::prose) {
        return refused(explain_phrase(cell.code));
    }
    if (is_numbered) return refused(cell.code, "follows this line but has no line number");
    return refused(cell.text, line_or_remark);
}

Verdict judge_place(const Grouping& page, std::size_t at, const Habits& habits) {
    const PageCell& cell = page.cells[at];
    if (const std::string_view doubt = other_reading(page, at, habits); !doubt.empty()) {
        return refused(cell.text, doubt);
    }
    if (cell.may_read_across) {
        return refused(
            "with no line numbers, these columns could be read downwards or across; "
            "put each instruction on its own row");
    }
    if (cell.columns > 0) {
        return {Severity::note,
                fmt::format("read these {} columns downwards, one after the other", cell.columns)};
    }
    if (page.declaration != nullptr) return {};
    if (has_numbers_between(page, at)) {
        return refused(
            "the rows `1`, `2` and `3` may be line numbers; put each beside its instruction");
    }
    if (!may_be_first_digit(page, at, habits.target)) return {};
    return refused(
        "on some calculators, digits on two lines make one number; write it on one line, or "
        "add a row `; model: 32sii` if they are two numbers");
}

std::string NumberCheck::check(const PageCell& cell, const LineCounter& counter) {
    const Label label = cell.label();
    if (!cell.number && label != no_label) latest_ = nullptr;
    const std::size_t count = latest_ != nullptr ? next_ : counter.count();
    next_ =
        (cell.number ? cell.number->count : count) + std::max<std::size_t>(cell.phrases.size(), 1);
    if (!cell.number) {
        // Below `1.LBL A`, `2.5` may be line 2 with a 5, and `2` a line whose symbol was lost.
        const bool may_be_number = latest_ != nullptr && !latest_->number->is_lettered() &&
                                   cell.text.starts_with(std::to_string(count));
        return may_be_number ? excerpt(cell.code) +
                                   " could start with a line number; put a number and a space "
                                   "before each instruction"
                             : "";
    }
    const PageCell* before = std::exchange(latest_, &cell);
    const LineNumber& number = *cell.number;
    const std::string_view text = cell.number_text();
    const Label letter = before != nullptr      ? before->number->label
                         : number.is_lettered() ? counter.label()
                                                : no_label;
    const bool follows =
        !std::exchange(is_broken_off_, false) && number.label == letter && number.count == count;
    if (!number.is_lettered()) {
        // Such numbers may count on through a label, or start again at it.
        if (follows || (number.count <= 1 && (is_any_label(cell) || before == nullptr))) return {};
    } else if (number.count == 1) {
        return label == number.label
                   ? ""
                   : fmt::format("{} should be LBL {}", text, label_name(number.label));
    } else if (label != no_label) {
        return fmt::format("{} is a LBL, which must be line 01 of its own letter", text);
    } else if (follows) {
        return {};
    }
    return before != nullptr
               ? fmt::format("gap in the numbering: {} follows {}", text, before->number_text())
               : fmt::format("gap in the numbering: no line comes before {}", text);
}

}  // namespace hp32
