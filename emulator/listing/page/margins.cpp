#include <algorithm>
#include <array>
#include <map>

#include "emulator/listing/page/choose.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

// What the text round a program says about it: its headings and its checksums.

namespace {

/// The comment rows that touch a block, with nothing but blank rows and claims between.
void keep_comments_round(const Grouping& page, const Block& block, std::vector<bool>& keeps) {
    const auto is_margin = [&](std::size_t at) {
        const CellKind kind = page.cells[at].kind;
        const bool is_figure = kind == CellKind::claim || kind == CellKind::furniture;
        return page.cells[at].role == Role::outside && (kind == CellKind::comment || is_figure);
    };
    for (std::size_t at = block.first; at-- > 0 && is_margin(at);) keeps[at] = true;
    for (std::size_t at = block.end;
         at < keeps.size() && is_margin(at) && page.cells[at].before != Break::edge; ++at) {
        keeps[at] = true;
    }
}

struct FoundClaim {
    Claim claim;
    std::size_t cell = 0;
};

/// Comments that are kept hold their own claims.
std::vector<FoundClaim> find_claims(const Grouping& page, Choice& choice) {
    std::vector<FoundClaim> found;
    ClaimReader reader;
    for (std::size_t at = 0; at < page.cells.size() && found.size() < max_listing_lines; ++at) {
        const PageCell& cell = page.cells[at];
        // The figure under `Checksum:` looks like a line by itself.
        const bool is_figure = at > 0 && page.cells[at - 1].role == Role::outside && !cell.number &&
                               cell.text.size() == 4;
        const bool is_read = (cell.role == Role::outside || is_figure) && !choice.keeps_comment[at];
        const std::string_view text = is_read ? cell.text : "";
        for (const Claim& claim : reader.read(text)) {
            if (is_tied(claim, text)) found.push_back({claim, at});
        }
        if (!has_digit(text)) continue;
        if (auto doubt = doubt_about_checksums(text)) {
            choice.findings.push_back({Severity::note, cell.row->number, "", *doubt});
        }
    }
    return found;
}

/// True if no blank row and little text parts two cells.
bool are_adjacent(const Grouping& page, std::size_t upper, std::size_t lower) {
    constexpr std::size_t farthest = 3;
    if (lower <= upper || lower - upper > farthest) return false;
    return std::ranges::none_of(std::span{page.cells}.subspan(upper + 1, lower - upper),
                                [](const PageCell& cell) { return cell.before == Break::blank; });
}

/// Of some blocks in the order of the page, the one that a claim in the cell `at` is about.
const Block* owner_among(const Blocks& blocks, const Grouping& page, std::size_t at,
                         bool stand_above) {
    const auto next = std::ranges::upper_bound(blocks, at, {}, &Block::first);
    const Block* below = next == blocks.end() ? nullptr : *next;
    const Block* above = next == blocks.begin() ? nullptr : *(next - 1);
    if (above == nullptr || below == nullptr) return above == nullptr ? below : above;
    const bool closes = are_adjacent(page, above->end - 1, at);
    const bool opens = are_adjacent(page, at, below->first);
    return (closes == opens ? stand_above : opens) ? below : above;
}

/// A checksum with no label may stand far from its routine, which is the one that has it, if any
/// does.
std::map<std::uint16_t, const Block*> routines_by_checksum(const Grouping& page,
                                                           const Blocks& blocks) {
    std::map<std::uint16_t, const Block*> routines;
    for (const Block* block : blocks) {
        std::vector<Line> lines;
        for (const PageCell& cell : page.cells_of(*block)) {
            if (cell.role == Role::line && cell.has_lines()) lines.push_back(cell.line());
        }
        for (const std::uint16_t checksum : either_checksum(lines)) routines[checksum] = block;
    }
    return routines;
}

void place_claims(const Grouping& page, Choice& choice) {
    // Slot 0 holds every routine, for a claim that names no label.
    std::array<Blocks, letter_count + 1> by_label;
    for (const Block& block : page.blocks) {
        const PageCell& top = page.top_of(block);
        const Label label = top.label();
        if (block.kind != BlockKind::routine || (block.lines < 2 && top.phrases.size() < 2)) {
            continue;
        }
        if (label != no_label) by_label.at(label).push_back(&block);
        by_label.front().push_back(&block);
    }
    if (by_label.front().empty()) return;
    const std::vector<FoundClaim> claims = find_claims(page, choice);
    const auto first = std::ranges::find_if(
        claims, [](const FoundClaim& found) { return found.claim.checksum.has_value(); });
    const bool stand_above = first != claims.end() && first->cell < by_label.front()[0]->first;
    const bool is_foreign = choice.target == Target::hp35s || choice.target == Target::other;
    const auto by_checksum =
        routines_by_checksum(page, first != claims.end() ? choice.blocks : Blocks{});
    for (const auto& [claim, at] : claims) {
        const Block* owner = owner_among(by_label.at(claim.label), page, at, stand_above);
        if (!std::ranges::binary_search(choice.blocks, owner)) continue;
        if (claim.label == no_label && claim.checksum && by_checksum.contains(*claim.checksum)) {
            owner = by_checksum.at(*claim.checksum);
        }
        const bool closes_routine =
            at >= owner->first && (at < owner->end || are_adjacent(page, owner->end - 1, at));
        if (!closes_routine && is_loose_size(claim, page.cells[at].text)) continue;
        if (!is_foreign) {
            choice.claims.push_back({claim, &page.cells[at], owner});
        } else if (claim.checksum) {
            choice.findings.push_back({Severity::note, page.cells[at].row->number, "",
                                       "passed over this checksum, which is another calculator's"});
        }
    }
    std::ranges::stable_sort(choice.claims, {}, &PlacedClaim::block);
}

}  // namespace

void read_margins(const Grouping& page, Choice& choice) {
    choice.keeps_comment.resize(page.cells.size());
    for (const Block* block : choice.blocks) {
        keep_comments_round(page, *block, choice.keeps_comment);
    }
    for (std::size_t at = 0; at < page.cells.size(); ++at) {
        // A listing that declares its model has its worked examples in such rows.
        const PageCell& cell = page.cells[at];
        const bool is_own = page.declaration != nullptr && cell.role == Role::outside &&
                            cell.text.starts_with(';') && choice.skipped.empty();
        choice.keeps_comment[at] =
            (choice.keeps_comment[at] || is_own) && cell.kind == CellKind::comment;
    }
    place_claims(page, choice);
}

}  // namespace hp32
