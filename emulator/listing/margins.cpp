#include "emulator/listing/margins.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>

#include "emulator/instructions/table.h"
#include "emulator/listing/claims.h"
#include "emulator/listing/spelling.h"
#include "emulator/listing/text.h"

namespace hp32 {

namespace {

constexpr std::size_t longest_stray = 100;

struct PlacedClaim {
    Claim claim;
    std::size_t row = 0;
};

/// A sentence may speak of bytes without giving a label's size.
bool is_bare_size(std::string_view text) { return words_of(text.substr(0, 80)).size() <= 4; }

std::vector<PlacedClaim> find_claims(Scan& scan) {
    std::vector<PlacedClaim> found;
    ClaimReader reader;
    for (std::size_t row = 0; row < scan.rows.size() && found.size() < max_listing_lines; ++row) {
        const std::string_view text = scan.taken[row] ? "" : scan.rows[row].text;
        if (auto doubt = doubt_about_checksums(text)) {
            scan.diagnostics.push_back({Severity::note, scan.rows[row].number, "", *doubt});
        }
        for (const Claim& claim : reader.read(text)) {
            if (claim.checksum || is_bare_size(text)) found.push_back({claim, row});
        }
    }
    return found;
}

/// True if no blank row or text but claims parts two rows.
bool are_adjacent(const Scan& scan, std::size_t upper, std::size_t lower) {
    constexpr std::size_t farthest = 3;
    if (lower <= upper || lower - upper > farthest) return false;
    const auto between = scan.rows.subspan(upper + 1, lower - upper);
    return std::ranges::none_of(between, &Row::after_blank);
}

/// Of some blocks in the order of the page, the one that a claim on `row` is about.
Block* owner_among(const std::vector<Block*>& blocks, const Scan& scan, std::size_t row,
                   bool stand_above) {
    const auto next = std::ranges::upper_bound(blocks, row, {}, &Block::first_row);
    Block* below = next == blocks.end() ? nullptr : *next;
    Block* above = next == blocks.begin() ? nullptr : *(next - 1);
    if (above == nullptr || below == nullptr) return above == nullptr ? below : above;
    const bool closes = are_adjacent(scan, above->last_row, row);
    const bool opens = are_adjacent(scan, row, below->first_row);
    return (closes == opens ? stand_above : opens) ? below : above;
}

enum class Named : std::uint8_t { nothing, another_model, this_model };

/// Models are named as `HP-41`, `HP 15C`, `DM42`, `41CV` or `35s`.
Named model_named_in(std::string_view text) {
    constexpr std::string_view suffixed =
        "11C 12C 15C 16C 20S 28S 29C 32S 33S 34C 35S 41C 42S 48G 48S";
    Named named = Named::nothing;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (at > 0 && ascii::is_alphanumeric(text[at - 1])) continue;
        std::string_view name = text.substr(at);
        const bool has_maker = take_prefix(name, "HP") || take_prefix(name, "DM");
        if (has_maker && !take_prefix(name, "-")) take_prefix(name, " ");
        if (name.size() < 2 || !ascii::is_digit(name[0]) || !ascii::is_digit(name[1])) continue;
        const std::string number = fold_spelling(name.substr(0, 3));
        const bool is_known = number.size() == 3 && suffixed.find(number) != std::string_view::npos;
        if (!has_maker && !is_known) continue;
        if (name.starts_with("32")) return Named::this_model;
        named = Named::another_model;
    }
    return named;
}

bool names_only_other_models(const Scan& scan) {
    Named named = Named::nothing;
    for (const Row& row : scan.rows) named = std::max(named, model_named_in(row.text));
    return named == Named::another_model;
}

void attach_claim(Block& block, const Claim& claim, std::size_t row, bool is_foreign_page) {
    const bool is_long = block.numbering == Numbering::long_lettered;
    if (!is_long && (!is_foreign_page || block.numbering == Numbering::lettered)) {
        return block.reading.listing.lines.front().heading.push_back(claim_text(claim));
    }
    if (!claim.checksum) return;
    block.reading.diagnostics.push_back(
        {Severity::note, row, "",
         is_long ? "passed over this checksum: the numbering is that of an HP-33s or HP-35s, whose "
                   "checksums differ"
                 : "passed over this checksum: the page names only other calculators"});
}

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

bool heads_equation_list(std::string_view text) {
    text = trimmed(marked_comment(text).value_or(text));
    return take_prefix(text, "EQUATION LIST") && (text.empty() || text == ":");
}

std::optional<Phrase> listed_equation(std::string_view text) {
    std::optional<Entry> entry = read_entry_or_equation(text);
    if (!entry || entry->phrase.line.op != op("equation")) return std::nullopt;
    return std::move(entry->phrase);
}

}  // namespace

std::vector<std::string> take_equation_list(Scan& scan) {
    std::vector<std::string> equations;
    bool in_list = false;
    for (std::size_t row = 0; row < scan.rows.size() && !scan.is_full(); ++row) {
        const Row& text = scan.rows[row];
        const bool is_heading = heads_equation_list(text.text);
        in_list = (in_list || is_heading) && !scan.taken[row];
        if (!in_list || is_heading || !scan.is_prose(row)) continue;
        std::optional<Phrase> phrase = listed_equation(text.text);
        if (phrase) {
            equations.push_back(std::move(phrase->line.equation));
            scan.taken[row] = true;
            ++scan.work;
        } else {
            in_list = false;
            scan.diagnostics.push_back({Severity::note, text.number, "",
                                        "the equation list ends before " + excerpt(text.text)});
        }
    }
    return equations;
}

void attach_headings(Scan& scan) {
    for (Block& block : scan.blocks) {
        if (block.reading.listing.lines.empty()) continue;
        std::vector<std::string> above;
        for (std::size_t row = block.first_row;
             row-- > 0 && !scan.taken[row] && !scan.is_prose(row);) {
            const std::optional<std::string_view> comment = marked_comment(scan.rows[row].text);
            if (!comment || read_claim(*comment)) continue;
            above.push_back(as_comment(*comment));
            scan.taken[row] = true;
        }
        std::vector<std::string>& heading = block.reading.listing.lines.front().heading;
        heading.insert(heading.begin(), above.rbegin(), above.rend());
    }
}

void attach_claims(Scan& scan) {
    // Under no letter stand all the labels.
    std::array<std::vector<Block*>, letter_count + 1> by_label;
    for (Block& block : scan.blocks) {
        if (block.label() == no_register || block.reading.listing.lines.size() < 2) continue;
        by_label.at(block.label()).push_back(&block);
        by_label.front().push_back(&block);
    }
    if (by_label.front().empty()) return;
    for (auto& blocks : by_label) std::ranges::stable_sort(blocks, {}, &Block::first_row);

    const std::vector<PlacedClaim> claims = find_claims(scan);
    const auto first = std::ranges::find_if(
        claims, [](const PlacedClaim& placed) { return placed.claim.checksum.has_value(); });
    const bool stand_above = first != claims.end() && first->row < by_label.front()[0]->first_row;
    const bool is_foreign_page = !claims.empty() && names_only_other_models(scan);
    for (const auto& [claim, row] : claims) {
        Block* owner = owner_among(by_label.at(claim.label), scan, row, stand_above);
        if (owner != nullptr) attach_claim(*owner, claim, scan.rows[row].number, is_foreign_page);
    }
}

bool is_headed_foreign(const Scan& scan, std::size_t row) {
    constexpr std::size_t most_heading_rows = 4;
    const std::size_t top = row - std::min(row, most_heading_rows);
    while (row-- > top && (!scan.taken[row] || marked_comment(scan.rows[row].text))) {
        const Named named = model_named_in(scan.rows[row].text.substr(0, 400));
        if (named != Named::nothing) return named == Named::another_model;
    }
    return false;
}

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
