#include <algorithm>
#include <utility>

#include "emulator/listing/listing.h"
#include "emulator/listing/page/group.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

// One rule serves numbered and unnumbered columns: they are read downwards if that has fewer
// breaks than reading across.

namespace {

constexpr std::size_t widest_table = 400;

struct TableCell {
    const PageCell* cell = nullptr;
    std::size_t column = 0;
};

bool has_flow(const PageCell* cell, bool (*test)(const Line&)) {
    return cell != nullptr && cell->has_lines() && test(cell->phrases.back().line);
}

bool counts_on(const PageCell& before, const PageCell& cell) {
    return before.number && cell.number && cell.number->label == before.number->label &&
           cell.number->count == before.number->count + 1;
}

/// A number that does not count on; with no numbers, a line that nothing reaches or an empty label.
bool is_break(const PageCell* earlier, const PageCell& before, const PageCell& cell) {
    if (cell.number) return !counts_on(before, cell) && cell.number->count != 1;
    if (cell.label() != no_label) return before.label() != no_label;
    return has_flow(&before, ends_flow) && !has_flow(earlier, may_skip);
}

std::size_t count_breaks(std::span<const TableCell> cells, bool is_numbered) {
    std::size_t breaks = 0;
    const PageCell* earlier = nullptr;
    const PageCell* before = nullptr;
    for (const auto& [cell, column] : cells) {
        if (is_numbered && !cell->number) continue;
        if (before != nullptr && is_break(earlier, *before, *cell)) ++breaks;
        earlier = std::exchange(before, cell);
    }
    return breaks;
}

/// Where each column starts. Single tabs part the cells of a table, however wide they are.
class Columns {
  public:
    explicit Columns(std::string_view top)
        : counts_tabs_{contains(top, "\t") && !contains(top, "\t\t")} {}

    void add(const PageCell& cell, std::string_view text) {
        starts_.push_back(place_of(cell, text));
    }
    [[nodiscard]] std::size_t count() const { return starts_.size(); }

    /// A column need not be quite in line.
    [[nodiscard]] std::size_t holding(const PageCell& cell, std::string_view text) const {
        const std::size_t place = place_of(cell, text) + (cell.number ? 3 : 1);
        return std::upper_bound(starts_.begin() + 1, starts_.end(), place) - starts_.begin() - 1;
    }

  private:
    [[nodiscard]] std::size_t place_of(const PageCell& cell, std::string_view text) const {
        constexpr std::size_t tab_width = 8;
        const std::string_view before{cell.row->text.data(), text.data()};
        if (!counts_tabs_) return cell.column_of(text);
        return tab_width * std::ranges::count(before.substr(0, widest_table), '\t');
    }

    bool counts_tabs_;
    std::vector<std::size_t> starts_;
};

std::vector<TableCell> downwards(std::vector<TableCell> cells) {
    std::ranges::stable_sort(cells, {}, &TableCell::column);
    return cells;
}

/// The parts of `text` that tabs or double spaces set off.
std::vector<std::string_view> fields_of(std::string_view text) {
    std::vector<std::string_view> fields;
    for (; !text.empty(); text = trim_start(text.substr(fields.back().size()))) {
        fields.push_back(first_field(text));
    }
    return fields;
}

class Stacker {
  public:
    explicit Stacker(std::vector<PageCell> cells) : cells_{std::move(cells)} {}

    std::vector<PageCell> stack() && {
        while (at_ < cells_.size()) {
            if (!stack_numbered() && !stack_unnumbered() && !split_label()) at_ = row_end(at_);
        }
        // Most pages have no columns, and need no copy.
        if (kept_ == 0) return std::move(cells_);
        replace_up_to(at_);
        return std::move(result_);
    }

  private:
    [[nodiscard]] std::size_t row_end(std::size_t at) const {
        const SourceRow* row = cells_[at].row;
        while (at < cells_.size() && cells_[at].row == row) ++at;
        return at;
    }

    [[nodiscard]] std::span<const PageCell> row_at(std::size_t at) const {
        return std::span{cells_}.subspan(at, row_end(at) - at);
    }

    static std::size_t count_numbered(std::span<const PageCell> row) {
        return std::ranges::count_if(row,
                                     [](const PageCell& cell) { return cell.number.has_value(); });
    }

    /// Keeps the cells before `at_` as they are. The caller adds what stands for those up to `end`.
    void replace_up_to(std::size_t end) {
        for (; kept_ < at_; ++kept_) result_.push_back(std::move(cells_[kept_]));
        kept_ = at_ = end;
    }

    void keep_downwards(std::span<const TableCell> down, std::size_t end) {
        const Break before = cells_[at_].before;
        replace_up_to(end);
        const std::size_t top = result_.size();
        for (const TableCell& placed : down) {
            result_.push_back(*placed.cell);
            result_.back().before = Break::none;
        }
        result_[top].before = before;
    }

    /// After a blank row or text, a table goes on only if a routine does in its own column.
    static bool goes_on_below(std::span<const PageCell> above, std::span<const PageCell> below) {
        constexpr std::size_t most_columns = 12;
        for (const PageCell& upper : above.first(std::min(above.size(), most_columns))) {
            for (const PageCell& lower : below.first(std::min(below.size(), most_columns))) {
                if (counts_on(upper, lower) &&
                    upper.column_of(upper.whole) / 4 == lower.column_of(lower.whole) / 4) {
                    return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] std::size_t numbered_table_end() const {
        constexpr int most_rows_between = 4;
        std::span<const PageCell> above = row_at(at_);
        std::size_t end = row_end(at_);
        for (std::size_t at = end, between = 0; at < cells_.size() && between <= most_rows_between;
             at = row_end(at)) {
            const std::span<const PageCell> row = row_at(at);
            if (count_numbered(row) == 0) {
                ++between;
                continue;
            }
            if ((between > 0 || row[0].before != Break::none) && !goes_on_below(above, row)) break;
            above = row;
            end = at + row.size();
            between = 0;
        }
        return end;
    }

    bool stack_numbered() {
        const std::span<const PageCell> top = row_at(at_);
        if (count_numbered(top) < 2) return false;
        const std::size_t end = numbered_table_end();
        std::span<const PageCell> widest = top;
        for (std::size_t at = at_; at < end; at = row_end(at)) {
            if (count_numbered(row_at(at)) > count_numbered(widest)) widest = row_at(at);
        }
        Columns columns{widest[0].row->text};
        for (const PageCell& cell : widest) {
            if (cell.number) columns.add(cell, cell.whole);
        }
        std::vector<TableCell> across;
        for (const PageCell& cell : std::span{cells_}.subspan(at_, end - at_)) {
            across.push_back({&cell});
        }
        const std::size_t breaks = count_breaks(across, true);
        for (std::size_t at = at_; at < end && breaks > 0; at = row_end(at)) {
            const std::span<const PageCell> row = row_at(at);
            const bool is_full = row.size() == columns.count() && row[0].number;
            for (std::size_t index = 0, least = 0; index < row.size(); ++index) {
                std::size_t& column = across[at - at_ + index].column;
                column = is_full ? index
                                 : std::max(least, columns.holding(row[index], row[index].whole));
                least = row[index].number ? column + 1 : 0;
            }
        }
        const std::vector<TableCell> down = downwards(across);
        if (count_breaks(down, true) < breaks) {
            keep_downwards(down, end);
        } else {
            at_ = end;
        }
        return true;
    }

    /// Cuts a row where it enters another column. False, adding nothing, if it has no instruction.
    bool cut_row(std::size_t at, const Columns& columns) {
        const PageCell& row = cells_[at];
        if (row.number || row.whole.size() > widest_table || row_end(at) > at + 1) return false;
        std::vector<std::pair<std::size_t, std::string_view>> parts;
        for (const std::string_view field : fields_of(row.whole)) {
            const std::size_t column = columns.holding(row, field);
            if (parts.empty() || parts.back().first != column) parts.emplace_back(column, field);
            parts.back().second = {parts.back().second.data(), field.data() + field.size()};
        }
        const std::size_t first = pieces_.size();
        for (const auto& [column, text] : parts) {
            pieces_.emplace_back(row, column).first.read(text);
        }
        const auto is_line = [](const auto& piece) { return piece.first.is_firm(); };
        const bool has_line = std::ranges::any_of(std::span{pieces_}.subspan(first), is_line);
        if (!has_line) pieces_.resize(first);
        return has_line;
    }

    /// A table with no numbers starts at a label that has further instructions in its row.
    bool stack_unnumbered() {
        const PageCell& top = cells_[at_];
        if (top.number || top.label() == no_label || top.whole.size() > widest_table ||
            first_field(top.whole).size() == top.whole.size() || at_ < searched_) {
            return false;
        }
        Columns columns{top.row->text};
        for (const std::string_view field : fields_of(top.whole)) {
            const Cell cell = read_cell(field, true);
            if (cell.is_firm() && !cell.is_bare_equation()) columns.add(top, field);
        }
        pieces_.clear();
        std::size_t end = at_;
        while (columns.count() > 1 && end < cells_.size() &&
               (end == at_ || cells_[end].before == Break::none) && cut_row(end, columns)) {
            ++end;
        }
        searched_ = end;
        std::vector<TableCell> across;
        across.reserve(pieces_.size());
        for (const auto& [cell, column] : pieces_) across.push_back({&cell, column});
        if (!has_columns(across, columns.count())) return false;
        const std::vector<TableCell> down = downwards(across);
        const auto is_label_cell = [](const TableCell& placed) {
            return placed.cell->label() != no_label;
        };
        const bool is_headed =
            std::ranges::all_of(std::span{across}.first(columns.count()), is_label_cell);
        if (!is_headed && count_breaks(down, false) > 0) return false;
        pieces_[0].first.columns = static_cast<std::uint8_t>(columns.count());
        pieces_[0].first.may_read_across = !is_headed && count_breaks(across, false) == 0;
        keep_downwards(down, end);
        return true;
    }

    /// False for comments that look like code, and for a label beside its first line.
    static bool has_columns(std::span<const TableCell> across, std::size_t width) {
        if (width < 2 || across.size() < width + 2) return false;
        const bool is_lower_case = has_lower_case_word(across[0].cell->code);
        const auto shows_code = [&](const TableCell& placed) {
            return placed.column > 0 && has_flow(placed.cell, is_unlike_comment) &&
                   (is_lower_case || !has_lower_case_word(placed.cell->code));
        };
        // A column of keystrokes repeats the line beside it.
        return across[width].column == 0 && across[width].cell->label() == no_label &&
               across[0].cell->label() != across[1].cell->label() &&
               std::ranges::any_of(across, shows_code);
    }

    /// `LBL S  STO X`, where the next line starts right under `STO X`.
    bool split_label() {
        constexpr std::size_t most_rows_between = 8;
        const PageCell& label = cells_[at_];
        if (label.number || label.label() == no_label || label.gap != Gap::wide ||
            label.phrases.size() > 1) {
            return false;
        }
        const std::string_view rest = trim_start(label.text.substr(label.code.size()));
        const auto rows = std::span{cells_}.subspan(at_ + 1).first(
            std::min(cells_.size() - at_ - 1, most_rows_between));
        const auto below = std::ranges::find_if(rows, &Cell::is_firm);
        if (below == rows.end() || below->number ||
            below->column_of(below->whole) != label.column_of(rest)) {
            return false;
        }
        PageCell first = label;
        first.before = Break::none;
        first.read(rest);
        if (!first.has_lines() && !first.is_unreadable()) return false;
        replace_up_to(at_ + 1);
        result_.push_back(label);
        result_.back().read(label.code);
        result_.push_back(std::move(first));
        return true;
    }

    std::vector<PageCell> cells_;
    std::size_t at_ = 0;
    /// The cells before this one are in the result.
    std::size_t kept_ = 0;
    /// No table with no numbers starts before this cell.
    std::size_t searched_ = 0;
    /// The parts of the rows of the latest such table, with their columns.
    std::vector<std::pair<PageCell, std::size_t>> pieces_;
    std::vector<PageCell> result_;
};

}  // namespace

std::vector<PageCell> stack_columns(std::vector<PageCell> cells) {
    return Stacker{std::move(cells)}.stack();
}

}  // namespace hp32
