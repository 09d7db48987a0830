#include "emulator/listing/formats/d32_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <utility>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/formats/d32.h"
#include "emulator/text/escapes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr auto d32_headings = std::to_array<std::string_view>(
    {"STACK", "REGS", "EREGS", "FLAGS", "SEED", "MODE", "EQUATION LIST", "PROGRAM"});

/// A row cut at its `#`.
struct CommentedRow {
    std::string_view text;
    std::string_view comment;

    explicit CommentedRow(const Row& row) {
        const std::size_t mark = row.text.find('#');
        text = trimmed(row.text.substr(0, mark));
        if (mark != std::string_view::npos) comment = trimmed(row.text.substr(mark + 1));
    }

    [[nodiscard]] bool is_heading(std::string_view name) const {
        return text.empty() && is_spelt(comment, name);
    }
};

bool has_d32_row(std::span<const Row> rows, std::string_view text) {
    return std::ranges::any_of(
        rows, [&](const Row& row) { return is_spelt(CommentedRow{row}.text, text); });
}

bool has_d32_heading(std::span<const Row> rows, std::string_view name) {
    return std::ranges::any_of(rows,
                               [&](const Row& row) { return CommentedRow{row}.is_heading(name); });
}

/// A DM32 starts each file that it saves in this way, and ends it with PGMEND.
bool starts_as_saved(std::span<const Row> rows) {
    return !rows.empty() && CommentedRow{rows[0]}.is_heading("STACK");
}

class D32Reader {
  public:
    D32Contents read(std::span<const Row> rows) && {
        for (const Row& row : rows) {
            take_row(CommentedRow{row}, row.number);
            if (reading().is_full()) return {too_many_lines()};
        }
        if (!rows.empty()) check_ending(rows);
        Listing& listing = reading().listing;
        listing.footer = std::move(reading().heading);
        SavedState& state = contents_.settings.state;
        if (state.line > listing.lines.size()) state.line = 0;
        if (state.equation > listing.equations.size()) state.equation = 0;
        listing.saved = state;
        report_extra_registers();
        for (Diagnostic& loss : unused_d32_settings(contents_.settings)) {
            contents_.losses.push_back(std::move(loss));
        }
        return std::move(contents_);
    }

  private:
    enum class Section : std::uint8_t { settings, equations, program };

    Reading& reading() { return contents_.reading; }

    void report(Severity severity, std::string message) {
        reading().diagnostics.push_back({severity, row_, "", std::move(message)});
    }

    /// Joins a row that ends in a backslash to the next, and reads them as one.
    void take_row(const CommentedRow& row, std::size_t number) {
        if (wrapped_.empty()) row_ = number;
        const std::size_t lines_before = reading().listing.lines.size();
        if (section_ != Section::settings && row.text.ends_with('\\')) {
            wrapped_.append(row.text).back() = ' ';
        } else if (!row.text.empty()) {
            has_content_ = true;
            read_row(trimmed(std::exchange(wrapped_, {}).append(row.text)));
        }
        const auto is_heading = [&](std::string_view name) { return row.is_heading(name); };
        if (row.comment.empty() || std::ranges::any_of(d32_headings, is_heading)) return;
        if (reading().listing.lines.size() > lines_before) {
            return reading().extend_comment(row.comment);
        }
        (section_ == Section::program ? reading().heading : contents_.remarks)
            .push_back(as_comment(row.comment));
    }

    void read_row(std::string_view text) {
        if (section_ == Section::program) {
            if (!is_spelt(text, "PGMEND")) return read_line(text);
            section_ = Section::settings;
            has_program_end_ = true;
        } else if (section_ == Section::equations) {
            if (!is_spelt(text, "EQNEND")) return read_listed_equation(text);
            section_ = Section::settings;
        } else if (is_spelt(text, "PGM") || is_spelt(text, "EQN")) {
            section_ = is_spelt(text, "PGM") ? Section::program : Section::equations;
        } else {
            read_setting(text);
        }
    }

    void read_setting(std::string_view text) {
        if (take_prefix(text, "NAME:")) {
            contents_.name = trimmed(text);
        } else if (names_d32_setting(text)) {
            if (auto fault = read_d32_setting(text, contents_.settings)) {
                report(fault->severity, std::move(fault->message));
            }
        } else if (read_phrase(text)) {
            report(Severity::error, excerpt(text) + " stands outside PGM and PGMEND");
        } else {
            report(Severity::warning,
                   fmt::format("passed over {}, which a DM32 would refuse; a comment starts with #",
                               excerpt(text)));
            contents_.remarks.push_back(as_comment(text));
        }
    }

    void read_line(std::string_view text) {
        if (std::string_view words = text; take_prefix(words, "EQN:")) {
            if (std::optional<D32Equation> read = read_d32_equation(words)) {
                add_line({{.op = op("equation"), .equation = read->equation}},
                         std::move(read->spelling));
                if (!read->is_exact) report_rounding(trimmed(words), read->equation);
                return;
            }
        }
        if (std::optional<D32Number> read = read_d32_number(unescape(text))) {
            const Line line{.op = op("number"), .number = read->parsed.outcome.value};
            add_line({line}, std::move(read->spelling));
            if (!read->parsed.exact) report_rounding(text, instruction_text(line));
        } else if (std::optional<Phrase> phrase = read_phrase(text)) {
            add_line(std::move(*phrase), "");
        } else if (text.starts_with("XEQ") && text.find(':') != std::string_view::npos) {
            reading().counter.skip();
            reading().report(Severity::error, row_,
                             excerpt(text) + " calls into another file, as only a DM32 can");
        } else {
            reading().refuse(text, row_);
        }
    }

    void add_line(Phrase phrase, std::string spelling) {
        const Label label = label_defined(phrase.line);
        reading().add(std::move(phrase), row_);
        contents_.line_spellings.push_back(std::move(spelling));
        if (label != no_label && labels_.test(label)) {
            reading().report(Severity::error, row_,
                             fmt::format("duplicate label `LBL {}`", label_name(label)));
        }
        labels_.set(label);
    }

    /// An equation that is not in a DM32's tokens is read as any listing's would be.
    void read_listed_equation(std::string_view text) {
        std::optional<D32Equation> read = read_d32_equation(text);
        std::optional<std::string> equation = read ? read->equation : read_equation(text);
        if (!equation) return report(Severity::error, "cannot read the equation " + excerpt(text));
        if (read && !read->is_exact) report_rounding(text, *equation);
        reading().listing.equations.push_back(std::move(*equation));
        contents_.equation_spellings.push_back(read ? std::move(read->spelling) : "");
    }

    void report_rounding(std::string_view text, std::string_view taken) {
        contents_.losses.push_back(
            {Severity::warning, row_, section_ == Section::program ? reading().counter.name() : "",
             section_ == Section::program && is_number(reading().listing.lines.back())
                 ? fmt::format("{} is rounded to {}: numbers have 12 digits and exponents to ±499",
                               excerpt(text), taken)
                 : fmt::format("the numbers in {} are taken as decimals of 12 digits",
                               excerpt(taken))});
    }

    /// A file written by hand may leave out any part, and PGMEND too.
    void check_ending(std::span<const Row> rows) {
        row_ = rows.back().number;
        if (!wrapped_.empty()) {
            return report(Severity::error, "the file is cut short in an equation");
        }
        if (section_ == Section::equations) {
            return report(Severity::error, "the file is cut short: EQNEND is missing");
        }
        if (has_program_end_) return;
        const bool is_saved = starts_as_saved(rows);
        if (has_d32_heading(rows, "PROGRAM") ||
            (is_saved && (!has_content_ || has_d32_heading(rows, "SEED")))) {
            report(Severity::error, "the file is cut short: PGMEND is missing");
        } else if (is_saved) {
            report(Severity::warning, "the file may be cut short: a DM32 would end it with PGMEND");
        }
    }

    /// A DM32 has registers ±100 to ±999, which a program reaches by storing their number in i.
    void report_extra_registers() {
        const std::vector<Line>& lines = reading().listing.lines;
        std::vector<std::size_t> found;
        for (std::size_t at = 0; at + 1 < lines.size(); ++at) {
            const Number size =
                lines[at].number.is_negative() ? -lines[at].number : lines[at].number;
            const bool is_extra = size >= Number::integer(100) && size < Number::integer(1000);
            if (is_extra && lines[at + 1].op == op("STO") &&
                lines[at + 1].operand == index_operand) {
                found.push_back(at);
            }
        }
        if (found.empty() ||
            std::ranges::find(lines, indirect_operand, &Line::operand) == lines.end()) {
            return;
        }
        reading().diagnostics.push_back(about_line(
            reading().listing, found[0], Severity::warning,
            fmt::format(
                "only a DM32 has register {}{}; here (i) gives INVALID (i)",
                instruction_text(lines[found[0]]),
                found.size() > 1 ? fmt::format(" and {} more like it", found.size() - 1) : "")));
    }

    D32Contents contents_;
    Section section_ = Section::settings;
    /// The row on which the text being read starts.
    std::size_t row_ = 0;
    /// The rows so far of an equation that goes on in the next.
    std::string wrapped_;
    std::bitset<letter_count + 1> labels_;
    bool has_content_ = false;
    bool has_program_end_ = false;
};

/// True if nothing but settings comes before the program or the equation list, or the end.
bool opens_with_settings(std::span<const Row> rows) {
    bool has_setting = false;
    for (const Row& row : rows) {
        std::string_view text = CommentedRow{row}.text;
        if (is_spelt(text, "PGM")) return true;
        if (is_spelt(text, "EQN")) return has_setting || has_d32_row(rows, "EQNEND");
        // `FN= A` is a program line too, and any text may have a name.
        if (text.empty() || take_prefix(text, "FN=") || take_prefix(text, "NAME:")) continue;
        if (!names_d32_setting(text)) return false;
        has_setting = true;
    }
    return has_setting || starts_as_saved(rows);
}

}  // namespace

bool is_d32(std::span<const Row> rows) {
    if (opens_with_settings(rows)) return true;
    if (starts_as_saved(rows) && has_d32_heading(rows, "REGS")) return true;
    return has_d32_row(rows, "PGM") &&
           (has_d32_row(rows, "PGMEND") || has_d32_heading(rows, "PROGRAM"));
}

D32Contents read_d32_contents(std::span<const Row> rows) { return D32Reader{}.read(rows); }

D32Contents read_d32_text(std::string_view text) {
    const std::string plain = plain_text(text);
    const std::vector<Row> rows = split_rows(plain);
    if (rows.size() > max_rows) return {too_many_lines()};
    if (!rows.empty() && !is_d32(rows)) {
        return {refusal({.message = "this is not a DM32 state file"})};
    }
    return read_d32_contents(rows);
}

Reading read_d32(std::span<const Row> rows) {
    D32Contents contents = read_d32_contents(rows);
    for (Diagnostic& loss : contents.losses) {
        contents.reading.diagnostics.push_back(std::move(loss));
    }
    return std::move(contents.reading);
}

}  // namespace hp32
