#include "emulator/listing/formats/clean_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/listing/syntax/entry.h"
#include "emulator/listing/syntax/line_number.h"
#include "emulator/listing/syntax/numerals.h"
#include "emulator/machine/program.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// The word after `; model:`, if the row is that and no more.
std::optional<std::string_view> declared_name(const Row& row) {
    std::string_view text = trim_start(row.text);
    if (!take_prefix(text, ";")) return std::nullopt;
    text = trim_start(text);
    if (!take_prefix(text, "MODEL:")) return std::nullopt;
    const std::string_view name = take_word(text);
    return text.empty() && !name.empty() ? std::optional{name} : std::nullopt;
}

/// What follows a `;` and the space after it.
std::string comment_from(std::string_view text) {
    text.remove_prefix(text.starts_with("; ") ? 2 : std::min<std::size_t>(text.size(), 1));
    return as_comment(text);
}

class CleanReader {
  public:
    explicit CleanReader(std::span<const Row> rows) : rows_{rows} {
        const auto found = std::ranges::find_if(
            rows, [](const Row& row) { return declared_name(row).has_value(); });
        if (found != rows.end()) declaration_ = &*found;
    }

    std::optional<Reading> read() && {
        if (declaration_ != nullptr) skip_surroundings();
        for (const Row& row : rows_) {
            read_row(row);
            if (is_page_ && declaration_ == nullptr) return std::nullopt;
            if (reading_.is_full()) return too_many_lines();
        }
        if (reading_.listing.lines.empty() && reading_.listing.equations.empty() &&
            declaration_ == nullptr) {
            return std::nullopt;
        }
        if (declaration_ == nullptr) warn_of_bases(reading_);
        if (follows_line_) take_closing_claims();
        reading_.listing.footer = std::move(reading_.heading);
        return std::move(reading_);
    }

  private:
    /// True for a row that nobody could have meant as part of a listing.
    static bool is_surrounding_text(const Row& row) {
        const std::string_view text = trim_start(row.text);
        std::string_view code = trim_end(text.substr(0, find_semicolon(text)));
        // Parsing each row of prose as an equation would take most of the time.
        const bool is_wordy = 2 * std::ranges::count_if(code, ascii::is_lower) > std::ssize(code);
        return !code.empty() && !take_number(code) && !read_phrase(code) &&
               !resembles_phrase(code) && !is_foreign_phrase(code) &&
               (is_wordy || !read_bare_equation(code)) && !is_spelt(code, "EQUATION LIST") &&
               !is_spelt(code.substr(0, 3), "EQN");
    }

    /// Leaves out a title above the declaration, and prose that a blank row or a fence parts from
    /// the last line.
    void skip_surroundings() {
        const auto first = std::find_if_not(
            rows_.begin(), rows_.begin() + (declaration_ - rows_.data()), is_surrounding_text);
        const auto is_parted = [](const Row& row) {
            return row.after_blank || trim_start(row.text).starts_with("```");
        };
        const auto end =
            std::find_if(std::find_if_not(rows_.rbegin(), rows_.rend(), is_surrounding_text).base(),
                         rows_.end(), is_parted);
        for (const std::span<const Row> skipped :
             {std::span{rows_.begin(), first}, std::span{end, rows_.end()}}) {
            if (skipped.empty()) continue;
            reading_.diagnostics.push_back(
                {Severity::note, skipped[0].number, "",
                 fmt::format("skipped {}{}, outside the listing", excerpt(skipped[0].text),
                             skipped.size() > 1
                                 ? fmt::format(" and {} more rows", skipped.size() - 1)
                                 : "")});
        }
        rows_ = {first, end};
    }

    void read_row(const Row& row) {
        const std::string_view text = trim_start(row.text);
        if (row.after_blank && follows_line_) take_closing_claims();
        if (row.after_blank) follows_line_ = false;
        if (&row == declaration_) return declare(declared_name(row).value_or(""), row.number);
        if (text.starts_with(";=") && take_printed_claim(text)) return;
        if (text.starts_with(';')) return reading_.heading.push_back(comment_from(text));

        const std::size_t semicolon = find_semicolon(text);
        const std::string_view code = trim_end(text.substr(0, semicolon));
        if (is_spelt(code, "EQUATION LIST")) {
            in_equation_list_ = true;
        } else if (in_equation_list_) {
            read_listed_equation(code, row.number);
        } else {
            is_page_ |= declaration_ == nullptr && semicolon < text.size() &&
                        !read_punctuated(text).empty();
            read_line(code, comment_from(text.substr(semicolon)), row.number);
        }
    }

    void declare(std::string_view typed, std::size_t row) {
        std::string_view name = typed;
        if (take_prefix(name, "HP")) take_prefix(name, "-");
        for (const Model& model : models) {
            if (std::ranges::equal(name, model.name, {}, ascii::upper, ascii::upper)) {
                reading_.listing.model = model;
            }
        }
        if (reading_.listing.model || is_spelt(name, "ANY")) return;
        reading_.diagnostics.push_back(
            {.row = row,
             .message =
                 fmt::format("unknown model {}: use 32s, 32sii or expanded", excerpt(typed))});
    }

    bool take_printed_claim(std::string_view text) {
        std::optional<Claim> claim = read_claim(text);
        if (!claim) return false;
        claim->label = reading_.counter.label();
        reading_.listing.printed_claims.push_back(*claim);
        return true;
    }

    /// Checksum rows that close a routine belong to it, not to the label below them.
    void take_closing_claims() {
        std::vector<std::string>& rows = reading_.heading;
        const auto is_claim = [](const std::string& row) { return read_claim(row).has_value(); };
        const auto end = std::ranges::find_if_not(rows, is_claim);
        for (auto row = rows.begin(); row != end; ++row) reading_.extend_comment(*row);
        rows.erase(rows.begin(), end);
    }

    void read_listed_equation(std::string_view code, std::size_t row) {
        std::optional<Phrase> phrase = read_phrase(code);
        follows_line_ = false;
        if (phrase && phrase->line.op == op("equation")) {
            return reading_.listing.equations.push_back(std::move(phrase->line.equation));
        }
        reading_.diagnostics.push_back(
            {.row = row,
             .message = excerpt(code) + " is in the equation list, but is no `EQN:` row"});
    }

    void read_line(std::string_view code, std::string comment, std::size_t row) {
        const std::optional<LineNumber> number = take_number(code);
        std::optional<Phrase> phrase = read_phrase(code);
        if (!phrase) {
            is_page_ |= !is_bad_line(code);
            return reading_.refuse(code, row);
        }
        // On a page, `RCL X   B` is a line and its comment.
        const std::string_view cell = first_cell(code);
        is_page_ |=
            cell.size() < code.size() && phrase->line.op != op("equation") && read_phrase(cell);
        if (is_label(phrase->line)) start_routine();
        const bool is_duplicate = is_label(phrase->line) && labels_.test(phrase->line.operand);
        if (is_label(phrase->line)) labels_.set(phrase->line.operand);
        shows_messages_ |= phrase->line.op == op("SF") && phrase->line.operand == 10;
        phrase->line.comment = std::move(comment);
        reading_.add(std::move(*phrase), row);
        follows_line_ = true;
        if (number) check_number(*number, row);
        if (!is_duplicate) return;
        // A page may have two versions of its program.
        is_page_ = true;
        reading_.report(Severity::error, row, "duplicate label " + excerpt(code));
    }

    /// False for what a page may have among its lines: prose, a claim, a bare equation, a message
    /// under flag 10, or the start or end of another calculator's program.
    [[nodiscard]] bool is_bad_line(std::string_view code) const {
        const bool is_lower_word =
            reading_.counter.count() > 0 && std::ranges::all_of(code, ascii::is_lower);
        const bool is_foreign_edge = is_foreign_phrase(code) &&
                                     (is_spelt(code.substr(0, 3), "LBL") || is_spelt(code, "END"));
        return (resembles_phrase(code) || is_lower_word) && !is_foreign_edge && !shows_messages_ &&
               !read_claim(code) && !read_bare_equation(code) && !code.ends_with(':');
    }

    void start_routine() {
        if (follows_line_ && !claims_stand_above_) take_closing_claims();
        claims_stand_above_ = std::ranges::any_of(reading_.heading, [](const std::string& row) {
            return read_claim(row).value_or(Claim{}).checksum.has_value();
        });
        renumbered_ = false;
    }

    /// A number without a letter is a line number only if something follows it.
    static std::optional<LineNumber> take_number(std::string_view& code) {
        const std::optional<LineNumber> number = read_line_number(code);
        if (!number || number->closing != 0 || number->misspelt) return std::nullopt;
        const std::string_view rest = code.substr(number->length);
        if (rest.empty() ? number->label == no_label : !ascii::is_space(rest[0])) return {};
        if (number->digits < 2) return std::nullopt;
        code = trim_start(rest);
        return number;
    }

    void check_number(const LineNumber& number, std::size_t row) {
        const LineCounter& counter = reading_.counter;
        const std::string& comment = reading_.listing.lines.back().comment;
        // The lines may be run together, with the next one inside this comment.
        if (declaration_ == nullptr && !comment.empty()) is_page_ |= holds_line_number(comment);
        // The checksums of an HP-33s or HP-35s listing need sorting out.
        is_page_ |= number.digits > 2 && number.count < 100;
        if (renumbered_ || (number.label == counter.label() && number.count == counter.count())) {
            return;
        }
        is_page_ = renumbered_ = true;
        reading_.report(Severity::error, row,
                        fmt::format("gap in the numbering: {} stands where {} should be",
                                    line_name(number.label, number.count), counter.name()));
    }

    static bool holds_line_number(std::string_view comment) {
        for (auto word = take_word(comment); !comment.empty(); word = take_word(comment)) {
            const std::optional<LineNumber> number = read_line_number(word);
            if (number && number->digits >= 2 && number->length == word.size()) return true;
        }
        return false;
    }

    std::span<const Row> rows_;
    const Row* declaration_ = nullptr;
    Reading reading_;
    std::bitset<letter_count + 1> labels_;
    bool in_equation_list_ = false;
    /// No blank row has come since the latest line.
    bool follows_line_ = false;
    bool claims_stand_above_ = false;
    bool shows_messages_ = false;
    /// The numbers of this routine have already gone wrong.
    bool renumbered_ = false;
    bool is_page_ = false;
};

}  // namespace

std::optional<Reading> read_clean(std::span<const Row> rows) { return CleanReader{rows}.read(); }

}  // namespace hp32
