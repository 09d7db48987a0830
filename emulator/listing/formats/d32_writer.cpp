#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/formats/d32.h"
#include "emulator/listing/formats/d32_reader.h"
#include "emulator/listing/listing.h"
#include "emulator/listing/matching.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// A DM32 wraps an equation before its row would reach this length. It cuts rows after 132 bytes.
constexpr std::size_t d32_wrap_length = 124;

/// The program's lines, and then the listed equations as lines.
std::vector<Line> lines_and_equations(const Listing& listing) {
    std::vector<Line> lines = listing.lines;
    for (const std::string& equation : listing.equations) {
        lines.push_back({.op = op("equation"), .equation = equation});
    }
    return lines;
}

/// For each of `lines_and_equations(listing)`, the spelling that it has in the original file, or an
/// empty one if it is new.
std::vector<std::string> kept_spellings(const Listing& listing, const D32Contents& original) {
    const std::vector<Line> before = lines_and_equations(original.reading.listing);
    const std::vector<Line> after = lines_and_equations(listing);
    std::vector<std::string> spellings = original.line_spellings;
    spellings.insert(spellings.end(), original.equation_spellings.begin(),
                     original.equation_spellings.end());

    const auto key = [](const Line& line) { return std::pair{line.op, instruction_text(line)}; };
    const Matches matches = matching_lines(before, after);
    std::vector<std::string> kept(after.size());
    std::multimap<std::pair<Op, std::string>, std::string> moved;
    for (std::size_t at = 0; at < before.size(); ++at) {
        if (const std::optional<std::size_t> place = matches[at]) {
            kept[*place] = std::move(spellings[at]);
        } else if (!spellings[at].empty()) {
            moved.emplace(key(before[at]), std::move(spellings[at]));
        }
    }
    for (std::size_t at = 0; at < after.size() && !moved.empty(); ++at) {
        const auto [first, end] = moved.equal_range(key(after[at]));
        if (kept[at].empty() && first != end) kept[at] = std::move(moved.extract(first).mapped());
    }
    return kept;
}

class D32Writer {
  public:
    D32Writer(const Listing& listing, D32Contents original)
        : listing_{listing},
          state_{listing.saved.value_or(SavedState{})},
          original_{std::move(original)},
          kept_{kept_spellings(listing, original_)},
          writes_comments_{has_comments(original_.reading.listing)} {}

    D32File write() && {
        if (!original_.name.empty()) {
            text() += ("NAME: " + to_ascii(original_.name)).substr(0, d32_wrap_length) + '\n';
        }
        write_comments("", original_.remarks);
        text() += print_d32_settings(state_, original_.settings);
        write_equation_list();
        write_program();
        report_what_is_left_out();
        tidy(file_.diagnostics);
        if (has_error(file_.diagnostics)) text().clear();
        return std::move(file_);
    }

  private:
    std::string& text() { return file_.text; }

    void report(Severity severity, std::string message) {
        file_.diagnostics.push_back({severity, 0, line_name_, std::move(message)});
    }

    void write_equation_list() {
        text() += fmt::format("\n# EQUATION LIST\nEQNPTR: {}\nEQN\n", state_.equation);
        for (std::size_t at = 0; at < listing_.equations.size(); ++at) {
            write_equation("", listing_.equations[at], kept_[listing_.lines.size() + at]);
            text() += '\n';
        }
        text() += "EQNEND\n";
    }

    void write_program() {
        text() += fmt::format("\n# PROGRAM\nPTR: {}\nPGM\n", state_.line);
        LineCounter counter;
        for (std::size_t at = 0; at < listing_.lines.size(); ++at) {
            counter.advance(listing_.lines[at]);
            line_name_ = counter.name();
            write_line(listing_.lines[at], kept_[at]);
        }
        line_name_.clear();
        if (writes_comments_) write_comments("  ", listing_.footer);
        text() += "PGMEND\n";
    }

    void write_line(const Line& line, const std::string& kept) {
        if (writes_comments_) write_comments("  ", line.heading);
        if (is_equation(line)) {
            write_equation("  EQN:", line.equation, kept);
        } else {
            text() += "  " + (kept.empty() ? accepted(spell_d32_instruction(line)) : kept);
        }
        if (writes_comments_ && !line.comment.empty()) return write_comment(" ", line.comment);
        text() += '\n';
    }

    std::string accepted(D32Spelling spelling) {
        if (!spelling.lacking.empty()) {
            report(Severity::error, "a DM32 does not have " + spelling.lacking);
        }
        return std::move(spelling.text);
    }

    /// Spells an equation afresh, and says so if that takes other tokens.
    std::string new_spelling(const std::string& equation) {
        const Family family = listing_.model.value_or(model_32sii).family;
        std::string words = accepted(spell_d32_equation(equation, family));
        if (words.empty()) return words;
        const std::optional<D32Equation> written = read_d32_equation(words);
        if (!written) {
            report(Severity::error, excerpt(equation) + " is too long in a DM32's tokens");
        } else if (written->equation != equation) {
            report(Severity::note, fmt::format("for a DM32, {} is written as {}", excerpt(equation),
                                               excerpt(written->equation)));
        }
        return words;
    }

    void write_equation(std::string_view start, const std::string& equation,
                        const std::string& kept) {
        const std::string words = kept.empty() ? new_spelling(equation) : kept;
        text() += start;
        for (const std::string_view word : words_of(words)) {
            if (row_length() + 1 + word.size() >= d32_wrap_length) text() += "\\\n";
            text().append(" ").append(word);
        }
    }

    void write_comments(std::string_view indent, const std::vector<std::string>& comments) {
        for (const std::string& comment : comments) write_comment(indent, comment);
    }

    /// Ends the row with a comment, which goes on in further rows if it is long.
    void write_comment(std::string_view space, const std::string& comment) {
        const std::string ascii = to_ascii(comment);
        std::string_view rest = ascii;
        do {
            text().append(space).append("# ");
            const std::size_t room = d32_wrap_length - std::min(row_length(), d32_wrap_length);
            text().append(rest.substr(0, room)) += '\n';
            rest.remove_prefix(std::min(room, rest.size()));
        } while (!rest.empty());
    }

    std::size_t row_length() { return text().size() - (text().rfind('\n') + 1); }

    void report_what_is_left_out() {
        const auto sums = std::span{state_.variables.values}.subspan(first_sum);
        if (!std::ranges::all_of(sums, &Number::is_zero)) {
            report(Severity::warning, "a .d32 file has no place for the statistics sums");
        }
        if (state_.modes.base != Base::decimal) {
            report(Severity::warning, "a .d32 file has no place for the base, so it opens in DEC");
        }
        if (!writes_comments_ && has_comments(listing_)) {
            report(Severity::note, "the comments are left out, as a DM32 does not keep them");
        }
    }

    const Listing& listing_;
    SavedState state_;
    D32Contents original_;
    std::vector<std::string> kept_;
    /// A DM32 drops comments when it saves, so only a file that already has some is given any.
    bool writes_comments_;
    /// That of the line being written, if any.
    std::string line_name_;
    D32File file_;
};

}  // namespace

D32File print_d32(const Listing& listing, std::string_view original) {
    return D32Writer{listing, read_d32_text(original)}.write();
}

}  // namespace hp32
