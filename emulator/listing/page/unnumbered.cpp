#include "emulator/listing/page/unnumbered.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/cells.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// A routine may be interrupted by this many rows of text.
constexpr std::size_t most_interrupting_rows = 30;
constexpr std::size_t no_column = 1000;

std::size_t indent_of(const Row& row) { return column_of(row.text, trim_start(row.text)); }

/// A routine whose label is garbled must not pass for prose.
bool heads_lines_as_label(const Scan& scan, std::size_t row) {
    return row + 1 < scan.rows.size() && is_garbled_label(code_part(scan.rows[row].text)) &&
           scan.is_prose(row + 1) && read_entry(scan.rows[row + 1].text);
}

/// `LBL A  007.5  E02C` with no lines under it is a row of a table of checksums.
bool lists_figures(const Scan& scan, std::size_t row) {
    constexpr std::size_t longest_row = 100;
    const std::string_view text = scan.rows[row].text;
    if (text.size() > longest_row || find_semicolon(text) < text.size()) return false;
    const std::vector<Claim> claims = ClaimReader{}.read(text);
    if (claims.empty() || !claims.front().checksum) return false;
    return row + 1 == scan.rows.size() || !read_entry(scan.rows[row + 1].text) ||
           starts_with_label(scan.rows[row + 1].text);
}

/// Reads routines that follow each other, from a row with a label until the listing ends.
class RunReader {
  public:
    RunReader(Scan& scan, std::size_t label_row) : scan_{scan}, row_{label_row} {
        is_lower_case_ = row().text.find("LBL") == std::string_view::npos;
        while (row_ > 0 && !scan_.rows[row_].after_blank && firm_entry(row_ - 1)) --row_;
        open_block();
    }

    /// The row at which the listing ended.
    std::size_t read() {
        while (row_ < scan_.rows.size() && !scan_.taken[row_] && !scan_.is_full() && read_row()) {
            ++row_;
        }
        if (doubt_ && !has_remarks_) {
            scan_.blocks[doubt_->block].reading.diagnostics.push_back(doubt_->fault);
        }
        return row_;
    }

  private:
    /// A comment that reads as instructions, which is an error unless the listing has plain ones.
    struct Doubt {
        std::size_t block = 0;
        Diagnostic fault;
    };

    Block& block() { return scan_.blocks.back(); }
    [[nodiscard]] const Row& row() const { return scan_.rows[row_]; }

    void open_block() { scan_.blocks.push_back({Numbering::none, row_, row_}); }

    void take_row() {
        for (std::size_t at = block().last_row; at <= row_; ++at) scan_.taken[at] = true;
        block().last_row = row_;
        ++scan_.work;
    }

    [[nodiscard]] std::optional<Entry> firm_entry(std::size_t at) const {
        if (at >= scan_.rows.size() || !scan_.is_prose(at)) return std::nullopt;
        std::optional<Entry> entry = read_entry(scan_.rows[at].text);
        return entry && !entry->is_loose ? entry : std::nullopt;
    }

    /// True if the lines from `first` on end as a routine does: with RTN or GTO, or at a label.
    bool completes_routine(std::size_t first) {
        std::optional<Entry> entry;
        for (run_end_ = std::max(run_end_, first);; ++run_end_) {
            entry = firm_entry(run_end_);
            if (!entry || is_label(entry->phrase.line) || ends_flow(entry->phrase.line)) break;
        }
        return entry && (run_end_ > first || !is_label(entry->phrase.line));
    }

    /// True if the row stands off from the lines before it, in a listing that is not double spaced.
    [[nodiscard]] bool stands_off() const {
        return interrupted_ || (row().after_blank && !is_double_spaced_);
    }

    bool read_row() {
        if (scan_.is_fence(row_)) {
            interrupted_ = true;
            return !block().is_closed();
        }
        if (continues_comment()) return true;
        if (const auto comment = marked_comment(row().text)) {
            heading_.push_back(as_comment(*comment));
            return !block().is_closed() || completes_routine(row_ + 1);
        }
        const bool is_first = block().reading.counter.count() == 0;
        if (starts_with_label(row().text)) {
            if (!is_first && (!heading_.empty() || interrupted_)) return false;
            if (!is_first && stands_off() && lists_figures(scan_, row_)) return false;
            if (!is_first && read_entry(row().text)) open_block();
        } else if (!is_first && stands_off() && !may_go_on()) {
            return read_text();
        }
        return read_code() || read_text();
    }

    /// Usage notes often hold instructions too, but they do not finish a routine.
    bool may_go_on() { return completes_routine(row_) || (!interrupted_ && !block().is_closed()); }

    bool continues_comment() {
        if (stands_off() || indent_of(row()) + 1 < comment_column_) return false;
        const std::optional<Entry> entry = firm_entry(row_);
        // Lines may be indented as far as a comment, above all under a label.
        if (entry && (comment_is_marked_ ||
                      (!entry->comment.empty() && is_unlike_comment(entry->phrase.line)))) {
            return false;
        }
        if (block().reading.counter.count() == 1 && read_entry(row().text)) return false;
        block().reading.extend_comment(marked_comment(row().text).value_or(row().text));
        if (entry && entry->comment.empty()) {
            const bool is_value =
                entry->phrase.line.op == op("number") || trimmed(row().text).size() == 1;
            if (is_value) {
                block().reading.report(
                    Severity::warning, row().number,
                    "took " + excerpt(row().text) + " as a comment, by its column");
            } else {
                weigh_comment(row().text, Likeness::code);
            }
        }
        take_row();
        return true;
    }

    void add(Entry entry) {
        if (is_label(entry.phrase.line) && block().reading.counter.count() > 0) open_block();
        if (block().reading.counter.count() == 1) is_double_spaced_ = row().after_blank;
        block().reading.heading = std::exchange(heading_, {});
        const bool resumes = interrupted_ && !block().reading.heading.empty();
        const std::string passed = resumes ? excerpt(block().reading.heading.front()) : "";
        block().add(std::move(entry), row().number);
        if (resumes) {
            block().reading.report(Severity::note, row().number,
                                   "the routine goes on here; took " + passed + " as a comment");
        }
        comment_column_ = no_column;
        interrupted_ = false;
        take_row();
    }

    bool read_code() {
        if (read_menu_keys() || read_several()) return true;
        std::optional<Entry> entry = read_entry_or_equation(row().text);
        if ((!entry || entry->is_loose) && ends_showing_messages(block().reading.listing.lines) &&
            !block().is_closed()) {
            if (auto message = read_bare_message(row().text)) entry = std::move(message);
        }
        if (!entry) return false;
        const bool is_bare_equation =
            entry->phrase.line.op == op("equation") && !entry->phrase.repair.empty();
        if (is_bare_equation && (block().is_closed() || stands_off())) return false;
        if (entry->is_loose) return read_loose(std::move(*entry));
        read_firm(std::move(*entry));
        return true;
    }

    /// `x?0` and then `>`, or `(DISPLAY FIX)` and then `4`.
    bool read_menu_keys() {
        const std::string_view keys = first_cell(row().text);
        const bool opens_menu = keys.find("?0") != std::string_view::npos || keys.ends_with(')') ||
                                keys.ends_with("?y") || keys.ends_with("?Y");
        if (!opens_menu || row_ + 1 == scan_.rows.size() || read_entry(keys)) return false;
        const std::string joined =
            fmt::format("{} {}", keys, trim_start(scan_.rows[row_ + 1].text));
        std::optional<Entry> entry = read_entry(joined);
        if (!entry || entry->is_loose || scan_.taken[row_ + 1]) return false;
        add(std::move(*entry));
        ++row_;
        take_row();
        return true;
    }

    bool read_several() {
        std::vector<Phrase> phrases = read_punctuated(row().text);
        const std::size_t semicolon =
            phrases.empty() ? find_semicolon(row().text) : row().text.size();
        const std::string_view code = row().text.substr(0, semicolon);
        if (phrases.empty()) phrases = phrases_in_row(code);
        const bool may_be_usage =
            block().is_closed() || (stands_off() && block().reading.counter.count() > 0);
        if (phrases.empty() || (may_be_usage && !is_label(phrases.front().line))) return false;
        for (Phrase& phrase : phrases) add({std::move(phrase)});
        block().reading.extend_comment(marked_comment(row().text.substr(semicolon)).value_or(""));
        block().reading.report(Severity::note, row().number,
                               fmt::format("read {} as {} lines", excerpt(code), phrases.size()));
        return true;
    }

    void read_firm(Entry entry) {
        const std::string_view comment = entry.comment;
        if (is_label(entry.phrase.line) && !entry.is_marked && heads_column(comment)) {
            std::optional<Entry> second = read_entry(comment);
            const bool is_line = second && !second->is_loose;
            if (is_line || is_misspelt(comment)) {
                add({std::move(entry.phrase)});
                return is_line ? read_firm(std::move(*second))
                               : block().refuse(comment, row().number);
            }
        }
        const Likeness likeness = judge_comment(entry, is_lower_case_);
        comment_is_marked_ = entry.is_marked;
        const std::size_t marker_width = entry.is_marked ? 2 : 0;
        add(std::move(entry));
        if (comment.empty()) return;
        comment_column_ =
            std::max(column_of(row().text, comment) - marker_width, indent_of(row()) + 3);
        weigh_comment(comment, likeness);
    }

    void weigh_comment(std::string_view comment, Likeness likeness) {
        has_remarks_ |= likeness == Likeness::remark;
        if (likeness < Likeness::doubtful || (likeness == Likeness::doubtful && doubt_)) return;
        Diagnostic fault{Severity::error, row().number, block().reading.counter.name(),
                         excerpt(comment) +
                             " could be a comment or more of the program; put `;` before it, or "
                             "put each instruction on its own row"};
        if (likeness == Likeness::code) {
            block().reading.diagnostics.push_back(std::move(fault));
        } else {
            doubt_ = {scan_.blocks.size() - 1, std::move(fault)};
        }
    }

    /// True if the next row starts right under `cell`, with an instruction.
    [[nodiscard]] bool heads_column(std::string_view cell) const {
        return firm_entry(row_ + 1) &&
               indent_of(scan_.rows[row_ + 1]) == column_of(row().text, cell);
    }

    /// An instruction with only a space before the words after it.
    bool read_loose(Entry entry) {
        const Line line = entry.phrase.line;
        const bool opens = is_label(line);
        if (!opens && (block().is_closed() || stands_off() || reads_as_sentence(row().text))) {
            return false;
        }
        const std::size_t buried = count_buried_instructions(entry.comment);
        if (buried >= 2) return refuse_paragraph(std::move(entry), buried);
        if (may_continue_number(entry) || may_continue_code(entry)) {
            block().refuse_run_on(row().text, row().number);
            take_row();
            return true;
        }
        const bool is_slight = line.op == op("number") || spec(line.op).name.size() <= 2;
        const bool is_followed =
            row_ + 1 < scan_.rows.size() && read_entry(scan_.rows[row_ + 1].text);
        if (is_slight && !is_followed) return false;
        const bool is_doubtful = !opens && (is_slight || buried > 0 || read_entry(entry.comment));
        if (is_doubtful) entry.is_loose = false;
        add(std::move(entry));
        if (!is_doubtful) return true;
        block().reading.report(Severity::warning, row().number,
                               fmt::format("read {} as {} and a comment", excerpt(row().text),
                                           instruction_text(line)));
        return true;
    }

    /// With few instructions in it, the row may yet turn out to be text about its label.
    bool refuse_paragraph(Entry entry, std::size_t buried) {
        if (buried < 4) add({std::move(entry.phrase)});
        block().reading.counter.skip();
        block().reading.report(
            Severity::error, row().number,
            excerpt(row().text) +
                " runs instructions and unmarked comments together, with no "
                "line numbers to part them; put each instruction on its own row");
        take_row();
        return true;
    }

    /// True if a row that is no line stands where one should, and is too short to be a remark.
    bool is_bad_line() {
        const std::string_view cell = code_part(row().text);
        if (interrupted_ || read_claim(row().text) || read_phrase(cell)) return false;
        if (block().is_closed() && is_spelt(cell, "END")) return false;
        const bool is_lone_word = is_double_spaced_ && std::ranges::all_of(cell, ascii::is_lower);
        if (!block().is_closed() && (is_lone_word || is_ellipsis(cell))) return true;
        const bool is_codelike =
            resembles_phrase(cell) || is_foreign_phrase(cell) || is_misspelt(cell);
        const std::optional<Entry> next = firm_entry(row_ + 1);
        const bool is_followed = next && !is_label(next->phrase.line);
        if (block().is_closed()) {
            return is_codelike && !stands_off() && (is_followed || is_misspelt(cell));
        }
        if (stands_off()) return is_codelike && is_followed;
        const bool is_remark = words_of(cell.substr(0, 80)).size() > 2 || cell.ends_with(':') ||
                               cell.ends_with('.') || cell.starts_with("---") ||
                               cell.starts_with("===");
        return is_codelike || (is_followed && starts_in_capitals(cell)) ||
               (!is_remark && (is_followed || !row().after_blank));
    }

    /// Deals with a row that is no line. False if the listing ends here.
    bool read_text() {
        if (block().reading.counter.count() == 0 || is_bad_line()) {
            block().refuse(row().text, row().number);
            take_row();
            return true;
        }
        if (block().is_closed() || row_ - block().last_row > most_interrupting_rows) return false;
        const std::optional<Entry> next = firm_entry(row_ + 1);
        const bool is_remark = !stands_off() && next && !is_label(next->phrase.line) &&
                               !scan_.rows[row_ + 1].after_blank && !row().text.ends_with(':');
        if (is_remark) {
            block().reading.extend_comment(row().text);
            block().reading.report(Severity::note, row().number,
                                   "took " + excerpt(row().text) + " as a comment");
            take_row();
            return true;
        }
        // Lines that do not finish the routine are left for the page to report.
        if (read_phrase(first_cell(row().text)) || !phrases_in_row(row().text).empty()) {
            return false;
        }
        heading_.push_back(as_comment(trim_start(row().text)));
        interrupted_ = true;
        return true;
    }

    Scan& scan_;
    std::size_t row_;
    /// The rows since the latest line, which become its successor's heading if there is one.
    std::vector<std::string> heading_;
    /// Where a row must start to go on with the latest line's comment.
    std::size_t comment_column_ = no_column;
    /// The row at which the latest look ahead stopped, so that no row is looked at twice.
    std::size_t run_end_ = 0;
    std::optional<Doubt> doubt_;
    bool comment_is_marked_ = false;
    bool has_remarks_ = false;
    bool is_lower_case_ = false;
    bool is_double_spaced_ = false;
    /// Text or a fence has come since the latest line.
    bool interrupted_ = false;
};

}  // namespace

void scan_unnumbered(Scan& scan) {
    for (std::size_t row = 0; row < scan.rows.size() && !scan.is_full();) {
        const bool opens = scan.is_prose(row) && (starts_with_label(scan.rows[row].text) ||
                                                  heads_lines_as_label(scan, row));
        row =
            std::max(row + 1, opens && !lists_figures(scan, row) ? RunReader{scan, row}.read() : 0);
    }
}

}  // namespace hp32
