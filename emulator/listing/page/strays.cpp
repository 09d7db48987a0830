#include "emulator/listing/page/strays.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::size_t longest_stray = 100;

/// Right under a listing, a few words may be a garbled last line.
bool may_be_last_line(std::string_view text) {
    const std::string_view cell = first_cell(text.substr(0, longest_stray));
    return !cell.empty() && words_of(cell).size() <= 4 && ascii::is_alphanumeric(cell.back()) &&
           !read_claim(cell);
}

/// `A3 RTN` or `03 RTN`.
bool is_misnumbered_line(std::string_view text) {
    const std::string_view number = take_word(text);
    const std::optional<Phrase> phrase = read_phrase(code_part(text.substr(0, longest_stray)));
    return phrase && phrase->line.op != op("number") && number.size() >= 2 && number.size() <= 5 &&
           (number[0] == '0' || ascii::is_upper(number[0])) &&
           std::ranges::all_of(number.substr(1), ascii::is_digit);
}

/// Rows in a row that read as program lines.
struct StrayRun {
    std::size_t count = 0;
    /// Numbers and lone letters in prose are no sign of a program.
    bool has_instruction = false;
};

StrayRun stray_run_at(const Scan& scan, std::size_t first) {
    StrayRun run;
    for (std::size_t row = first; row < scan.rows.size() && scan.is_prose(row);
         ++row, ++run.count) {
        const std::string_view cell = code_part(scan.rows[row].text.substr(0, longest_stray));
        const std::optional<Phrase> phrase = read_phrase(cell);
        const std::vector<Phrase> phrases = phrase ? std::vector{*phrase} : read_sequence(cell);
        if (phrases.empty()) break;
        run.has_instruction |= cell.size() > 1 && phrases.back().line.op != op("number");
    }
    return run;
}

}  // namespace

void report_strays(Scan& scan) {
    for (std::size_t row = 0; row < scan.rows.size(); ++row) {
        const Row& first = scan.rows[row];
        const bool adjoins =
            row > 0 && scan.taken[row - 1] && !first.after_blank && scan.is_prose(row);
        if (adjoins && is_misnumbered_line(first.text)) {
            scan.diagnostics.push_back(
                {.row = first.number,
                 .message = excerpt(first.text) + " ends the listing with a wrong line number"});
            continue;
        }
        const auto [count, has_instruction] = stray_run_at(scan, row);
        row += std::max<std::size_t>(count, 1) - 1;
        if (!has_instruction && !(adjoins && (count > 0 || may_be_last_line(first.text)))) continue;
        scan.diagnostics.push_back(
            {adjoins ? Severity::warning : Severity::note, first.number, "",
             fmt::format("skipped {}{}, outside the listing", excerpt(first_cell(first.text)),
                         count > 1 ? fmt::format(" and {} more", count - 1) : "")});
    }
}

void report_unread_labels(Scan& scan) {
    std::bitset<letter_count + 1> seen;
    for (const Block& block : scan.blocks) seen.set(block.label());
    for (std::size_t row = 0; row < scan.rows.size(); ++row) {
        const std::string_view text = scan.taken[row] ? "" : scan.rows[row].text;
        for (auto at = text.find("LBL "); at != std::string_view::npos;
             at = text.find("LBL ", at + 1)) {
            const std::string_view rest = text.substr(at + 4, 2);
            const bool is_letter = !rest.empty() && ascii::is_upper(rest[0]) &&
                                   (rest.size() == 1 || !ascii::is_letter(rest[1]));
            if (!is_letter || seen.test(letter_number(rest[0]))) continue;
            seen.set(letter_number(rest[0]));
            scan.diagnostics.push_back(
                {Severity::warning, scan.rows[row].number, "",
                 fmt::format("skipped {}: no routine could be read for its LBL {}", excerpt(text),
                             rest[0])});
        }
    }
}

}  // namespace hp32
