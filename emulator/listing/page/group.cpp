#include "emulator/listing/page/group.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/formats/clean.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/page/survey.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

Numbering numbering_of(const PageCell& cell) {
    if (!cell.number) return Numbering::none;
    if (!cell.number->is_lettered()) return Numbering::plain;
    if (cell.number->digits < 3 || !cell.number->is_padded) return Numbering::two_digits;
    return cell.number->digits == 3 ? Numbering::three_digits : Numbering::four_digits;
}

/// Makes lines of the text in capitals that follows `SF 10`.
void read_messages(std::vector<PageCell>& cells) {
    bool shows_messages = false;
    bool follows_line = false;
    // The labels that are branched to while the flag is set.
    LabelSet reached;
    for (PageCell& cell : cells) {
        if (is_transparent(cell)) continue;
        const bool may_be_line = cell.number || (follows_line && cell.before != Break::edge);
        if (shows_messages && may_be_line) {
            std::optional<Cell> message = read_message(cell, cell.number.has_value());
            if (message) static_cast<Cell&>(cell) = std::move(*message);
        }
        follows_line = cell.has_lines() && !ends_flow(cell.phrases.back().line);
        for (const Phrase& phrase : cell.phrases) {
            shows_messages = shows_messages_after(phrase.line, shows_messages) ||
                             (is_label(phrase.line) && reached.test(phrase.line.operand));
            if (shows_messages) reached.set(target_label(phrase.line));
        }
    }
}

class BlockFinder {
  public:
    BlockFinder(Grouping& page, bool renumber)
        : page_{page}, cells_{page.cells}, survey_{page}, renumber_{renumber} {}

    void find() {
        for (std::size_t at = 0; at < cells_.size();) {
            const std::size_t count = page_.blocks.size();
            if (heads_equation_list(cells_[at])) {
                read_equation_list(at);
            } else if (survey_.opens[at]) {
                read_routine(at, BlockKind::routine);
                has_routine_ |= block().lines > 1;
            } else if (cells_[at].number) {
                read_numbered_lines(at);
            } else if (starts_snippet(at)) {
                read_snippet(at);
            }
            at = page_.blocks.size() > count ? page_.blocks.back().end : at + 1;
        }
    }

  private:
    Block& block() { return page_.blocks.back(); }
    [[nodiscard]] std::size_t end() const { return page_.blocks.back().end; }

    void open_block(std::size_t at, BlockKind kind) {
        page_.blocks.push_back({kind, at, at, numbering_of(cells_[at])});
    }

    /// Gives the number of its last line.
    std::uint32_t read_routine(std::size_t first, BlockKind kind) {
        open_block(first, kind);
        const RoutineEnd routine = follow_routine(page_, survey_, renumber_);
        // In `801 LBL C`, above `C02`, only the first number is misprinted.
        if (block().numbering == Numbering::plain) {
            block().numbering = std::max(block().numbering, numbering_of(cells_[end() - 1]));
        }
        if (routine.doubtful) doubtful_ = routine.doubtful;
        return routine.count;
    }

    /// Lines counted from 1 with no label are steps of usage, unless they lead into the first
    /// label.
    void read_numbered_lines(std::size_t at) {
        const PageCell& cell = cells_[at];
        const LineNumber& number = *cell.number;
        if (number.is_lettered() || at == doubtful_) {
            read_routine(at, at == doubtful_ ? BlockKind::doubtful : BlockKind::orphan);
            return;
        }
        const bool is_step = number.count <= 1 || number.count == steps_ + 1;
        steps_ = number.count;
        if (!cell.has_lines() && (!number.is_padded || cell.kind == CellKind::prose)) return;
        steps_ = read_routine(at, is_step ? BlockKind::snippet : BlockKind::orphan);
        const std::size_t next = survey_.past_comments(end());
        const bool meets_label = next < cells_.size() && survey_.opens[next] &&
                                 survey_.between(end(), next).is_blank_at_most();
        if (number.count <= 1 && number.is_padded && !has_routine_ &&
            (meets_label || !survey_.has_label)) {
            block().kind = BlockKind::lead_in;
        }
    }

    [[nodiscard]] bool starts_snippet(std::size_t at) const {
        const PageCell& cell = cells_[at];
        if (at == doubtful_ || is_clear_line(cell)) return true;
        if (survey_.is_bare_listing && !survey_.has_label) {
            return cell.has_lines() || cell.is_unreadable();
        }
        return cell.kind == CellKind::garbled && count_words(cell.code) == 1 &&
               survey_.has_line_below(at) && !cells_[at + 1].number;
    }

    void read_snippet(std::size_t first) {
        const Interruption above = survey_.between(page_.blocks.empty() ? 0 : end(), first);
        open_block(first, BlockKind::snippet);
        std::size_t at = first;
        do {
            page_.take(at, Role::line);
            at = survey_.past_comments(end());
        } while (!survey_.starts_block(at) && !cells_[at].number &&
                 survey_.between(end(), at).is_blank_at_most() &&
                 (starts_snippet(at) ||
                  (cells_[at].before == Break::none && cells_[at].kind != CellKind::prose)));
        const bool is_doubtful = doubtful_ >= first && doubtful_ < end();
        block().kind = is_doubtful ? BlockKind::doubtful : kind_of_snippet(above, at);
    }

    /// `after` is the next cell that is no comment.
    [[nodiscard]] BlockKind kind_of_snippet(const Interruption& above, std::size_t after) const {
        const std::size_t first = page_.blocks.back().first;
        const Outlook& run = survey_.ahead[survey_.ahead[first].next];
        const Interruption below = survey_.between(end(), after);
        const bool is_usage = above.introduces_usage() || run.run_calls;
        const bool is_whole_program = survey_.is_bare_listing || page_.declaration != nullptr;
        if (!survey_.has_label) {
            return is_whole_program && survey_.ahead[first].next < end() ? BlockKind::lead_in
                                                                         : BlockKind::snippet;
        }
        if (after == cells_.size() || !survey_.opens[after] || !below.is_blank_at_most()) {
            return run.run_closes ? BlockKind::headless : BlockKind::snippet;
        }
        if (is_surely_margin() || heads_stack_pictures()) return BlockKind::snippet;
        const bool opens_code = cells_[first].before == Break::edge && cells_[first].row->in_code;
        const bool is_unnumbered = !cells_[after].number;
        if (!has_routine_ && (above.prose_rows == 0 || (is_unnumbered && opens_code))) {
            return may_be_margin() || may_be_title(after) ? BlockKind::doubtful
                                                          : BlockKind::lead_in;
        }
        if (!is_unnumbered) return BlockKind::snippet;
        if (!below.is_none()) {
            return run.run_closes || (run.run_has_instruction && !is_usage) ? BlockKind::doubtful
                                                                            : BlockKind::snippet;
        }
        return !has_routine_ && run.run_has_instruction && !above.introduces_usage()
                   ? BlockKind::lead_in
                   : BlockKind::doubtful;
    }

    /// `1`, `2`, `3` above a label may have been copied from the margin of the listing.
    [[nodiscard]] bool may_be_margin() const {
        const std::size_t first = page_.blocks.back().first;
        return cells_[first].text == "1" && cells_[first + 1].text == "2" &&
               !survey_.ahead[first].run_has_instruction;
    }

    /// No program starts by counting past the height of the stack.
    [[nodiscard]] bool is_surely_margin() const {
        const std::size_t count = page_.blocks.back().lines;
        return may_be_margin() && count > 4 && cells_[end() - 1].text == std::to_string(count);
    }

    /// `X  Y  Z  T` above a label is no multiplication.
    [[nodiscard]] bool heads_stack_pictures() const {
        const Cell& top = page_.top_of(page_.blocks.back());
        return page_.blocks.back().lines == 1 && top.code == "X" && top.comment.starts_with('Y');
    }

    /// One line above the label at `after`, such as `n!` or `Random`, or `SIN` with a gap under it.
    [[nodiscard]] bool may_be_title(std::size_t after) const {
        const Block& lines = page_.blocks.back();
        const bool is_set_off =
            cells_[after].before != Break::none || cells_[end()].kind == CellKind::furniture;
        return lines.lines == 1 && page_.declaration == nullptr &&
               (is_set_off || has_small_letter(cells_[lines.first].code));
    }

    /// It ends at a paragraph or a sentence, unless another equation comes soon after.
    void read_equation_list(std::size_t heading) {
        constexpr std::size_t most_rows_between = 3;
        open_block(heading, BlockKind::equation_list);
        page_.take(heading, Role::aside);
        for (std::size_t at = survey_.past_comments(end()), rows = 0;
             rows <= most_rows_between && !survey_.starts_block(at) && !cells_[at].number;
             at = survey_.past_comments(at + 1)) {
            const PageCell& cell = cells_[at];
            const bool has_equation = cell.kind == CellKind::line && is_equation(cell.line());
            const bool is_slip =
                rows == 0 && cell.before == Break::none && !ends_as_sentence(cell.text);
            const bool is_listed =
                is_slip || (has_equation && (rows == 0 || !cell.is_bare_equation()));
            if (is_listed) page_.take(at, Role::listed_equation);
            rows = is_listed ? 0 : rows + 1;
        }
    }

    Grouping& page_;
    std::span<const PageCell> cells_;
    Survey survey_;
    bool renumber_;
    bool has_routine_ = false;
    /// The cell at which the latest routine may or may not go on.
    std::optional<std::size_t> doubtful_;
    /// The number of the latest step of usage.
    std::uint32_t steps_ = 0;
};

}  // namespace

void Grouping::take(std::size_t at, Role role) {
    Block& block = blocks.back();
    while (block.end < at) cells[block.end++].role = Role::aside;
    cells[block.end++].role = role;
    if (role != Role::line) return;
    ++block.lines;
    block.has_unreadable_line |= !cells[at].has_lines();
    block.has_foreign_line |= cells[at].kind == CellKind::foreign;
    for (const Phrase& phrase : cells[at].phrases) {
        const Line& line = phrase.line;
        if (is_label(line)) block.labels.set(line.operand);
        if (const Label target = target_label(line); target != no_label) block.targets.set(target);
    }
}

bool Grouping::is_parted(const Block& above, const Block& below) const {
    for (std::size_t at = below.first + 1; at-- > above.end;) {
        const CellKind kind = cells[at].kind;
        const bool is_text =
            at < below.first && kind != CellKind::comment && kind != CellKind::claim;
        if (is_text || cells[at].before == Break::edge) return true;
    }
    return false;
}

std::string Grouping::rows_text(std::size_t first, std::size_t end) const {
    const std::size_t top = cells[first].row->number;
    const std::size_t bottom = cells[end - 1].last_row->number;
    return bottom > top ? fmt::format("rows {} to {}", top, bottom) : fmt::format("row {}", top);
}

Grouping group(std::vector<PageCell> cells, bool renumber) {
    Grouping page{stack_columns(follow_line_numbers(std::move(cells)))};
    read_messages(page.cells);
    const auto declares = [](const Cell& cell) { return declared_name(cell.text).has_value(); };
    const auto declaration = std::ranges::find_if(page.cells, declares);
    if (declaration != page.cells.end()) page.declaration = &*declaration;
    BlockFinder{page, renumber}.find();
    return page;
}

}  // namespace hp32
