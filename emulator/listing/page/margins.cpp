#include "emulator/listing/page/margins.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/table.h"
#include "emulator/listing/page/model_names.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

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
        if (block.label() == no_label || block.reading.listing.lines.size() < 2) continue;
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

}  // namespace hp32
