#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "emulator/listing/page/passages.h"

namespace hp32 {

namespace {

/// One program among several on a page.
struct Version {
    std::vector<const Block*> blocks{};
    std::array<const Block*, letter_count + 1> by_label{};
    /// The block whose label the version before has too; null in the first.
    const Block* again = nullptr;
};

/// A reply may quote only the start of a routine.
bool is_copy(const Grouping& page, const Block& block, const Version& version) {
    const Block* original = version.by_label.at(page.top_of(block).label());
    if (original == nullptr ||
        page.has_cell(block, [](const Cell& cell) { return !cell.has_lines(); })) {
        return false;
    }
    const std::vector<const Line*> lines = page.lines_of(block);
    std::vector<const Line*> originals = page.lines_of(*original, lines.size());
    if (page.top_of(block).row->is_quoted && originals.size() > lines.size()) {
        originals.resize(lines.size());
    }
    return std::ranges::equal(lines, originals, is_same_step);
}

/// A label that comes again starts a new version, together with the rest of its passage.
std::vector<Version> split_versions(const Grouping& page, std::span<const Passage> passages,
                                    Choice& choice) {
    std::vector<Version> versions;
    const auto copies = [&](const Block* block) { return is_copy(page, *block, versions.back()); };
    const auto clashes = [&](const Block* block) {
        const Label label = page.top_of(*block).label();
        return label != no_label && versions.back().by_label.at(label) != nullptr;
    };
    for (const Passage& passage : passages) {
        if (versions.empty()) versions.emplace_back();
        if (std::ranges::all_of(passage.blocks, copies)) {
            choice.skip(passage.blocks, "a second copy of the same lines");
            continue;
        }
        const auto again = std::ranges::find_if(passage.blocks, clashes);
        if (again != passage.blocks.end()) versions.push_back({.again = *again});
        for (const Block* block : passage.blocks) {
            if (clashes(block)) versions.push_back({.again = block});
            versions.back().blocks.push_back(block);
            if (block->kind != BlockKind::doubtful) {
                versions.back().by_label.at(page.top_of(*block).label()) = block;
            }
        }
    }
    return versions;
}

std::string describe(const Grouping& page, const Version& version) {
    std::string labels;
    for (Label label{1}; label <= letter_count; ++label) {
        if (version.by_label.at(label) != nullptr) labels.append(" ").append(label_name(label));
    }
    return fmt::format("{}, LBL{}",
                       rows_text(page, version.blocks.front()->first, version.blocks.back()->end),
                       labels);
}

void ask_for_version(const Grouping& page, const std::vector<Version>& versions,
                     std::optional<int> pick, Choice& choice) {
    constexpr std::size_t most_offered = 9;
    std::string offer;
    for (std::size_t at = 0; at < std::min(choice.versions.size(), most_offered); ++at) {
        offer += fmt::format("{}{} ({})", at > 0 ? ", " : "", at + 1, choice.versions[at]);
    }
    if (pick) return choice.findings.push_back(no_such_version(*pick, offer));
    const PageCell& again = page.top_of(*versions[1].again);
    const std::string_view label = label_name(again.label());
    choice.findings.push_back(
        {Severity::error, again.row->number, fmt::format("{}01", label),
         fmt::format("duplicate label `LBL {}`; the page may have {} versions of a program: {}",
                     label, versions.size(), offer),
         DiagnosticKind::versions, Remedy::choose_version});
}

}  // namespace

Diagnostic no_such_version(int pick, std::string_view offer) {
    return {
        .message = fmt::format("there is no version {}; {}{}", pick,
                               offer.empty() ? "the text has only one" : "the choice is ", offer),
        .kind = DiagnosticKind::versions};
}

bool choose_version(const Grouping& page, std::span<const Passage> passages,
                    std::optional<int> pick, Choice& choice) {
    constexpr std::size_t most_versions = 1000;
    const std::vector<Version> versions = split_versions(page, passages, choice);
    for (const Version& version : versions) {
        if (versions.size() > 1 && choice.versions.size() < most_versions) {
            choice.versions.push_back(describe(page, version));
        }
    }
    const int count = static_cast<int>(versions.size());
    const bool is_chosen = pick ? *pick >= 1 && *pick <= std::max(count, 1) : count <= 1;
    if (!is_chosen) ask_for_version(page, versions, pick, choice);
    for (int number = 1; number <= count; ++number) {
        const std::vector<const Block*>& blocks = versions[number - 1].blocks;
        if (is_chosen && number == pick.value_or(1)) {
            choice.blocks = blocks;
        } else {
            choice.skip(blocks, fmt::format("version {}", number));
        }
    }
    const auto first = std::ranges::find_if(passages, [&](const Passage& passage) {
        return std::ranges::binary_search(choice.blocks, passage.blocks.back());
    });
    if (first != passages.end()) choice.target = first->target();
    return is_chosen;
}

}  // namespace hp32
