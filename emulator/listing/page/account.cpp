#include "emulator/listing/page/account.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "emulator/instructions/table.h"
#include "emulator/listing/formats/clean.h"
#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// The letter of a `LBL B` amid other text that is not among `known`, and the text from there.
std::string_view find_unknown_label(std::string_view text, const LabelSet& known) {
    for (auto at = text.find("LBL "); at != std::string_view::npos;
         at = text.find("LBL ", at + 1)) {
        const std::string_view rest = text.substr(at + 4, 2);
        const bool is_letter = !rest.empty() && ascii::is_upper(rest[0]) &&
                               (rest.size() == 1 || !ascii::is_letter(rest[1]));
        if (is_letter && !known.test(letter_number(rest[0]))) return text.substr(at);
    }
    return {};
}

class Accountant {
  public:
    Accountant(const Grouping& page, const Choice& choice, bool renumber)
        : page_{page}, choice_{choice}, claims_{choice.claims}, renumber_{renumber} {
        if (const PageCell* row = page.declaration) {
            declare_model(reading_, declared_name(row->text).value_or(""), row->row->number);
        }
        habits_ = habits_of(page, choice, reading_.listing.model);
        if (habits_.family == Family::hp33s) reading_.listing.model = model_33s;
        reading_.counter = LineCounter{reading_.listing.model};
    }

    Reading account() && {
        std::size_t at = 0;
        const auto lines =
            static_cast<std::size_t>(std::ranges::count(page_.cells, Role::line, &PageCell::role));
        reading_.listing.lines.reserve(std::min(lines, max_listing_lines));
        reading_.fates.reserve(page_.cells.size() + 1);
        for (const Block* block : choice_.blocks) {
            add_margin(std::exchange(at, block->end), block->first);
            add_block(*block);
            if (reading_.is_full()) return too_many_lines();
        }
        add_margin(at, page_.cells.size());
        reading_.finish();
        for (const Skipped& skipped : choice_.skipped) report_skipped(skipped);
        report_unread_labels();
        reading_.diagnostics.insert(reading_.diagnostics.end(), choice_.findings.begin(),
                                    choice_.findings.end());
        reading_.versions = choice_.versions;
        report_on_model();
        if (choice_.blocks.empty() && !has_error(reading_.diagnostics)) {
            reading_.diagnostics.push_back(no_program_found());
        }
        return std::move(reading_);
    }

  private:
    void report(const PageCell& cell, Verdict verdict) {
        if (verdict.message.empty()) return;
        reading_.report(verdict.severity, cell.row->number, std::move(verdict.message));
    }

    void mark(const PageCell& cell, Fate fate, const std::string& cause = {}) {
        for (const SourceRow* row = cell.row; row <= cell.last_row; ++row) {
            reading_.fates.push_back({row->number, fate, "", cause});
        }
    }

    void add_comment_row(const PageCell& cell) {
        if (cell.before != Break::none) reading_.end_paragraph();
        if (&cell == page_.declaration) return;
        warn_of_bad_byte(cell, cell.text);
        if (cell.text.starts_with(';')) {
            return reading_.add_semicolon_row(cell.text, cell.row->number);
        }
        reading_.add_comment_row(cell.kind == CellKind::comment ? cell.comment : cell.text,
                                 cell.row->number);
    }

    void warn_of_bad_byte(const PageCell& cell, std::string_view comment) {
        if (!has_bad_byte(comment)) return;
        report(cell, {Severity::warning,
                      "the comment has a byte that is not UTF-8, which is kept as \uFFFD"});
    }

    void add_margin(std::size_t first, std::size_t end) {
        for (std::size_t at = first; at < end; ++at) {
            if (choice_.keeps_comment[at]) add_comment_row(page_.cells[at]);
        }
    }

    void add_block(const Block& block) {
        if (block.kind == BlockKind::doubtful || block.kind == BlockKind::headless) {
            return refuse_block(block);
        }

        if (block.kind == BlockKind::orphan) {
            const LineNumber& number = *page_.top_of(block).number;
            reading_.counter.move_to(number.label, std::max(number.count, 1U) - 1);
            numbers_.break_off();
        }
        has_reported_comment_ = false;
        const std::size_t first_line = reading_.listing.lines.size();
        for (std::size_t at = block.first; at < block.end && !reading_.is_full(); ++at) {
            const PageCell& cell = page_.cells[at];
            switch (cell.role) {
                case Role::line: add_line(at); break;
                case Role::wrapped_comment: add_wrapped_comment(cell); break;
                case Role::listed_equation: add_listed_equation(at); break;
                default: add_aside(at, block);
            }
        }
        for (; !claims_.empty() && claims_[0].block == &block; claims_ = claims_.subspan(1)) {
            mark(*claims_[0].cell, Fate::claim);
            if (first_line == reading_.listing.lines.size()) continue;
            reading_.listing.lines[first_line].heading.push_back(claim_text(claims_[0].claim));
        }
    }

    void refuse_block(const Block& block) {
        const PageCell& top = page_.top_of(block);
        const std::string_view what =
            block.kind == BlockKind::headless
                ? "starts lines that end as a routine does, but have no label"
                : "could be part of the program or of the text round it";
        reading_.diagnostics.push_back(
            {.row = top.row->number,
             .message = top.has_lines()
                            ? fmt::format("{} {}; if it is program, join it to its routine, and if "
                                          "not, delete it or put `;` before each row",
                                          excerpt(top.whole), what)
                            : explain_phrase(top.code)});
        for (const PageCell& cell : page_.cells_of(block)) mark(cell, Fate::skipped);
    }

    void add_line(std::size_t at) {
        const PageCell& cell = page_.cells[at];
        if (cell.before != Break::none) reading_.end_paragraph();
        is_numbered_ = cell.number.has_value();
        Verdict verdict = judge_line(cell, habits_);
        if (verdict.refuses() && cell.label() == no_label) {
            reading_.counter.skip();
        } else {
            for (const Phrase& phrase : cell.phrases) add_phrase(phrase, cell);
            reading_.listing.lines.back().comment = as_comment(cell.comment);
        }
        if (cell.last_row != cell.row) {
            mark(cell, contains({cell.whole.data(), cell.code.data() + cell.code.size()}, "\n")
                           ? Fate::line
                           : Fate::comment);
        }
        check_number(cell);
        report(cell, judge_place(page_, at, habits_));
        if (!verdict.refuses()) warn_of_bad_byte(cell, cell.comment);
        // Plain words after one space are reported once for a routine.
        if (verdict.message.empty() && cell.gap == Gap::space &&
            !std::exchange(has_reported_comment_, true)) {
            verdict.message = fmt::format(
                "took {} as a comment, and likewise what follows other instructions of this "
                "routine",
                excerpt(cell.comment));
        }
        report(cell, std::move(verdict));
    }

    /// With `renumber_`, only a line that may have a number in it is in doubt.
    void check_number(const PageCell& cell) {
        std::string fault = numbers_.check(cell, reading_.counter);
        if (!cell.number) return report(cell, {Severity::error, std::move(fault)});
        // After a fault, the lines below are named as the page names them.
        if (!renumber_ && cell.number->is_lettered() &&
            (cell.number->count == 1 || cell.label() == no_label)) {
            reading_.counter.move_to(cell.number->label, cell.number->count);
        }
        if (cell.number->misspelt || cell.placing == Placing::fused) {
            report(cell, {Severity::note,
                          fmt::format("read {} as the line number {}", excerpt(cell.number_text()),
                                      reading_.counter.name())});
        }
        if (fault.empty() || renumber_) return;
        report(cell, {Severity::error, std::move(fault)});
        reading_.diagnostics.back().kind = DiagnosticKind::numbering;
        reading_.diagnostics.back().remedy = Remedy::renumber;
    }

    void add_phrase(Phrase phrase, const PageCell& cell) {
        const Label label = label_defined(phrase.line);
        const std::string_view written = phrase.written;
        settle_meaning(phrase, habits_, setting_);
        setting_.advance(phrase.line);
        reading_.add(std::move(phrase), cell.row->number);
        if (label != no_label && labels_.test(label)) {
            report(cell, {Severity::error, "duplicate label " + excerpt(written)});
        }
        labels_.set(label);
    }

    void add_wrapped_comment(const PageCell& cell) {
        report(cell, judge_wrapped(cell, is_numbered_));
        warn_of_bad_byte(cell, cell.text);
        reading_.extend_comment(cell.kind == CellKind::comment ? cell.comment : cell.text);
        mark(cell, Fate::comment);
    }

    void add_aside(std::size_t at, const Block& block) {
        const PageCell& cell = page_.cells[at];
        if (block.kind == BlockKind::equation_list && at == block.first) {
            return mark(cell, Fate::comment);
        }
        // Amid lines with no numbers, `--` may be a minus.
        if (cell.kind == CellKind::furniture && (cell.text != "--" || is_numbered_)) return;
        const bool is_numbered = is_numbered_ && block.numbering != Numbering::none;
        Verdict verdict = judge_aside(page_, at, is_numbered, habits_, setting_);
        if (!verdict.refuses()) add_comment_row(cell);
        report(cell, std::move(verdict));
    }

    void add_listed_equation(std::size_t at) {
        const PageCell& cell = page_.cells[at];
        Verdict verdict = judge_place(page_, at, habits_);
        if (!cell.has_lines() || !is_equation(cell.line()) ||
            cell.likeness == Likeness::continuation) {
            verdict = {Severity::error,
                       excerpt(cell.text) +
                           " is in the equation list, but is no valid equation and has no `EQN:`"};
        } else {
            Phrase phrase = cell.phrases[0];
            settle_meaning(phrase, habits_, {});
            if (phrase.severity == Severity::error) verdict = {phrase.severity, phrase.repair};
            reading_.add_listed_equation(std::move(phrase.line.equation), cell.comment,
                                         cell.row->number);
        }
        if (verdict.refuses()) {
            reading_.diagnostics.push_back({.row = cell.row->number, .message = verdict.message});
        }
    }

    /// Numbers and lone letters in prose are no sign of a program, and need no note.
    void report_skipped(const Skipped& skipped) {
        const auto cells =
            std::span{page_.cells}.subspan(skipped.first, skipped.end - skipped.first);
        for (const PageCell& cell : cells) mark(cell, Fate::skipped, skipped.cause);
        const auto is_instruction = [](const PageCell& cell) {
            return cell.number || cell.kind == CellKind::foreign ||
                   (cell.has_lines() && !std::ranges::all_of(cell.phrases, is_value));
        };
        const bool touches_line =
            skipped.first > 0 && page_.cells[skipped.first - 1].role == Role::line;
        const bool awaits_choice = choice_.blocks.empty();
        if (awaits_choice || (!touches_line && std::ranges::none_of(cells, is_instruction))) return;
        reading_.diagnostics.push_back(
            {Severity::note, cells[0].row->number, "",
             fmt::format("skipped {}: {}", page_.rows_text(skipped.first, skipped.end),
                         skipped.cause)});
    }

    /// A routine may hide in a row of prose: `Subroutine: LBL B 2 × RTN`.
    void report_unread_labels() {
        LabelSet known = labels_;
        for (const Block& block : page_.blocks) known |= block.labels;
        for (const PageCell& cell : page_.cells) {
            const bool is_text = cell.role != Role::line && cell.role != Role::wrapped_comment &&
                                 cell.kind != CellKind::comment;
            const std::string_view label = is_text ? find_unknown_label(cell.text, known) : "";
            if (label.empty()) continue;
            known.set(letter_number(label[4]));
            const Cell rest = read_cell(label, false);
            // `=> LBL B` is a listing in a layout that is not known.
            const bool follows_only_signs =
                std::none_of(cell.text.data(), label.data(), ascii::is_letter);
            const bool has_lines =
                rest.kind == CellKind::several_lines || rest.likeness >= Likeness::paragraph ||
                (follows_only_signs && rest.is_firm() && label.data() > cell.text.data());
            reading_.diagnostics.push_back(
                {has_lines ? Severity::error : Severity::warning, cell.row->number, "",
                 has_lines
                     ? fmt::format("{} has a routine amid other text; start a row with its LBL {}",
                                   excerpt(cell.text), label[4])
                     : fmt::format("skipped {}: no routine could be read for its LBL {}",
                                   excerpt(cell.text), label[4])});
        }
    }

    void report_on_model() {
        if (page_.declaration != nullptr) return;

        reading_.listing.speaks_of_32s = choice_.speaks_of_32s;
        if (choice_.target != Target::hp35s || has_error(reading_.diagnostics)) return;
        reading_.diagnostics.push_back(
            {Severity::note, 0, "",
             "this is numbered or headed as an HP 35s listing, and is read as one for the HP 33s"});
    }

    const Grouping& page_;
    const Choice& choice_;
    /// Those that are still to be placed.
    std::span<const PlacedClaim> claims_;
    bool renumber_;
    Habits habits_;
    Setting setting_;
    Reading reading_;
    LabelSet labels_;
    NumberCheck numbers_;

    /// The latest line had a number.
    bool is_numbered_ = false;

    bool has_reported_comment_ = false;
};

}  // namespace

Diagnostic no_program_found() {
    return {.message = "no program found: on a page, one starts with LBL and a letter",
            .kind = DiagnosticKind::no_program};
}

Reading account(const Grouping& page, const Choice& choice, bool renumber) {
    return Accountant{page, choice, renumber}.account();
}

}  // namespace hp32
