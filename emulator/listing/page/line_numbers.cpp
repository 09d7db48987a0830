#include "emulator/listing/page/line_numbers.h"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "emulator/listing/listing.h"
#include "emulator/listing/page/group.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// The next line of a listing that is run together or in columns is at most this many rows down.
constexpr std::ptrdiff_t near_rows = 4;

using Index = std::uint32_t;
constexpr Index no_cell = std::numeric_limits<Index>::max();

/// Numbers with the same key are rivals for one line.
std::uint64_t key_of(const LineNumber& number, std::uint32_t count) {
    const auto closing = static_cast<std::uint8_t>(number.is_lettered() ? 0 : number.closing);
    return std::uint64_t{count} << 16 | std::uint64_t{closing} << 8 | number.label;
}

bool counts_up(const LineNumber& before, const LineNumber& number) {
    return key_of(before, 0) == key_of(number, 0) && before.count <= number.count;
}

/// Reads `001- 42,21,11 LBL A` without its key codes.
Cell without_key_codes(std::string_view text) {
    constexpr int most_codes = 4;
    std::string_view last_code = text;
    for (int count = 0; count < most_codes; ++count) {
        std::string_view rest = text;
        const std::string_view word = take_word(rest);
        if (word.empty() || word.find_first_not_of("0123456789,.") != std::string_view::npos) break;
        last_code = text;
        text = rest;
    }
    // A digit is its own key code, so the last one may be the instruction.
    Cell cell = read_cell(text, true);
    const bool has_no_name = cell.kind == CellKind::empty || cell.kind == CellKind::comment;
    return has_no_name ? read_cell(last_code, true) : cell;
}

/// The filler that a routine's first line shows: `001- 42,21,11 LBL A` or `A01 - LBL A`.
Filler filler_of(const PageCell& cell) {
    const LineNumber& number = *cell.number;
    if (number.count != 1 || cell.label() != no_label) return Filler::none;
    const bool may_have_codes = !number.is_lettered() && number.is_padded;
    const Filler filler = cell.text.starts_with("- ")  ? Filler::dash_and_space
                          : cell.text.starts_with('-') ? Filler::dash
                          : may_have_codes             ? Filler::key_codes
                                                       : Filler::none;
    const bool fits =
        filler != Filler::none && without_filler(cell.text, filler).label() != no_label;
    return fits ? filler : Filler::none;
}

bool may_be_line(const Cell& cell) {
    return cell.has_lines() || cell.kind == CellKind::garbled || cell.kind == CellKind::foreign;
}

/// Decides, in the order of the page, which candidates number lines. One that does not count on
/// from the line before it is kept too if it looks like a line, so that the gap is reported.
class NumberFollower {
  public:
    explicit NumberFollower(std::span<const PageCell> cells)
        : cells_{cells}, links_(cells.size()), verdicts_(cells.size()) {
        link_candidates();
    }

    std::vector<NumberVerdict> follow() && {
        for (Index at = 0; at < cells_.size(); ++at) {
            if (cells_[at].number) decide(at);
        }
        return std::move(verdicts_);
    }

  private:
    /// The next candidates with the same number, with the one after it, and with line 1.
    struct Links {
        Index same = no_cell;
        Index successor = no_cell;
        Index restart = no_cell;
    };

    void link_candidates() {
        std::unordered_map<std::uint64_t, Index> next;
        const auto find = [&](std::uint64_t key) {
            const auto found = next.find(key);
            return found == next.end() ? no_cell : found->second;
        };
        for (auto at = static_cast<Index>(cells_.size()); at-- > 0;) {
            const std::optional<LineNumber>& number = cells_[at].number;
            if (!number) continue;
            const std::uint64_t key = key_of(*number, number->count);
            links_[at] = {find(key), find(key_of(*number, number->count + 1)),
                          find(key_of(*number, 1))};
            next[key] = at;
            if (cells_[at].is_firm()) ++firm_lines_[key];
        }
    }

    void decide(Index at) {
        const PageCell& cell = cells_[at];
        const LineNumber& number = *cell.number;
        const auto awaited = awaited_.find(key_of(number, number.count));
        // The `05` among the key codes of `004 45 05` is not line 5.
        const bool follows =
            awaited != awaited_.end() &&
            (number.is_lettered() || number.digits >= cells_[awaited->second].number->digits);
        const Index before = follows ? awaited->second : no_cell;
        const bool starts_row = cell.placing == Placing::row_start;
        const Filler filler = follows ? verdicts_[before].filler : filler_of(cell);
        const bool has_filler = filler != Filler::none;
        const bool numbers_line =
            starts_row ? has_filler ||
                             (follows ? follows_at_row_start(before, at) : starts_at_row_start(at))
            : follows ? follows_amid_row(before, at)
                      : has_filler || starts_amid_row(at);
        const bool has_keys = heads_keyed_routine(at) || goes_on_with_keys(at);
        if (!(numbers_line || has_keys) || (has_better_rival(at) && !has_filler)) return;
        const bool is_run_on =
            !has_keys && (!starts_row || (follows && verdicts_[before].is_run_on));
        verdicts_[at] = {true, is_run_on, filler, has_keys};
        if (follows) awaited_.erase(awaited);
        awaited_[key_of(number, number.count + 1)] = at;
        latest_ = at;
        if (number.is_lettered()) keyed_ = has_keys ? at : no_cell;
    }

    /// `LBL A    A01 LBL A`: one column has the keys, and the next what the display then shows.
    [[nodiscard]] bool heads_keyed_routine(Index at) const {
        const PageCell& cell = cells_[at];
        if (cell.placing == Placing::row_start || !cell.number->is_lettered()) return false;
        const PageCell& keys = cells_[at - 1];
        return keys.placing == Placing::row_start && !(keys.number && keys.number->is_lettered()) &&
               keys.label() != no_label && keys.label() == cell.label();
    }

    /// A later line of such a routine, even after a gap in its numbers.
    [[nodiscard]] bool goes_on_with_keys(Index at) const {
        if (keyed_ == no_cell) return false;
        const PageCell& cell = cells_[at];
        const LineNumber& before = *cells_[keyed_].number;
        const bool is_later = counts_up(before, *cell.number) && before.count < cell.number->count;
        return is_later && rows_between(keyed_, at) > 0 && cell.placing != Placing::fused &&
               (cell.placing == Placing::after_gap || may_be_line(cell));
    }

    [[nodiscard]] std::ptrdiff_t rows_between(Index upper, Index lower) const {
        return upper == no_cell || lower == no_cell ? near_rows + 1
                                                    : cells_[lower].row - cells_[upper].row;
    }

    /// Tests a few of the candidates near `at` that have the same number as `first`.
    [[nodiscard]] bool any_near(Index at, Index first, auto test) const {
        for (int tries = 0; tries < 3 && rows_between(at, first) <= near_rows; ++tries) {
            if (test(first)) return true;
            first = links_[first].same;
        }
        return false;
    }

    /// True if the next number stands close by, and may have a line.
    [[nodiscard]] bool goes_on(Index at) const {
        return any_near(at, links_[at].successor, [&](Index next) { return merit(next) > 0; });
    }

    /// Higher is likelier to be the line itself than a comment that quotes its number.
    [[nodiscard]] int merit(Index at) const {
        const PageCell& cell = cells_[at];
        if (!cell.has_lines()) return may_be_line(cell) || cell.kind == CellKind::empty ? 1 : 0;
        return cell.placing == Placing::row_start ? 4 : cell.is_firm() ? 3 : 2;
    }

    [[nodiscard]] bool has_better_rival(Index at) const {
        const bool is_first = cells_[at].number->count == 1;
        if (cells_[at].placing == Placing::row_start && (is_first || may_be_line(cells_[at]))) {
            return false;
        }
        const Index end = is_first ? links_[at].successor : links_[at].restart;
        return any_near(at, links_[at].same,
                        [&](Index rival) { return rival < end && merit(rival) > merit(at); });
    }

    /// `A06 is where to add more` may stand below a listing that ends with A05.
    [[nodiscard]] bool follows_at_row_start(Index before, Index at) const {
        const PageCell& cell = cells_[at];
        if (may_be_line(cell) && !cell.number->is_bare()) return true;
        return (rows_between(before, at) <= near_rows &&
                (may_be_line(cell) || cell.before == Break::none || count_words(cell.code) < 3)) ||
               goes_on(at);
    }

    [[nodiscard]] bool follows_amid_row(Index before, Index at) const {
        const PageCell& cell = cells_[at];
        const std::ptrdiff_t rows = rows_between(before, at);
        if (cell.placing == Placing::fused) return cell.has_lines() && rows <= 1;
        if (rows > 0 && is_in_column(at)) return true;
        if (rows > near_rows) return false;
        if (verdicts_[before].is_run_on) return true;
        // `; A03 RCL B` on a row of its own has been taken out of the program.
        if (cell.in_comment && rows > 0) return rows_between(at, links_[at].successor) == 0;
        if (goes_on(at)) return true;
        if (cell.in_comment) return cell.is_firm() && cell.number->count == 2;
        if (rows == 0) return may_be_line(cell) || is_cut_off(at);
        // `and finally A04 RTN` may end a routine that is still open, which stage 5 asks about.
        const Cell& above = cells_[before];
        const bool is_in_sentence = cell.placing == Placing::after_space &&
                                    !cells_[at - 1].number && ascii::is_letter(cell.row->text[0]);
        return is_in_sentence && cell.has_lines() && above.has_lines() && !ends_flow(above.line());
    }

    /// True if a gap parts it from a line in the same row.
    [[nodiscard]] bool is_in_column(Index at) const {
        return cells_[at].placing == Placing::after_gap && rows_between(latest_, at) == 0;
    }

    /// True for a number at the end of a row, whose line may start the next.
    [[nodiscard]] bool is_cut_off(Index at) const {
        return cells_[at].kind == CellKind::empty && at + 1 < cells_.size() &&
               rows_between(at, at + 1) == 1;
    }

    [[nodiscard]] bool starts_at_row_start(Index at) const {
        const PageCell& cell = cells_[at];
        const LineNumber& number = *cell.number;
        const bool is_first = number.count <= 1;
        if (is_any_label(cell) && (is_first || !number.is_unusual)) return true;
        const PageCell* above = rows_between(latest_, at) == 1 ? &cells_[latest_] : nullptr;
        const bool skips_lines = above != nullptr && counts_up(*above->number, number);
        if (number.is_bare() || number.is_unusual) return skips_lines && may_be_line(cell);
        if (cell.has_lines() || (is_first && !number.is_lettered() && count_words(cell.text) > 1)) {
            return true;
        }
        // A comment may go on in a row of its own, and start there by quoting a line.
        if (above != nullptr && cell.column_of(cell.whole) > above->column_of(above->text)) {
            return false;
        }
        return may_be_line(cell) || (is_first && goes_on(at)) ||
               (skips_lines && above->number->count < number.count && cell.before == Break::none);
    }

    [[nodiscard]] bool starts_amid_row(Index at) const {
        return (goes_on(at) && (opens_routine(at) || opens_run(at))) || breaks_the_count(at);
    }

    /// True if the latest line is one of several in a row, and this candidate comes right after it.
    [[nodiscard]] bool is_in_run_on(Index at) const {
        return rows_between(latest_, at) <= 1 && verdicts_[latest_].is_run_on;
    }

    /// `Code: A01 LBL A A02 2`, but not a routine whose every row starts with `;`.
    [[nodiscard]] bool opens_routine(Index at) const {
        const PageCell& cell = cells_[at];
        const PageCell& next = cells_[links_[at].successor];
        const bool is_commented_out =
            next.row != cell.row && marked_comment(next.row->text) && rows_between(latest_, at) > 0;
        return cell.number->count == 1 && (is_any_label(cell) || is_cut_off(at)) &&
               !is_commented_out;
    }

    /// The top of a column, or three lines run together, which is more than a sentence would quote.
    [[nodiscard]] bool opens_run(Index at) const {
        const PageCell& cell = cells_[at];
        const Index next = links_[at].successor;
        if (!may_be_line(cell) || cells_[next].placing == Placing::row_start) return false;
        return is_in_column(at) ||
               (cell.is_firm() && goes_on(next) && (!cell.in_comment || is_in_run_on(at)));
    }

    /// A line after others in its row that does not count on from them: lines are lost before it,
    /// or it is a column by itself.
    [[nodiscard]] bool breaks_the_count(Index at) const {
        const PageCell& cell = cells_[at];
        const bool is_run_on = is_in_run_on(at);
        if (cell.placing == Placing::fused || (rows_between(latest_, at) > 0 && !is_run_on)) {
            return false;
        }
        const LineNumber& number = *cell.number;
        const LineNumber& before = *cells_[latest_].number;
        const bool is_later = counts_up(before, number);
        if (is_cut_off(at)) return is_later && before.count < number.count && !goes_on(latest_);
        const bool has_only_label = before.count == 1 && links_[latest_].successor == no_cell;
        const bool is_quoted =
            cell.in_comment && !is_run_on && !has_only_label && !is_in_column(at);
        // The top of a column may be garbled, or have words after it.
        const bool heads_column = is_in_column(at) && (cell.has_lines() || cell.is_unreadable());
        if (!heads_column && (!cell.is_firm() || is_quoted)) return false;
        const auto firm = firm_lines_.find(key_of(number, number.count));
        const bool is_unique = firm == firm_lines_.end() || (cell.is_firm() && firm->second == 1);
        return is_later ? (is_run_on && cell.is_firm()) || is_unique
                        : is_unique && number.is_lettered() && number.digits == before.digits;
    }

    std::span<const PageCell> cells_;
    std::vector<Links> links_;
    std::vector<NumberVerdict> verdicts_;
    /// By key, the line that the number would follow, and how many firm lines have the number.
    std::unordered_map<std::uint64_t, Index> awaited_;
    std::unordered_map<std::uint64_t, int> firm_lines_;
    Index latest_ = no_cell;
    /// The latest line with a letter, if it follows its keys.
    Index keyed_ = no_cell;
};

}  // namespace

bool is_any_label(const Cell& cell) {
    if (cell.has_lines()) return cell.label() != no_label;
    const bool is_foreign =
        cell.kind == CellKind::foreign && is_spelt(cell.code.substr(0, 3), "LBL");
    return is_foreign || (cell.kind != CellKind::comment && is_garbled_label(cell.code));
}

Cell without_filler(std::string_view text, Filler filler) {
    if (filler == Filler::key_codes) return without_key_codes(text);
    if (!take_prefix(text, filler == Filler::dash ? "-" : "- ")) {
        return {.kind = CellKind::garbled, .text = text, .code = text};
    }
    return read_cell(text, true);
}

std::vector<NumberVerdict> judge_line_numbers(std::span<const PageCell> cells) {
    return NumberFollower{cells}.follow();
}

}  // namespace hp32
