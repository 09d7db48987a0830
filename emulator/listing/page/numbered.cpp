#include "emulator/listing/page/numbered.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "emulator/listing/page/chains.h"
#include "emulator/listing/syntax/cells.h"
#include "emulator/machine/program.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// More rows than this between two lines of a routine are prose, not a comment.
constexpr std::size_t most_comment_rows = 6;

/// Where a used mark stands among the other used marks.
struct Seat {
    /// Where its line's text ends in the row.
    std::uint32_t text_end = 0;
    /// How many lines come before it in the row.
    std::uint32_t column = 0;
};

class NumberedReader {
  public:
    explicit NumberedReader(Scan& scan) : scan_{scan}, marks_{find_marks(scan.rows)} {}

    void read() {
        std::optional<std::vector<Chain>> found = follow_chains(marks_, scan_.rows);
        if (!found) {
            scan_.work = max_marks;
            return;
        }
        std::vector<Chain>& chains = *found;
        seat_marks();
        sort_for_reading(chains);
        for (const Chain& chain : chains) {
            if (chain.is_orphan) continue;
            const LineNumber& last = marks_[chain.marks.back()].number;
            longest_.at(last.label) = std::max(longest_.at(last.label), last.count);
        }
        for (const Chain& chain : chains) read_chain(chain);
    }

  private:
    void seat_marks() {
        seats_.resize(marks_.size());
        first_start_.assign(scan_.rows.size(), std::string_view::npos);
        std::optional<MarkIndex> before;
        for (MarkIndex at = 0; at < marks_.size(); ++at) {
            const Mark& mark = marks_[at];
            if (!mark.used) continue;
            seats_[at].text_end = static_cast<std::uint32_t>(row_of(mark).text.size());
            if (before && marks_[*before].row == mark.row) {
                seats_[*before].text_end = mark.start;
                seats_[at].column = seats_[*before].column + 1;
            } else {
                first_start_[mark.row] = mark.start;
            }
            scan_.taken[mark.row] = true;
            before = at;
        }
    }

    /// True if a line stands under the one before it, and beside another.
    [[nodiscard]] bool has_columns(const std::vector<Chain>& chains) const {
        const auto is_stacked = [&](MarkIndex upper, MarkIndex lower) {
            return seats_[lower].column > 0 && marks_[lower].row > marks_[upper].row;
        };
        return std::ranges::any_of(chains, [&](const Chain& chain) {
            return std::ranges::adjacent_find(chain.marks, is_stacked) != chain.marks.end();
        });
    }

    void sort_for_reading(std::vector<Chain>& chains) const {
        // A table lasts while a routine runs on, or the rows follow each other with no blank.
        std::vector<std::size_t> tables(scan_.rows.size());
        std::vector<std::ptrdiff_t> opened(scan_.rows.size() + 1);
        for (const Chain& chain : chains) {
            const auto [top, bottom] = std::ranges::minmax(chain.marks);
            ++opened[marks_[top].row + 1];
            --opened[marks_[bottom].row + 1];
        }
        std::ptrdiff_t running = 0;
        for (std::size_t row = 1; row < tables.size(); ++row) {
            running += opened[row];
            const bool adjoins = scan_.taken[row - 1] && !scan_.rows[row].after_blank;
            tables[row] = tables[row - 1] + (running > 0 || adjoins ? 0 : 1);
        }
        const bool in_columns = has_columns(chains);
        std::ranges::sort(chains, {}, [&](const Chain& chain) {
            const MarkIndex first = chain.marks.front();
            return std::tuple{tables[marks_[first].row], in_columns ? column_at(first) : 0, first};
        });
    }

    /// Rounded, as the numbers of a column need not be quite in line.
    [[nodiscard]] std::size_t column_at(MarkIndex at) const {
        constexpr std::size_t widest_row = 400;
        const std::string_view before = row_of(marks_[at]).text.substr(0, marks_[at].start);
        if (before.find('\t') != std::string_view::npos && before.size() < widest_row) {
            return std::ranges::count(before, '\t');
        }
        return (text_width(before.substr(0, widest_row)) + 4) / 8;
    }

    [[nodiscard]] const Row& row_of(const Mark& mark) const { return scan_.rows[mark.row]; }
    Block& block() { return scan_.blocks.back(); }

    void open_block(const Mark& mark) {
        const bool is_long = mark.number.digits > 2 && mark.number.count < 100;
        const Numbering numbering = !mark.is_lettered() ? Numbering::plain
                                    : is_long           ? Numbering::long_lettered
                                                        : Numbering::lettered;
        scan_.blocks.push_back({numbering, mark.row, mark.row});
    }

    void read_chain(const Chain& chain) {
        open_block(marks_[chain.marks.front()]);
        if (chain.is_orphan) report_orphan(chain);
        for (std::size_t index = 0; index < chain.marks.size() && !scan_.is_full(); ++index) {
            const bool is_last = index + 1 == chain.marks.size();
            read_line(chain.marks[index], is_last ? nullptr : &marks_[chain.marks[index + 1]],
                      chain.has_key_codes);
            ++scan_.work;
        }
    }

    void report_orphan(const Chain& chain) {
        const Mark& mark = marks_[chain.marks.front()];
        const LineNumber& number = mark.number;
        const Mark* before = chain.after ? &marks_[*chain.after] : nullptr;
        const bool is_in_sentence = before != nullptr && mark.placing == Placing::word_start &&
                                    before->placing == Placing::row_start && mark.row > before->row;
        const bool adjoins = before != nullptr && mark.row <= before->row + 1 && !is_in_sentence;
        const bool opens_page = before == nullptr && !mark.is_lettered();
        block().is_quotation = !adjoins && !opens_page && number.count <= longest_.at(number.label);

        const std::string_view text = mark_text(mark, scan_.rows);
        std::string fault = fmt::format("gap in the numbering: no line comes before {}", text);
        if (mark.is_lettered() && number.count == 1) {
            fault = fmt::format("{} should be LBL {}", text, label_name(number.label));
        } else if (before != nullptr && before->number.label == number.label &&
                   before->number.count != number.count + 1) {
            fault = fmt::format("gap in the numbering: {} follows {}", text,
                                mark_text(*before, scan_.rows));
        }
        block().reading.counter = {number.label, std::max(number.count, 1U) - 1};
        block().reading.diagnostics.push_back(
            {Severity::error, row_of(mark).number, line_name(number.label, number.count), fault});
    }

    /// The text that comes after the row of a line and before the next line, row by row.
    std::vector<std::string_view> text_below(MarkIndex at, const Mark* next, std::size_t column) {
        std::vector<std::string_view> below;
        const Mark& mark = marks_[at];
        if (seats_[at].text_end < row_of(mark).text.size()) return below;
        const bool is_bounded =
            next != nullptr && next->row > mark.row && next->row - mark.row <= most_comment_rows;
        for (std::size_t row = mark.row + 1; row < scan_.rows.size(); ++row) {
            const std::string_view text = scan_.rows[row].text;
            if (scan_.taken[row]) {
                // A listing run together and then wrapped goes on at the start of the next row.
                const bool wraps = seats_[at].column > 0 &&
                                   first_start_[row] != std::string_view::npos &&
                                   !scan_.rows[row].after_blank;
                if (wraps) below.push_back(text.substr(0, first_start_[row]));
                break;
            }
            const bool is_indented = column_of(text, trim_start(text)) + 1 >= column;
            const bool is_wanted = column == 0 ? row == mark.row + 1 : is_indented;
            if (!is_bounded && (!is_wanted || scan_.rows[row].after_blank)) break;
            if (scan_.is_fence(row)) continue;
            below.push_back(text);
            scan_.taken[row] = true;
            block().last_row = std::max(block().last_row, row);
        }
        return below;
    }

    void read_line(MarkIndex at, const Mark* next, bool has_key_codes) {
        const Mark& mark = marks_[at];
        const Row& row = row_of(mark);
        std::string_view text = row.text.substr(mark.end(), seats_[at].text_end - mark.end());
        if (has_key_codes) text = skip_key_codes(text);
        std::optional<Entry> entry = read_entry_or_equation(text);

        const std::size_t column = entry ? comment_column_of(at, *entry) : 0;
        std::vector<std::string_view> below = text_below(at, next, column);
        std::string joined;
        if (!entry && !below.empty()) {
            joined = fmt::format("{} {}", trimmed(text), trimmed(below.front()));
            entry = read_entry_or_equation(joined);
            if (entry) below.erase(below.begin());
        }
        if (entry && is_label(entry->phrase.line) && block().reading.counter.count() > 0) {
            open_label_amid_chain(mark);
        }
        block().first_row = std::min<std::size_t>(block().first_row, mark.row);
        block().last_row = std::max<std::size_t>(block().last_row, mark.row);
        add_line(std::move(entry), text, mark);
        const bool stands_alone = seats_[at].column == 0 && joined.empty();
        for (const std::string_view rest : below) {
            read_below(rest, column, stands_alone, row.number);
        }
    }

    /// Where a row must start to go on with this line's comment.
    [[nodiscard]] std::size_t comment_column_of(MarkIndex at, const Entry& entry) const {
        constexpr std::size_t unreachable = 1000;
        if (entry.comment.empty() || seats_[at].column > 0) return unreachable;
        const std::size_t column = column_of(row_of(marks_[at]).text, entry.comment);
        return entry.is_marked ? column - std::min<std::size_t>(column - 1, 2) : column;
    }

    void open_label_amid_chain(const Mark& mark) {
        std::vector<std::string> heading = std::move(block().reading.heading);
        open_block(mark);
        block().reading.heading = std::move(heading);
        if (!mark.is_lettered()) return;
        block().reading.report(Severity::error, row_of(mark).number,
                               fmt::format("{} is a LBL, which must be line 01 of its own letter",
                                           mark_text(mark, scan_.rows)));
    }

    void add_line(std::optional<Entry> entry, std::string_view text, const Mark& mark) {
        const std::size_t row = row_of(mark).number;
        Reading& reading = block().reading;
        if ((!entry || entry->is_loose) && ends_showing_messages(reading.listing.lines)) {
            if (auto message = read_bare_message(text)) entry = std::move(message);
        }
        if (!entry) return block().refuse(text, row);
        if (may_continue_number(*entry) ||
            (entry->is_loose && !read_sequence(first_cell(entry->comment)).empty())) {
            return block().refuse_run_on(text, row);
        }
        block().add(std::move(*entry), row);
        if (mark.number.misspelt || mark.placing == Placing::fused) {
            reading.report(
                Severity::note, row,
                fmt::format("read {} as the line number {}", excerpt(mark_text(mark, scan_.rows)),
                            reading.counter.name()));
        }
    }

    void read_below(std::string_view text, std::size_t column, bool stands_alone, std::size_t row) {
        Reading& reading = block().reading;
        const std::optional<std::string_view> comment = marked_comment(text);
        const bool is_indented = column_of(text, trim_start(text)) + 1 >= column;
        if (comment && !is_indented && stands_alone) {
            reading.heading.push_back(as_comment(*comment));
        } else if (!comment && !is_indented && stands_alone && read_phrase(first_cell(text))) {
            reading.report(Severity::error, row,
                           excerpt(first_cell(text)) + " follows this line but has no line number");
        } else {
            reading.extend_comment(comment.value_or(text));
        }
    }

    Scan& scan_;
    std::vector<Mark> marks_;
    std::vector<Seat> seats_;
    /// By row, where its first line starts.
    std::vector<std::size_t> first_start_;
    /// By letter, the highest line number in a routine that starts properly.
    std::array<std::uint32_t, letter_count + 1> longest_{};
};

}  // namespace

void scan_numbered(Scan& scan) { NumberedReader{scan}.read(); }

}  // namespace hp32
