#include "emulator/listing/page/group.h"

#include <algorithm>
#include <array>
#include <utility>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/formats/clean.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Follows the last lines of a routine.
class Ending {
  public:
    void advance(const Cell& cell) {
        if (!cell.has_lines()) *this = {};
        for (const Phrase& phrase :
             cell.has_lines() ? std::span{cell.phrases} : std::span<const Phrase>{}) {
            const Line& line = phrase.line;
            is_closed_ = ends_flow(line) && !may_skip_;
            halts_ = (line.op == op("STOP") || line.op == op("VIEW")) && !may_skip_;
            may_skip_ = may_skip(line);
        }
    }

    /// No run can go past the last line.
    [[nodiscard]] bool is_closed() const { return is_closed_; }
    /// The last line shows a result, as that of a program with no RTN would.
    [[nodiscard]] bool halts() const { return halts_; }

  private:
    bool is_closed_ = false;
    bool halts_ = false;
    bool may_skip_ = false;
};

/// True for a cell that parts nothing: the lines round it follow each other.
bool is_transparent(const Cell& cell) {
    return cell.kind == CellKind::comment || cell.kind == CellKind::furniture ||
           (cell.kind == CellKind::claim && cell.phrases.empty());
}

bool is_unreadable(const Cell& cell) {
    return cell.kind == CellKind::garbled || cell.kind == CellKind::foreign ||
           cell.kind == CellKind::fragment;
}

/// True for a line that prose is unlikely to look like: not `2 discs`, `A=B+C` or `XEQ A to start.`
bool is_clear_line(const Cell& cell) {
    if (!cell.has_lines() || cell.is_bare_equation()) return false;
    return cell.is_firm() || (!is_slight(cell) && cell.likeness <= Likeness::remark);
}

bool heads_equation_list(const Cell& cell) {
    std::string_view text = cell.kind == CellKind::comment ? cell.comment : cell.text;
    return take_prefix(text, "EQUATION LIST") && (text.empty() || text == ":");
}

Numbering numbering_of(const PageCell& cell) {
    if (!cell.number) return Numbering::none;
    if (!cell.number->is_lettered()) return Numbering::plain;
    if (cell.number->digits > 3 && cell.number->is_padded) return Numbering::four_digits;
    return cell.number->digits == 3 && cell.number->is_padded ? Numbering::three_digits
                                                              : Numbering::two_digits;
}

/// Makes lines of the text in capitals that follows `SF 10`.
void read_messages(std::vector<PageCell>& cells) {
    bool shows_messages = false;
    bool follows_line = false;
    Ending ending;
    for (PageCell& cell : cells) {
        if (is_transparent(cell)) continue;
        const bool may_be_line =
            cell.number || (follows_line && cell.before != Break::edge && !ending.is_closed());
        if (auto message = shows_messages && may_be_line ? read_message(cell) : std::nullopt) {
            static_cast<Cell&>(cell) = std::move(*message);
        }
        follows_line = cell.has_lines();
        ending.advance(cell);
        for (const Phrase& phrase : cell.phrases)
            shows_messages = shows_messages_after(phrase.line, shows_messages);
    }
}

/// By cell, whether it starts a routine. A label with no line under it only speaks of a routine
/// that the page has elsewhere: `LBL H: the main program`.
std::vector<bool> find_openings(std::span<PageCell> cells) {
    std::vector<bool> opens(cells.size());
    std::vector<bool> has_lines(cells.size());
    LabelSet with_lines;
    const PageCell* next = nullptr;
    for (std::size_t at = cells.size(); at-- > 0;) {
        const PageCell& cell = cells[at];
        const bool is_followed =
            next != nullptr && (next->has_lines() || next->kind == CellKind::garbled);
        const bool is_described = cell.gap == Gap::wide || cell.gap == Gap::space;
        const bool is_lettered = cell.number && cell.number->is_lettered();
        has_lines[at] =
            is_lettered || cell.kind == CellKind::several_lines ||
            cell.likeness == Likeness::paragraph ||
            (is_followed && (!is_described || (next->label() == no_label && is_clear_line(*next))));
        if (has_lines[at]) with_lines.set(cell.label());
        const auto defines = [](const Phrase& phrase) { return is_label(phrase.line); };
        opens[at] = cell.has_lines() ? std::ranges::any_of(cell.phrases, defines)
                                     : is_any_label(cell) && is_followed;
        if (is_lettered && cell.number->count == 1) opens[at] = true;
        if (!is_transparent(cell)) next = &cell;
        if (cell.before == Break::edge) next = nullptr;
    }
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const Label label = cells[at].label();
        const bool ends_routine = at > 0 && cells[at].before == Break::none &&
                                  cells[at].gap != Gap::space && cells[at - 1].is_firm() &&
                                  cells[at - 1].label() == no_label;
        if (label == no_label || has_lines[at] || !with_lines.test(label) || ends_routine) continue;
        opens[at] = false;
        cells[at].kind = CellKind::prose;
    }
    return opens;
}

/// What comes from a cell on, up to the next routine. A run is lines with no prose between them.
struct Outlook {
    /// The next clear line, numbered cell or start of a block.
    std::size_t next = 0;
    /// The next numbered cell or start of a block.
    std::size_t next_numbered = 0;
    /// The run comes to a RTN or GTO.
    bool run_closes = false;
    bool run_meets_label = false;
    /// It has an XEQ, or several keys in a row, as the steps of an example do.
    bool run_calls = false;
    /// It has more than numbers.
    bool run_has_instruction = false;
    /// This run or a later one ends as a routine does.
    bool finishes = false;

    [[nodiscard]] bool run_finishes() const { return run_closes || run_meets_label; }
};

/// What parts two lines.
struct Interruption {
    Break widest = Break::none;
    std::size_t prose_rows = 0;
    /// The last row of prose.
    std::string_view words{};

    [[nodiscard]] bool is_blank_at_most() const { return prose_rows == 0 && widest != Break::edge; }
    [[nodiscard]] bool is_none() const { return prose_rows == 0 && widest == Break::none; }

    /// `Example:` or `To run it, press`.
    [[nodiscard]] bool introduces_usage() const {
        constexpr auto usage = std::to_array<std::string_view>(
            {"USAGE", "USE", "EXAMPLE", "EXAMPLES", "PRESS", "RUN", "TRY", "RESULT", "RESULTS",
             "TEST", "KEYS", "KEYSTROKES", "CHECKSUM", "TYPE"});
        return !words.ends_with('.') && has_any_word(words, usage);
    }

    /// `Shorter:`, but not `Now for the rest of it:`.
    [[nodiscard]] bool introduces_something_else() const {
        constexpr auto more =
            std::to_array<std::string_view>({"REST", "CONTINUED", "CONTINUES", "CODE"});
        return introduces_usage() || (words.ends_with(':') && !has_any_word(words, more));
    }
};

enum class Sequel : std::uint8_t { none, joins, doubtful };

class BlockFinder {
  public:
    BlockFinder(Grouping& page, bool renumber)
        : page_{page}, cells_{page.cells}, opens_{find_openings(page.cells)}, renumber_{renumber} {
        page_.roles.resize(cells_.size());
        look_ahead();
        has_label_ = std::ranges::find(opens_, true) != opens_.end();
        is_bare_listing_ = std::ranges::none_of(cells_, [&](const Cell& cell) {
            // With no label to show that there is a program, `#` heads some other kind of text.
            const bool is_heading = !has_label_ && cell.text.starts_with('#');
            return is_heading || cell.kind == CellKind::prose ||
                   cell.kind == CellKind::several_lines;
        });
    }

    void find() {
        for (std::size_t at = 0; at < cells_.size();) {
            const std::size_t count = page_.blocks.size();
            if (heads_equation_list(cells_[at])) {
                read_equation_list(at);
            } else if (opens_[at]) {
                read_routine(at, BlockKind::routine);
                has_routine_ |= routine_.lines > 1;
            } else if (cells_[at].number) {
                read_numbered_lines(at);
            } else if (starts_snippet(at)) {
                read_snippet(at);
            }
            at = page_.blocks.size() > count ? page_.blocks.back().end : at + 1;
        }
    }

  private:
    [[nodiscard]] bool starts_block(std::size_t at) const {
        return at == cells_.size() || opens_[at] || heads_equation_list(cells_[at]);
    }

    void look_ahead() {
        ahead_.resize(cells_.size() + 1, {.next = cells_.size(), .next_numbered = cells_.size()});
        for (std::size_t at = cells_.size(); at-- > 0;) {
            const PageCell& cell = cells_[at];
            Outlook here = ahead_[at + 1];
            const bool is_parted = at + 1 < cells_.size() && cells_[at + 1].before == Break::edge;
            if (is_parted || cell.kind == CellKind::prose)
                here = {.next = here.next,
                        .next_numbered = here.next_numbered,
                        .finishes = here.finishes};
            if (starts_block(at) || cell.number) {
                here = {.next = at, .next_numbered = at, .run_meets_label = opens_[at]};
            } else if (is_clear_line(cell)) {
                here.next = at;
                here.run_calls |=
                    cell.kind == CellKind::several_lines || cell.phrases[0].line.op == op("XEQ");
                here.run_has_instruction |= !std::ranges::all_of(cell.phrases, is_value);
                here.run_closes |= ends_flow(cell.phrases.back().line);
                here.finishes |= here.run_finishes();
            }
            ahead_[at] = here;
        }
    }

    [[nodiscard]] Interruption between(std::size_t end, std::size_t next) const {
        Interruption gap;
        for (std::size_t at = end; at <= next && at < cells_.size(); ++at) {
            gap.widest = std::max(gap.widest, cells_[at].before);
            if (at == next || is_transparent(cells_[at])) continue;
            ++gap.prose_rows;
            gap.words = cells_[at].text;
        }
        return gap;
    }

    [[nodiscard]] std::size_t past_comments(std::size_t at) const {
        while (!starts_block(at) && !cells_[at].number && is_transparent(cells_[at])) ++at;
        return at;
    }

    Block& block() { return page_.blocks.back(); }
    [[nodiscard]] std::size_t end() const { return page_.blocks.back().end; }

    void open_block(std::size_t at, BlockKind kind) {
        page_.blocks.push_back({kind, at, at, numbering_of(cells_[at])});
        routine_ = {.label = cells_[at].number && cells_[at].number->is_lettered()
                                 ? cells_[at].number->label
                                 : cells_[at].label()};
    }

    void take(std::size_t at, Role role) {
        std::fill(page_.roles.begin() + static_cast<std::ptrdiff_t>(end()),
                  page_.roles.begin() + static_cast<std::ptrdiff_t>(at), Role::aside);
        page_.roles[at] = role;
        block().end = at + 1;
        if (role != Role::line) return;
        const PageCell& cell = cells_[at];
        if (routine_.lines++ == 1) routine_.is_double_spaced = cell.before == Break::blank;
        routine_.last = &cell;
        routine_.count = cell.number ? cell.number->count : routine_.count + 1;
        routine_.numbered += cell.number ? 1 : 0;
        if (cell.number) routine_.style = &*cell.number;
        routine_.ending.advance(cell);
    }

    void read_routine(std::size_t first, BlockKind kind) {
        open_block(first, kind);
        take(first, Role::line);
        while (end() < cells_.size()) {
            if (wraps_comment(cells_[end()])) {
                take(end(), Role::wrapped_comment);
            } else if (const std::optional<std::size_t> next = next_line()) {
                take(*next, Role::line);
            } else {
                break;
            }
        }
    }

    /// A comment goes on in rows that are indented as far. Lines may be too, above all under a
    /// label.
    [[nodiscard]] bool wraps_comment(const PageCell& cell) const {
        const PageCell& line = *routine_.last;
        if (cell.number || cell.before != Break::none || line.comment.empty() ||
            cell.row == line.row)
            return false;
        const std::size_t marker_width = line.gap == Gap::marker ? 3 : 1;
        const std::size_t indent = cell.column_of(cell.whole);
        if (indent + marker_width < line.column_of(line.comment) ||
            indent < line.column_of(line.whole) + 3)
            return false;
        if (line.number && line.gap != Gap::marker) return cell.label() == no_label;
        if (routine_.lines == 1 || line.gap == Gap::marker)
            return !cell.has_lines() && cell.kind != CellKind::garbled &&
                   (cell.kind != CellKind::fragment || line.number);
        return !cell.is_firm() || (cell.gap == Gap::no_comment && cell.label() == no_label);
    }

    std::optional<std::size_t> next_line() {
        const std::size_t at = past_comments(end());
        if (starts_block(at)) return std::nullopt;
        const std::size_t numbered = ahead_[at].next_numbered;
        if (!starts_block(numbered) && is_numbered_sequel(numbered, at)) {
            // A listing may number only some of its lines.
            if (cells_[numbered].number->count == routine_.count + 1 && !renumber_) return numbered;
            std::size_t next = at;
            while (next < numbered && !cells_[next].has_lines() &&
                   cells_[next].kind != CellKind::garbled)
                ++next;
            return next;
        }
        if (cells_[at].number) return std::nullopt;
        const Interruption gap = between(end(), at);
        const bool adjoins =
            gap.is_none() ||
            (gap.is_blank_at_most() && routine_.is_double_spaced && !routine_.ending.is_closed());
        if (adjoins && is_adjoining_line(at)) return at;
        const std::size_t next = ahead_[at].next;
        const bool has_clear_line = !starts_block(next) && !cells_[next].number;
        const Sequel sequel = has_clear_line ? sequel_at(next) : Sequel::none;
        if (sequel == Sequel::joins) return next;
        if (sequel == Sequel::doubtful) doubtful_ = next;
        if (sequel == Sequel::none && gap.is_blank_at_most() && is_parted_last_line(cells_[at]))
            doubtful_ = at;
        return std::nullopt;
    }

    /// `first` is the first cell after the routine that is no comment.
    [[nodiscard]] bool is_numbered_sequel(std::size_t at, std::size_t first) const {
        const PageCell& cell = cells_[at];
        const LineNumber& number = *cell.number;
        const LineNumber* style = routine_.style;
        const bool is_alike = number.is_lettered() ? number.label == routine_.label
                              : style != nullptr
                                  ? !style->is_lettered() && style->closing == number.closing
                                  : number.is_padded && number.count == routine_.count + 1;
        if (at == first) {
            const Interruption gap = between(end(), at);
            const bool is_lettered_too =
                number.is_lettered() && style != nullptr && style->is_lettered();
            const bool is_step = !number.is_lettered() && number.count == 1;
            if (gap.is_none() ||
                (gap.is_blank_at_most() && (is_alike || is_lettered_too) && !is_step))
                return true;
        }
        // `You could add A06 2 A07 ×` is a suggestion.
        if (routine_.ending.is_closed() && cell.placing == Placing::after_space &&
            routine_.last->placing == Placing::row_start)
            return false;
        const bool counts_on = number.count > routine_.count || (renumber_ && number.count > 1);
        const bool is_next = number.count == routine_.count + 1 && number.is_lettered();
        return is_alike && counts_on &&
               (is_next || cell.has_lines() || cell.kind == CellKind::garbled);
    }

    [[nodiscard]] bool is_numbered_throughout() const {
        return routine_.numbered == routine_.lines && routine_.lines > 1;
    }

    /// Right under a routine, nearly anything stands for a line.
    [[nodiscard]] bool is_adjoining_line(std::size_t at) const {
        const PageCell& cell = cells_[at];
        const bool is_closed = routine_.ending.is_closed();
        if (page_.declaration != nullptr && is_unreadable(cell)) return true;
        if (is_numbered_throughout()) {
            if (is_closed)
                return is_clear_line(cell) && cell.is_firm() && !ahead_[at].run_calls &&
                       ahead_[at].run_has_instruction;
            return cell.is_firm() ||
                   (cell.kind == CellKind::garbled && count_words(cell.code) <= 2);
        }
        if (!is_closed)
            return cell.has_lines() || is_unreadable(cell) ||
                   (!cell.phrases.empty() && cell.kind == CellKind::claim);
        if (is_spelt(cell.code, "END")) return false;
        const bool is_followed = ahead_[at + 1].next == at + 1 && !starts_block(at + 1) &&
                                 cells_[at + 1].before == Break::none;
        const bool is_slip =
            cell.kind == CellKind::foreign ||
            (is_unreadable(cell) && count_words(cell.code) == 1 &&
             (cell.kind == CellKind::garbled || std::ranges::all_of(cell.code, ascii::is_lower)));
        return is_clear_line(cell) || is_slip ||
               (is_followed && (cell.has_lines() || is_unreadable(cell)));
    }

    /// After a blank row, an open routine may end in an equation or a slip.
    [[nodiscard]] bool is_parted_last_line(const Cell& cell) const {
        if (routine_.ending.halts() || is_numbered_throughout()) return false;
        const bool is_slip = cell.kind == CellKind::garbled && count_words(cell.code) <= 2;
        const bool is_word = is_unreadable(cell) &&
                             std::ranges::all_of(cell.code, ascii::is_letter) &&
                             !is_capitalised(cell.code);
        if (routine_.ending.is_closed())
            return is_bare_listing_ && is_word && !is_spelt(cell.code, "END");
        return is_slip ||
               (cell.has_lines() && !ends_as_sentence(cell.text) && count_words(cell.text) <= 4);
    }

    /// Whether the lines at `next` go on with the routine, after blank rows, prose or a code
    /// block's edge.
    [[nodiscard]] Sequel sequel_at(std::size_t next) const {
        const Interruption gap = between(end(), next);
        const Outlook& ahead = ahead_[next];
        if (is_bare_listing_ && gap.is_blank_at_most()) return Sequel::joins;
        if (routine_.ending.is_closed()) {
            const bool is_interleaved =
                gap.widest == Break::none && !gap.introduces_something_else();
            const bool joins = (gap.is_blank_at_most() || is_interleaved) && ahead.run_closes;
            return joins && !is_numbered_throughout() ? Sequel::joins : Sequel::none;
        }
        const Sequel sequel = ahead.finishes ? finishing_sequel(gap, ahead)
                                             : open_ended_sequel(gap, ahead, cells_[next]);
        if (!is_numbered_throughout()) return sequel;
        return sequel == Sequel::joins ? Sequel::doubtful : Sequel::none;
    }

    /// Lines that finish an open routine are part of it, unless the text says otherwise.
    [[nodiscard]] Sequel finishing_sequel(const Interruption& gap, const Outlook& ahead) const {
        constexpr std::size_t most_prose_rows = 8;
        if (gap.introduces_usage() && ahead.run_calls && !ahead.run_closes) return Sequel::none;
        const bool may_have_ended =
            routine_.ending.halts() && !gap.is_blank_at_most() && !ahead.run_closes;
        const bool is_doubtful =
            gap.introduces_something_else() || gap.prose_rows > most_prose_rows || may_have_ended;
        return is_doubtful ? Sequel::doubtful : Sequel::joins;
    }

    /// Lines that finish nothing may be the end of a program with no RTN, or the keys of an
    /// example.
    [[nodiscard]] Sequel open_ended_sequel(const Interruption& gap, const Outlook& ahead,
                                           const PageCell& next) const {
        constexpr std::size_t near_prose_rows = 3;
        const bool halts = routine_.ending.halts();
        if (gap.is_blank_at_most())
            return !ahead.run_calls ? Sequel::joins : halts ? Sequel::none : Sequel::doubtful;
        if (gap.introduces_usage() && (ahead.run_calls || gap.words.ends_with(':')))
            return Sequel::none;
        if (gap.widest == Break::none && !gap.introduces_something_else() && !ahead.run_calls)
            return Sequel::joins;
        const bool has_left_code = routine_.last->row->in_code && !next.row->in_code;
        const bool is_result =
            !ahead.run_has_instruction && (has_left_code || gap.prose_rows > near_prose_rows);
        return is_result || (halts && ahead.run_calls) ? Sequel::none : Sequel::doubtful;
    }

    /// Lines counted from 1 with no label are steps of usage, unless they lead into the first
    /// label.
    void read_numbered_lines(std::size_t at) {
        const PageCell& cell = cells_[at];
        const LineNumber& number = *cell.number;
        const bool is_first = !number.is_lettered() && number.count <= 1;
        const bool is_step = !number.is_lettered() && number.count == steps_ + 1 && !is_first;
        if (!cell.has_lines() && !number.is_lettered() &&
            (!number.is_padded || cell.kind == CellKind::prose)) {
            steps_ = number.count;
            return;
        }
        read_routine(at, is_first || is_step ? BlockKind::snippet : BlockKind::orphan);
        steps_ = routine_.count;
        const std::size_t next = past_comments(end());
        const bool meets_label =
            next < cells_.size() && opens_[next] && between(end(), next).is_blank_at_most();
        if (is_first && number.is_padded && !has_routine_ && (meets_label || !has_label_))
            block().kind = BlockKind::lead_in;
    }

    [[nodiscard]] bool starts_snippet(std::size_t at) const {
        const PageCell& cell = cells_[at];
        if (at == doubtful_ || (is_clear_line(cell) && cell.label() == no_label)) return true;
        if (is_bare_listing_ && !has_label_) return cell.has_lines() || is_unreadable(cell);
        return cell.kind == CellKind::garbled && count_words(cell.code) == 1 &&
               ahead_[at + 1].next == at + 1 && !starts_block(at + 1) && !cells_[at + 1].number &&
               cells_[at + 1].before == Break::none;
    }

    void read_snippet(std::size_t first) {
        const Interruption above = between(page_.blocks.empty() ? 0 : end(), first);
        open_block(first, BlockKind::snippet);
        std::size_t at = first;
        do {
            take(at, Role::line);
            at = past_comments(end());
        } while (!starts_block(at) && !cells_[at].number && between(end(), at).is_blank_at_most() &&
                 (is_clear_line(cells_[at]) || starts_snippet(at) ||
                  (cells_[at].before == Break::none && cells_[at].kind != CellKind::prose)));
        block().kind = first == doubtful_ ? BlockKind::doubtful : kind_of_snippet(above, at);
    }

    /// `after` is the next cell that is no comment.
    [[nodiscard]] BlockKind kind_of_snippet(const Interruption& above, std::size_t after) const {
        const std::size_t first = page_.blocks.back().first;
        const Outlook& run = ahead_[ahead_[first].next];
        const Interruption below = between(end(), after);
        const bool is_usage = above.introduces_usage() || run.run_calls;
        const bool is_whole_program = is_bare_listing_ || page_.declaration != nullptr;
        if (!has_label_)
            return is_whole_program && ahead_[first].next < end() ? BlockKind::lead_in
                                                                  : BlockKind::snippet;
        if (after == cells_.size() || !opens_[after] || !below.is_blank_at_most()) {
            return run.run_closes ? BlockKind::headless : BlockKind::snippet;
        }
        const bool opens_code = cells_[first].before == Break::edge && cells_[first].row->in_code;
        const bool is_unnumbered = !cells_[after].number;
        if (!has_routine_ && (above.prose_rows == 0 || (is_unnumbered && opens_code)))
            return BlockKind::lead_in;
        if (!is_unnumbered) return BlockKind::snippet;
        if (!below.is_none())
            return run.run_closes || (run.run_has_instruction && !is_usage) ? BlockKind::doubtful
                                                                            : BlockKind::snippet;
        return !has_routine_ && run.run_has_instruction && !above.introduces_usage()
                   ? BlockKind::lead_in
                   : BlockKind::doubtful;
    }

    /// It ends at a paragraph or a sentence, unless another equation comes soon after.
    void read_equation_list(std::size_t heading) {
        constexpr std::size_t most_rows_between = 3;
        open_block(heading, BlockKind::equation_list);
        take(heading, Role::aside);
        for (std::size_t at = past_comments(end()), rows = 0;
             rows <= most_rows_between && !starts_block(at) && !cells_[at].number;
             at = past_comments(at + 1)) {
            const PageCell& cell = cells_[at];
            const bool is_equation =
                cell.kind == CellKind::line && cell.phrases[0].line.op == op("equation");
            const bool is_slip =
                rows == 0 && cell.before == Break::none && !ends_as_sentence(cell.text);
            const bool is_listed =
                is_slip || (is_equation && (rows == 0 || !cell.is_bare_equation()));
            if (is_listed) take(at, Role::listed_equation);
            rows = is_listed ? 0 : rows + 1;
        }
    }

    /// The routine that is being read.
    struct Routine {
        Label label = no_label;
        const PageCell* last = nullptr;
        /// The latest line number that was written, and the number of the latest line.
        const LineNumber* style = nullptr;
        std::uint32_t count = 0;
        std::size_t lines = 0;
        std::size_t numbered = 0;
        Ending ending{};
        bool is_double_spaced = false;
    };

    Grouping& page_;
    std::span<const PageCell> cells_;
    std::vector<bool> opens_;
    std::vector<Outlook> ahead_;
    bool renumber_;
    /// The text has no prose, so all of it was meant as program.
    bool is_bare_listing_ = false;
    bool has_label_ = false;
    bool has_routine_ = false;
    Routine routine_;
    /// The cell at which the latest routine may or may not go on.
    std::optional<std::size_t> doubtful_;
    /// The number of the latest step of usage.
    std::uint32_t steps_ = 0;
};

}  // namespace

Grouping group(std::vector<PageCell> cells, bool renumber) {
    Grouping page = stack_columns(follow_line_numbers(std::move(cells)));
    read_messages(page.cells);
    const auto declares = [](const Cell& cell) { return declared_name(cell.text).has_value(); };
    const auto declaration = std::ranges::find_if(page.cells, declares);
    if (declaration != page.cells.end()) page.declaration = &*declaration;
    BlockFinder{page, renumber}.find();
    return page;
}

}  // namespace hp32
