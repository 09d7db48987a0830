#include "emulator/listing/page/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/cells.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// The part of a row that stands in one column.
struct Piece {
    Row row;
    std::size_t column = 0;
    std::optional<Line> line;
};

std::optional<Line> line_in(std::string_view text) {
    std::optional<Entry> entry = read_entry(text);
    return entry && !entry->is_loose ? std::optional{std::move(entry->phrase.line)} : std::nullopt;
}

bool holds_label(const Piece& piece) { return piece.line && is_label(*piece.line); }

/// True if, in this order, something can reach each line and each label has lines.
bool makes_sense(std::span<const Piece> pieces) {
    for (std::size_t at = 1; at < pieces.size(); ++at) {
        const std::optional<Line>& before = pieces[at - 1].line;
        const bool is_skippable = at > 1 && pieces[at - 2].line && may_skip(*pieces[at - 2].line);
        if (!before || is_skippable) continue;
        if (holds_label(pieces[at]) ? is_label(*before) : ends_flow(*before)) return false;
    }
    return true;
}

/// Rows under a label, cut where its row has further instructions.
class ColumnTable {
  public:
    explicit ColumnTable(std::span<const Row> rows) {
        const std::string_view top = rows.front().text;
        counts_tabs_ =
            top.find('\t') != std::string_view::npos && top.find("\t\t") == std::string_view::npos;
        for (const std::string_view cell : split_cells(top)) {
            if (line_in(cell)) starts_.push_back(place_of(top, cell));
        }
        if (starts_.size() < 2 || !add_row(rows[0])) return;
        while (height_ < rows.size() && !rows[height_].after_blank && add_row(rows[height_])) {
            ++height_;
        }
        down_ = across_;
        std::ranges::stable_sort(down_, {}, &Piece::column);
    }

    [[nodiscard]] std::size_t height() const { return height_; }
    [[nodiscard]] std::size_t width() const { return starts_.size(); }
    [[nodiscard]] const std::vector<Piece>& downwards() const { return down_; }

    /// False for comments that look like code, and for a label beside its first line.
    [[nodiscard]] bool has_columns() const {
        if (height_ < 2 || across_.size() < width() + 2) return false;
        const Piece& below = across_[width()];
        const auto shows_code = [](const Piece& piece) {
            return piece.column > 0 && piece.line && is_unlike_comment(*piece.line);
        };
        return below.column == 0 && !holds_label(below) &&
               std::ranges::any_of(across_, shows_code) && (is_headed() || makes_sense(down_));
    }

    [[nodiscard]] bool may_read_across() const { return !is_headed() && makes_sense(across_); }

  private:
    [[nodiscard]] bool is_headed() const {
        return std::ranges::all_of(std::span{across_}.first(width()), holds_label);
    }

    /// Single tabs part the cells of a table, however wide they are.
    [[nodiscard]] std::size_t place_of(std::string_view row, std::string_view cell) const {
        constexpr std::size_t tab_width = 8;
        return counts_tabs_ ? tab_width * std::count(row.data(), cell.data(), '\t')
                            : column_of(row, cell);
    }

    /// False, adding nothing, if the row has no instruction.
    bool add_row(const Row& row) {
        constexpr std::size_t widest_row = 400;
        if (row.text.size() > widest_row) return false;
        const std::size_t first = across_.size();
        for (const std::string_view cell : split_cells(row.text)) {
            // A column need not be quite in line.
            const auto next =
                std::upper_bound(starts_.begin() + 1, starts_.end(), place_of(row.text, cell) + 1);
            const auto column = static_cast<std::size_t>(next - starts_.begin() - 1);
            if (across_.size() > first && across_.back().column == column) continue;
            if (across_.size() > first) {
                std::string_view& left = across_.back().row.text;
                left = trim_end({left.data(), cell.data()});
            }
            const std::string_view rest = row.text.substr(cell.data() - row.text.data());
            across_.push_back({{rest, row.number}, column, line_in(cell)});
        }
        const bool has_line = std::ranges::any_of(std::span{across_}.subspan(first),
                                                  [](const Piece& piece) { return !!piece.line; });
        if (!has_line) across_.resize(first);
        return has_line && (first > 0 || across_.size() == width());
    }

    bool counts_tabs_ = false;
    std::vector<std::size_t> starts_;
    std::size_t height_ = 1;
    std::vector<Piece> across_;
    std::vector<Piece> down_;
};

Diagnostic report_on(const ColumnTable& table, std::size_t row) {
    if (table.may_read_across()) {
        return {.row = row,
                .message =
                    "with no line numbers, these columns could be read downwards or "
                    "across; put each instruction on its own row"};
    }
    return {Severity::note, row, "",
            fmt::format("read these {} columns downwards, one after the other", table.width())};
}

}  // namespace

std::vector<Diagnostic> stack_columns(std::vector<Row>& rows) {
    std::vector<Diagnostic> reports;
    std::vector<Row> stacked;
    stacked.reserve(rows.size());
    for (std::span<const Row> rest{rows}; !rest.empty();) {
        if (!is_spelt(trim_start(rest[0].text).substr(0, 3), "LBL")) {
            stacked.push_back(rest[0]);
            rest = rest.subspan(1);
            continue;
        }
        const ColumnTable table{rest};
        if (table.has_columns()) {
            const std::size_t top = stacked.size();
            for (const Piece& piece : table.downwards()) stacked.push_back(piece.row);
            stacked[top].after_blank = rest[0].after_blank;
            reports.push_back(report_on(table, rest[0].number));
        } else {
            stacked.insert(stacked.end(), rest.data(), rest.data() + table.height());
        }
        rest = rest.subspan(table.height());
    }
    rows = std::move(stacked);
    return reports;
}

}  // namespace hp32
