#include <algorithm>
#include <utility>

#include "emulator/listing/page/group.h"
#include "emulator/listing/page/line_numbers.h"
#include "emulator/listing/syntax/words.h"

namespace hp32 {

// Joins cells that were cut at a number that is no line's, or by the end of a row.

namespace {

std::string_view from_to(const PageCell& first, const PageCell& last) {
    return {first.whole.data(), last.whole.data() + last.whole.size()};
}

/// `x?0` and then `>`, or `(DISPLAY FIX)` and then `4`.
bool opens_menu(const Cell& cell) {
    return !cell.has_lines() && cell.text.size() < longest_phrase &&
           (cell.text.ends_with("?0") || cell.text.ends_with("?y") || cell.text.ends_with("?Y") ||
            cell.text.ends_with(')'));
}

/// Joins `below` to `cell` if the row was broken inside the line, or inside a comment of a listing
/// that is run together. `leads_on` says that more lines follow in the row below.
bool join_wrapped(PageCell& cell, const PageCell& below, bool is_run_on, bool leads_on) {
    constexpr std::size_t longest_wrapped = 1000;
    if (below.number || below.row != cell.last_row + 1 || below.before != Break::none ||
        cell.whole.size() > longest_wrapped) {
        return false;
    }
    const bool is_wrapped = cell.number && (leads_on || is_run_on);
    const bool is_broken =
        cell.number ? !cell.has_lines() && count_words(cell.text) < 3 : opens_menu(cell);
    if (!is_wrapped && !is_broken) return false;
    PageCell joined = cell;
    joined.last_row = below.row;
    joined.read(from_to(cell, below));
    const bool is_longer = joined.code.size() > cell.text.size();
    const bool is_comment = joined.gap == Gap::marker || cell.gap != Gap::no_comment;
    const bool fits =
        is_broken ? joined.is_firm() : (is_longer && joined.is_firm()) || (is_comment && leads_on);
    const bool is_in_doubt = leads_on && joined.likeness == Likeness::continuation;
    if (!joined.has_lines() || !(fits || is_in_doubt)) return false;
    cell = std::move(joined);
    return true;
}

}  // namespace

std::vector<PageCell> follow_line_numbers(std::vector<PageCell> cells) {
    const std::vector<NumberVerdict> verdicts = judge_line_numbers(cells);
    std::size_t kept = 0;
    bool is_run_on = false;
    std::size_t next_line = 0;
    for (std::size_t at = 0, end = 1; at < cells.size(); at = end++) {
        while (end < cells.size() && cells[end].row == cells[at].row &&
               !verdicts[end].numbers_line) {
            ++end;
        }
        PageCell& cell = cells[at];
        if (end < cells.size() && cells[end].row == cell.row && verdicts[end].follows_keys) {
            cells[end].before = cell.before;
            continue;
        }
        cell.follows_keys = verdicts[at].follows_keys;
        const bool is_false_number = cell.number && !verdicts[at].numbers_line;
        if (is_false_number) cell.number.reset();
        if (is_false_number || end > at + 1) cell.read(from_to(cell, cells[end - 1]));
        if (const Filler filler = verdicts[at].filler; filler != Filler::none) {
            static_cast<Cell&>(cell) = without_filler(cell.text, filler);
        }
        next_line = std::max(next_line, end);
        while (next_line < cells.size() && !verdicts[next_line].numbers_line) ++next_line;
        const bool leads_on = next_line < cells.size() && verdicts[next_line].is_run_on &&
                              cells[next_line].row - cell.row <= (is_run_on ? 2 : 0) &&
                              cells[next_line].before == Break::none &&
                              cells[next_line].placing != Placing::after_gap;
        if (kept > 0 && join_wrapped(cells[kept - 1], cell, is_run_on, leads_on)) continue;
        is_run_on = verdicts[at].is_run_on;
        if (kept < at) cells[kept] = std::move(cell);
        ++kept;
    }
    cells.resize(kept);
    return cells;
}

}  // namespace hp32
