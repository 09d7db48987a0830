#include <algorithm>
#include <utility>

#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/page/survey.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

// Where a routine ends: which of the cells below its latest line go on with it.

namespace {

bool is_short_slip(const Cell& cell) {
    return cell.kind == CellKind::garbled && count_words(cell.code) <= 2;
}

enum class Sequel : std::uint8_t { none, joins, doubtful };

class RoutineFollower {
  public:
    RoutineFollower(Grouping& page, const Survey& survey, bool renumber)
        : page_{page}, survey_{survey}, cells_{page.cells}, renumber_{renumber} {}

    RoutineEnd follow() && {
        const PageCell& top = cells_[block_.end];
        label_ = top.number && top.number->is_lettered() ? top.number->label : top.label();
        take_line(block_.end);
        while (block_.end < cells_.size()) {
            if (wraps_comment(cells_[block_.end])) {
                page_.take(block_.end, Role::wrapped_comment);
            } else if (const std::optional<std::size_t> next = next_line()) {
                take_line(*next);
            } else {
                break;
            }
        }
        return routine_;
    }

  private:
    void take_line(std::size_t at) {
        page_.take(at, Role::line);
        const PageCell& cell = cells_[at];
        if (block_.lines == 2) is_double_spaced_ = cell.before == Break::blank;
        last_ = &cell;
        routine_.count = cell.number ? cell.number->count : routine_.count + 1;
        numbered_ += cell.number ? 1 : 0;
        if (cell.number) style_ = &*cell.number;
        has_close_comment_ |= cell.gap == Gap::space && !cell.number;
        if (!cell.has_lines()) {
            is_closed_ = halts_ = may_skip_ = false;
            return;
        }
        for (const Phrase& phrase : cell.phrases) {
            const Line& line = phrase.line;
            is_closed_ = ends_flow(line) && !may_skip_;
            halts_ = (line.op == op("STOP") || line.op == op("VIEW")) && !may_skip_;
            may_skip_ = may_skip(line);
        }
    }

    /// A comment goes on in rows that are indented as far. Lines may be too, above all under a
    /// label.
    [[nodiscard]] bool wraps_comment(const PageCell& cell) const {
        const PageCell& line = *last_;
        if (cell.number || cell.before != Break::none || line.comment.empty() ||
            cell.row == line.row) {
            return false;
        }
        const std::size_t marker_width = line.gap == Gap::marker ? 3 : 1;
        const std::size_t indent = cell.column_of(cell.whole);
        if (indent + marker_width < line.column_of(line.comment) ||
            indent < line.column_of(line.whole) + 3) {
            return false;
        }
        if (line.number && line.gap != Gap::marker) return cell.label() == no_label;
        if (block_.lines == 1 || line.gap == Gap::marker) {
            return !cell.has_lines() && cell.kind != CellKind::garbled &&
                   (cell.kind != CellKind::fragment || line.number);
        }
        return !cell.is_firm() || (cell.gap == Gap::no_comment && cell.label() == no_label);
    }

    std::optional<std::size_t> next_line() {
        const std::size_t at = survey_.past_comments(block_.end);
        if (survey_.starts_block(at)) return std::nullopt;
        const std::size_t numbered = survey_.ahead[at].next_numbered;
        const Sequel by_number =
            survey_.starts_block(numbered) ? Sequel::none : numbered_sequel(numbered);
        if (by_number == Sequel::doubtful) return end_in_doubt(numbered);
        if (by_number == Sequel::joins) {
            // A listing may number only some of its lines.
            if (cells_[numbered].number->count == routine_.count + 1 && !renumber_) return numbered;
            std::size_t next = at;
            while (next < numbered && !cells_[next].has_lines() &&
                   cells_[next].kind != CellKind::garbled) {
                ++next;
            }
            return next;
        }
        if (cells_[at].number || last_->follows_keys) return std::nullopt;
        if (may_be_link(at)) {
            if (!is_closed_ && !is_numbered_throughout()) return end_in_doubt(at);
            page_.cells[at].kind = CellKind::prose;
            return std::nullopt;
        }
        if (is_closed_ && may_be_caption(at)) return end_in_doubt(at);
        const Interruption gap = survey_.between(block_.end, at);
        const bool adjoins =
            gap.is_none() || (gap.is_blank_at_most() && is_double_spaced_ && !is_closed_);
        if (adjoins && is_adjoining_line(at)) return at;
        const std::size_t next = survey_.ahead[at].next;
        const bool has_clear_line = !survey_.starts_block(next) && !cells_[next].number;
        const Sequel sequel = has_clear_line ? sequel_at(next) : Sequel::none;
        if (sequel == Sequel::joins) return next;
        return end_in_doubt(sequel == Sequel::doubtful ? next : unclear_line_from(at, gap));
    }

    std::nullopt_t end_in_doubt(std::optional<std::size_t> at) {
        routine_.doubtful = at;
        return std::nullopt;
    }

    /// `Return` below the last routine, whose lines are not spelt so, may be a link of the page.
    [[nodiscard]] bool may_be_link(std::size_t at) const {
        const bool is_last =
            survey_.ahead[at + 1].next_numbered == cells_.size() && !survey_.has_line_below(at);
        return (is_closed_ || halts_) && is_last && cells_[at].kind == CellKind::line &&
               is_capitalised(cells_[at].code) && !is_capitalised(last_->code);
    }

    /// Nothing runs the lines under a RTN. After a blank row, `SINH` may be the title of the label
    /// below. On a page with prose, `42` may be a page number, and `212`, `XEQ C` an example.
    [[nodiscard]] bool may_be_caption(std::size_t at) const {
        const Outlook& run = survey_.ahead[at];
        if (page_.declaration != nullptr || at > block_.end || run.next != at || run.run_closes) {
            return false;
        }
        if (cells_[at].before != Break::none) {
            return run.run_has_instruction && at + 1 < cells_.size() && survey_.opens[at + 1] &&
                   (!is_double_spaced_ || cells_[at + 1].before == Break::none);
        }
        const bool is_example = run.run_callee == label_ && !is_numbered_throughout();
        const bool is_figure = !run.run_has_instruction && !survey_.has_line_below(at);
        return !survey_.is_bare_listing && (is_example || is_figure);
    }

    /// An open routine may go on a few rows down, in a line that is damaged or that has a comment
    /// after one space as the others do: `x?0?`, `+ add them up.`
    [[nodiscard]] std::optional<std::size_t> unclear_line_from(std::size_t first,
                                                               const Interruption& gap) const {
        constexpr std::size_t most_rows = 3;
        if (gap.is_blank_at_most() && is_parted_last_line(cells_[first])) return first;
        for (std::size_t at = first;
             at < first + most_rows && !is_closed_ && !survey_.starts_block(at); ++at) {
            const Cell& cell = cells_[at];
            const bool is_commented =
                has_close_comment_ && cell.has_lines() && cell.gap == Gap::space;
            if (is_commented || (is_short_slip(cell) && is_damaged(cell.code))) return at;
        }
        return std::nullopt;
    }

    /// Whether the numbered cell `at` is a line of the routine.
    [[nodiscard]] Sequel numbered_sequel(std::size_t at) const {
        const PageCell& cell = cells_[at];
        const LineNumber& number = *cell.number;
        const bool is_next = number.count == routine_.count + 1;
        const bool is_alike = number.is_lettered() ? number.label == label_
                              : style_ != nullptr
                                  ? !style_->is_lettered() && style_->closing == number.closing
                                  : number.is_padded && is_next;
        // With lines between, it is asked about at each of them, so far ahead it is not measured.
        constexpr std::size_t near_cells = 8;
        const std::size_t first = survey_.past_comments(block_.end);
        const bool is_measured = at <= first + near_cells || is_next;
        const Interruption gap =
            is_measured ? survey_.between(block_.end, at) : Interruption{Break::edge};
        const bool is_close = gap.is_blank_at_most() && is_alike && number.count > 1;
        if (gap.is_none() || is_close) return Sequel::joins;
        const bool counts_on = number.count > (renumber_ ? 1 : routine_.count);
        const bool is_awaited =
            is_next && (number.is_lettered() || (!is_closed_ && cell.kind != CellKind::prose));
        const bool may_be_line = is_awaited || cell.has_lines() || cell.kind == CellKind::garbled;
        // `Example:` may have a `5 XEQ A` under it.
        if (!is_alike || !counts_on || !may_be_line ||
            (number.is_bare() && gap.introduces_usage())) {
            return Sequel::none;
        }
        const bool is_run_on = last_->placing != Placing::row_start && !last_->follows_keys;
        if (gap.prose_rows == 0 || is_run_on) return Sequel::joins;
        if (is_closed_) return is_next && number.is_lettered() ? Sequel::doubtful : Sequel::none;
        return gap.may_suggest ? Sequel::doubtful : Sequel::joins;
    }

    [[nodiscard]] bool is_numbered_throughout() const {
        return numbered_ == block_.lines && block_.lines > 1;
    }

    /// Right under a routine, nearly anything stands for a line.
    [[nodiscard]] bool is_adjoining_line(std::size_t at) const {
        const PageCell& cell = cells_[at];
        if (page_.declaration != nullptr && cell.is_unreadable()) return true;
        if (is_numbered_throughout()) {
            const Outlook& run = survey_.ahead[at];
            return is_closed_
                       ? cell.is_firm() && run.next == at && run.run_has_instruction &&
                             !run.run_calls
                       : cell.is_firm() || is_short_slip(cell) || may_end_equation(*last_, cell);
        }
        const bool may_be_line = cell.has_lines() || cell.is_unreadable();
        if (!is_closed_) return may_be_line || cell.kind == CellKind::claim;
        if (is_spelt(cell.code, "END")) return false;
        const bool is_slip =
            count_words(cell.code) == 1 && cell.is_unreadable() &&
            (cell.kind != CellKind::fragment || std::ranges::all_of(cell.code, ascii::is_lower));
        return is_clear_line(cell) || cell.kind == CellKind::foreign || is_slip ||
               (may_be_line && survey_.has_line_below(at));
    }

    /// After a blank row, an open routine may end in an equation or a slip.
    [[nodiscard]] bool is_parted_last_line(const Cell& cell) const {
        if (halts_ || is_numbered_throughout()) return false;
        const bool is_word = cell.is_unreadable() &&
                             std::ranges::all_of(cell.code, ascii::is_letter) &&
                             !is_capitalised(cell.code);
        if (is_closed_) {
            return survey_.is_bare_listing && is_word && !is_spelt(cell.code, "END");
        }
        return is_short_slip(cell) || (cell.has_lines() && !is_clear_line(cell) &&
                                       !ends_as_sentence(cell.text) && count_words(cell.text) <= 4);
    }

    /// Whether the lines at `next` go on with the routine, after blank rows, prose or a code
    /// block's edge.
    [[nodiscard]] Sequel sequel_at(std::size_t next) const {
        const Interruption gap = survey_.between(block_.end, next);
        const Outlook& ahead = survey_.ahead[next];
        const bool is_usage = is_closed_ && !is_double_spaced_ && gap.widest != Break::none &&
                              ahead.run_callee != no_label && !ahead.finishes;
        if (survey_.is_bare_listing && gap.is_blank_at_most() && !is_usage) return Sequel::joins;
        if (is_closed_) {
            const bool joins =
                gap.is_blank_at_most() && ahead.run_closes && !is_numbered_throughout();
            return joins ? Sequel::joins : Sequel::none;
        }
        if (is_example(gap, ahead, cells_[next])) return Sequel::none;
        const bool goes_on = surely_goes_on(gap, ahead);
        if (is_numbered_throughout()) return goes_on ? Sequel::doubtful : Sequel::none;
        return goes_on ? Sequel::joins : Sequel::doubtful;
    }

    /// The keys of an example or its result, below a routine with no RTN.
    [[nodiscard]] bool is_example(const Interruption& gap, const Outlook& ahead,
                                  const PageCell& next) const {
        constexpr std::size_t near_prose_rows = 3;
        constexpr std::size_t short_heading = 5;
        if (gap.introduces_usage() && ahead.run_calls && !ahead.run_closes) return true;
        if (ahead.finishes) return false;
        // After its result, a routine is not likely to call itself.
        const bool calls_it = halts_ && ahead.run_calls && ahead.run_callee == label_;
        const bool is_far =
            (last_->row->in_code && !next.row->in_code) || gap.prose_rows > near_prose_rows;
        const bool is_headed =
            gap.introduces_usage() && gap.words.ends_with(':') &&
            (count_words(gap.words) <= short_heading || !ahead.run_has_instruction);
        return calls_it || is_headed ||
               (is_far && gap.widest != Break::none && !ahead.run_has_instruction);
    }

    /// Lines that finish an open routine are part of it, unless the text says otherwise. Others
    /// must be close, and call nothing.
    [[nodiscard]] bool surely_goes_on(const Interruption& gap, const Outlook& ahead) const {
        if (gap.introduces_something_else() || gap.may_suggest) return false;
        if (ahead.finishes) return !halts_ || gap.is_blank_at_most() || ahead.run_closes;
        return !ahead.run_calls && (gap.is_blank_at_most() || gap.widest == Break::none);
    }

    Grouping& page_;
    const Survey& survey_;
    std::span<const PageCell> cells_;
    bool renumber_;
    /// It grows as cells are taken.
    const Block& block_ = page_.blocks.back();
    RoutineEnd routine_;
    Label label_ = no_label;
    const PageCell* last_ = nullptr;
    /// The latest line number that was written.
    const LineNumber* style_ = nullptr;
    std::size_t numbered_ = 0;
    /// No run can go past the last line.
    bool is_closed_ = false;
    /// The last line shows a result, as that of a program with no RTN would.
    bool halts_ = false;
    bool may_skip_ = false;
    bool is_double_spaced_ = false;
    bool has_close_comment_ = false;
};

}  // namespace

RoutineEnd follow_routine(Grouping& page, const Survey& survey, bool renumber) {
    return RoutineFollower{page, survey, renumber}.follow();
}

}  // namespace hp32
