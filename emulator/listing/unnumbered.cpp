#include "emulator/listing/unnumbered.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/claims.h"
#include "emulator/listing/spelling.h"
#include "emulator/listing/text.h"

namespace hp32 {

namespace {

/// A routine may be interrupted by this many rows of text.
constexpr std::size_t most_interrupting_rows = 30;
constexpr std::size_t no_column = 1000;

std::size_t indent_of(const Row& row) { return column_of(row.text, trim_start(row.text)); }

bool starts_with_label(std::string_view text) {
    constexpr std::size_t start_length = 32;
    const std::string start = fold_spelling(trim_start(text).substr(0, start_length));
    if (start.find("LBL") == std::string::npos) return false;
    const std::optional<Entry> entry = read_entry(text);
    if (!entry) {
        return start.starts_with("LBL") &&
               (is_foreign_phrase(first_cell(text)) || !read_punctuated(text).empty());
    }
    return is_label(entry->phrase.line);
}

/// `Enter the rate` starts like an instruction.
bool reads_as_sentence(std::string_view text) {
    const std::string_view word = take_word(text);
    return word.size() > 2 && ascii::is_upper(word[0]) &&
           std::ranges::all_of(word.substr(1), ascii::is_lower);
}

/// True if `text` starts with a word in capitals that is nearly an instruction.
bool is_misspelt(std::string_view text) {
    const std::string_view word = take_word(text);
    if (word.size() <= 2 || std::ranges::any_of(word, ascii::is_lower)) return false;
    // A real name with many words after it starts a sentence.
    return find_op(word) ? first_cell(text).size() <= 3 : suggest_name(word).has_value();
}

/// How many instructions with an operand stand among the words of a comment.
std::size_t count_buried_instructions(std::string_view text) {
    constexpr std::size_t enough = 8;
    std::size_t count = 0;
    std::string_view before = take_word(text);
    for (auto word = take_word(text); !word.empty() && count < enough; word = take_word(text)) {
        const std::optional<Op> name = word.size() == 1 ? find_op(before) : std::nullopt;
        if (name && takes_operand(*name) && (before.size() <= 3 || ascii::is_upper(before[1])))
            ++count;
        before = word;
    }
    return count;
}

/// The phrases of a row that has several, all parted alike: by single spaces or by wide gaps.
std::vector<Phrase> phrases_in_row(std::string_view code) {
    code = trimmed(code);
    if (first_cell(code).size() == code.size()) {
        return read_phrase(code) ? std::vector<Phrase>{} : read_sequence(code);
    }
    std::vector<Phrase> phrases;
    constexpr std::size_t longest_cell = 200;
    for (; !code.empty() && phrases.size() <= max_listing_lines; code = trim_start(code)) {
        const std::string_view cell = first_cell(code.substr(0, longest_cell));
        std::optional<Phrase> phrase = read_phrase(cell);
        if (!phrase) return {};
        phrases.push_back(std::move(*phrase));
        code.remove_prefix(cell.size());
    }
    // Fewer cells may be a line and comments that look like code.
    const bool is_routine =
        phrases.size() == 3 && is_label(phrases[0].line) && ends_flow(phrases[2].line);
    return phrases.size() > 3 || is_routine ? phrases : std::vector<Phrase>{};
}

/// Reads routines that follow each other, from a row with a label until the listing ends.
class RunReader {
  public:
    RunReader(Scan& scan, std::size_t label_row) : scan_{scan}, row_{label_row} {
        while (row_ > 0 && !scan_.rows[row_].after_blank && firm_entry(row_ - 1)) --row_;
        open_block();
    }

    /// The row at which the listing ended.
    std::size_t read() {
        while (row_ < scan_.rows.size() && !scan_.taken[row_] && !scan_.is_full() && read_row()) {
            ++row_;
        }
        return row_;
    }

  private:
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
        // The lines under a label may be indented as far as its comment.
        if (block().reading.counter.count() == 1 && read_entry(row().text)) return false;
        block().reading.extend_comment(marked_comment(row().text).value_or(row().text));
        if (read_phrase(row().text)) {
            block().reading.report(Severity::warning, row().number,
                                   "took " + excerpt(row().text) + " as a comment, by its column");
        }
        take_row();
        return true;
    }

    void add(Entry entry) {
        if (is_label(entry.phrase.line) && block().reading.counter.count() > 0) open_block();
        if (block().reading.counter.count() == 1) is_double_spaced_ = row().after_blank;
        block().reading.heading = std::exchange(heading_, {});
        block().add(std::move(entry), row().number);
        comment_column_ = no_column;
        interrupted_ = false;
        take_row();
    }

    void fail(std::string message) {
        block().reading.counter.skip();
        block().reading.report(Severity::error, row().number, std::move(message));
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
        if (!opens_menu || row_ + 1 == scan_.rows.size() || read_phrase(keys)) return false;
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
        std::optional<Entry> second = entry.is_marked ? std::nullopt : read_entry(comment);
        if (second && second->is_loose) second.reset();
        if (second && is_label(second->phrase.line) && second->comment.empty()) {
            return fail(
                "without line numbers, columns cannot be told from comments; put the "
                "columns below each other");
        }
        const bool is_code = second || (!entry.is_marked && is_misspelt(comment));
        if (is_code && is_label(entry.phrase.line) && heads_column(comment)) {
            add({std::move(entry.phrase)});
            return second ? read_firm(std::move(*second)) : block().refuse(comment, row().number);
        }
        const std::size_t marker_width = entry.is_marked ? 2 : 0;
        add(std::move(entry));
        if (comment.empty()) return;
        comment_column_ =
            std::max(column_of(row().text, comment) - marker_width, indent_of(row()) + 3);
        if (!second || !(takes_operand(second->phrase.line.op) || ends_flow(second->phrase.line)))
            return;
        block().reading.report(Severity::warning, row().number,
                               "took " + excerpt(comment) + " as a comment");
    }

    /// True if the next row starts right under `cell`, with an instruction.
    [[nodiscard]] bool heads_column(std::string_view cell) const {
        return firm_entry(row_ + 1) &&
               indent_of(scan_.rows[row_ + 1]) == column_of(row().text, cell);
    }

    bool read_loose(Entry entry) {
        const bool opens = is_label(entry.phrase.line);
        if (!opens && (block().is_closed() || stands_off() || reads_as_sentence(row().text)))
            return false;
        const std::size_t buried = count_buried_instructions(entry.comment);
        if (buried >= 2) {
            const std::string text = excerpt(row().text);
            if (buried < 4) {
                add({std::move(entry.phrase)});
            }
            fail(text +
                 " runs instructions and unmarked comments together, with no line numbers "
                 "to part them; put each instruction on its own row");
            return true;
        }
        const Line line = entry.phrase.line;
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

    /// True if a row that is no line stands where one should, and is too short to be a remark.
    bool is_bad_line() {
        const std::string_view cell = code_part(row().text);
        if (interrupted_ || read_claim(row().text) || read_phrase(cell)) return false;
        const bool is_codelike =
            resembles_phrase(cell) || is_foreign_phrase(cell) || is_misspelt(cell);
        const std::optional<Entry> next = firm_entry(row_ + 1);
        const bool is_followed = next && !is_label(next->phrase.line);
        if (block().is_closed())
            return is_codelike && !stands_off() && (is_followed || is_misspelt(cell));
        if (stands_off()) return is_codelike && is_followed;
        const bool is_remark = words_of(cell.substr(0, 80)).size() > 2 || cell.ends_with(':') ||
                               cell.ends_with('.') || cell.starts_with("---") ||
                               cell.starts_with("===");
        return is_codelike || (!is_remark && (is_followed || !row().after_blank));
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
        if (read_phrase(first_cell(row().text)) || !phrases_in_row(row().text).empty())
            return false;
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
    bool is_double_spaced_ = false;
    /// Text or a fence has come since the latest line.
    bool interrupted_ = false;
};

}  // namespace

void scan_unnumbered(Scan& scan) {
    for (std::size_t row = 0; row < scan.rows.size() && !scan.is_full();) {
        const bool opens = scan.is_prose(row) && starts_with_label(scan.rows[row].text);
        row = std::max(row + 1, opens ? RunReader{scan, row}.read() : 0);
    }
}

}  // namespace hp32
