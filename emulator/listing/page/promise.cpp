#include "emulator/listing/page/promise.h"

#include <fmt/format.h>
#include <algorithm>
#include <utility>

#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

Verdict refused(std::string message) { return {Severity::error, std::move(message)}; }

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
        const bool may_be_prefix = cell.code == "*" || cell.phrases[0].line.op == op("number");
        return cell.gap == Gap::wide && is_code && may_be_prefix;
    }
    if (cell.gap == Gap::space) {
        return cell.likeness > Likeness::remark || (is_slight(cell) && !habits.has_close_comments);
    }
    if (cell.likeness == Likeness::echo) {
        return !habits.has_key_column && !(habits.has_remarks && is_value(cell.phrases[0]));
    }
    return is_code || (cell.likeness > Likeness::remark && !habits.has_remarks);
}

Verdict refuse_comment(const PageCell& cell) {
    if (has_bad_byte(first_field(cell.text)))
        return refused(explain_phrase(first_field(cell.text)));
    if (cell.likeness == Likeness::paragraph) {
        return refused(
            excerpt(cell.text) +
            " runs instructions and unmarked comments together, with no line numbers to part "
            "them; put each instruction on its own row");
    }
    if (cell.gap == Gap::wide && cell.likeness != Likeness::continuation) {
        return refused(excerpt(cell.comment) +
                       " could be a comment or more of the program; put `;` before it, or put each "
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

}  // namespace

Verdict judge_line(const PageCell& cell, const Habits& habits) {
    if (!cell.has_lines()) return refused(explain_phrase(cell.code));
    const bool has_word = cell.kind == CellKind::several_lines && !habits.is_lower_case &&
                          has_lower_case_word(cell.code);
    if (cell.may_hide_comment && (habits.has_a_close_comment || has_word)) {
        return refused(excerpt(cell.code) +
                       " could end in a comment; put `;` before a comment, `EQN:` before "
                       "an equation, and each instruction on its own row");
    }
    if (has_doubtful_comment(cell, habits)) return refuse_comment(cell);
    if (cell.phrases.size() > 1) {
        return {Severity::note,
                fmt::format("read {} as {} lines", excerpt(cell.code), cell.phrases.size())};
    }
    const bool is_plain = cell.likeness == Likeness::echo ? cell.number || habits.has_key_column
                                                          : cell.likeness <= Likeness::remark;
    return is_plain && cell.gap != Gap::space ? Verdict{} : taken_as_comment(cell.comment);
}

Verdict judge_wrapped(const PageCell& cell, bool is_numbered) {
    if (!cell.is_firm() || cell.is_bare_equation()) return {};
    if (is_numbered || is_value(cell.phrases[0])) {
        return {Severity::warning, "took " + excerpt(cell.text) + " as a comment, by its column"};
    }
    return refused(excerpt(cell.text) +
                   " could be a comment or more of the program; put `;` before it, or line it up "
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
    const bool is_prose =
        cell.kind == CellKind::prose && (cell.phrases.empty() || !habits.has_close_comments);
    const bool is_remark = is_numbered ? !is_part
                                       : !setting.shows_messages && is_plain_sentence(cell.text) &&
                                             (is_prose || is_caption(page, at));
    if (is_remark) return taken_as_comment(cell.text);
    if (cell.phrases.empty() && cell.kind != CellKind::prose)
        return refused(explain_phrase(cell.code));
    if (is_numbered)
        return refused(excerpt(cell.code) + " follows this line but has no line number");
    return refused(excerpt(cell.text) +
                   " could be a line or a remark; put `;` before a remark, and `EQN:` before an "
                   "equation");
}

Verdict judge_number(const Grouping& page, std::size_t at, Target target) {
    const auto text_at = [&](std::size_t index) {
        return index < page.cells.size() ? page.cells[index].code : std::string_view{};
    };
    const PageCell& cell = page.cells[at];
    if (page.declaration != nullptr) return {};
    if (!cell.number && cell.label() != no_label && text_at(at - 1) == "1" &&
        text_at(at + 1) == "2" && text_at(at + 3) == "3") {
        return refused(
            "the rows `1`, `2` and `3` may be line numbers; put each beside its instruction");
    }
    const bool is_voyager_style =
        cell.number && cell.number->closing == '-' && target != Target::hp32;
    const auto is_digit = [](std::string_view text) {
        return text.size() == 1 && ascii::is_digit(text[0]);
    };
    if ((target == Target::other || is_voyager_style) && is_digit(cell.code) &&
        is_digit(text_at(at + 1))) {
        return refused(
            "on some calculators, digits on two lines make one number; write it on one line, or "
            "add a row `; model: 32sii` if they are two numbers");
    }
    return {};
}

void NumberCheck::start(const Block& block, const PageCell& top) {
    is_orphan_ = block.kind == BlockKind::orphan;
    if (is_orphan_) {
        reading_.counter.move_to(top.number->label, std::max(top.number->count, 1U) - 1);
    }
    if (is_orphan_ || (block.kind == BlockKind::routine && !top.number)) latest_number_.reset();
}

/// Numbers with no letter may count on through a label, or start again at it.
void NumberCheck::check(const PageCell& cell) {
    const std::optional<LatestNumber> before = latest_number_;
    if (latest_number_) latest_number_->next += cell.phrases.empty() ? 1 : cell.phrases.size();
    if (!cell.number) return before ? check_unnumbered(cell, *before) : void();
    const LineNumber& number = *cell.number;
    const std::string_view text = trim_end(cell.whole.substr(0, number.length));
    latest_number_ = {text, number.label, number.count + std::size_t{1}};
    if (number.misspelt || cell.placing == Placing::fused) {
        reading_.report(
            Severity::note, cell.row->number,
            fmt::format("read {} as the line number {}", excerpt(text), reading_.counter.name()));
    }
    const Label label = cell.label();
    const bool follows =
        before ? before->label == number.label && before->next == number.count
               : number.count == reading_.counter.count() && !std::exchange(is_orphan_, false) &&
                     (!number.is_lettered() || number.label == reading_.counter.label());
    if (renumber_ ||
        (label == no_label && follows && (number.count > 1 || !number.is_lettered()))) {
        return;
    }
    if (!number.is_lettered() && (number.count <= 1 ? is_any_label(cell) || !before : follows)) {
        return;
    }
    if (number.is_lettered() && number.count == 1) {
        if (label != number.label) {
            report_numbering(cell,
                             fmt::format("{} should be LBL {}", text, label_name(number.label)));
        }
        reading_.counter.move_to(number.label, 1);
    } else if (label != no_label && number.is_lettered()) {
        report_numbering(cell,
                         fmt::format("{} is a LBL, which must be line 01 of its own letter", text));
    } else {
        report_numbering(
            cell, before ? fmt::format("gap in the numbering: {} follows {}", text, before->text)
                         : fmt::format("gap in the numbering: no line comes before {}", text));
    }
}

/// Below `1.LBL A`, `2.5` may be line 2 with a 5, and `2` a line whose symbol was lost.
void NumberCheck::check_unnumbered(const PageCell& cell, const LatestNumber& before) {
    if (before.label != no_label || !cell.text.starts_with(std::to_string(before.next))) return;
    reading_.report(Severity::error, cell.row->number,
                    excerpt(cell.code) +
                        " could start with a line number; put its line number and a space before "
                        "each instruction");
}

void NumberCheck::report_numbering(const PageCell& cell, std::string message) {
    if (cell.number->is_lettered() && cell.label() == no_label) {
        reading_.counter.move_to(cell.number->label, cell.number->count);
    }
    reading_.report(Severity::error, cell.row->number, std::move(message));
    reading_.diagnostics.back().kind = DiagnosticKind::numbering;
    reading_.diagnostics.back().remedy = Remedy::renumber;
}

}  // namespace hp32
