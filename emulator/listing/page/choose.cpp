#include "emulator/listing/page/choose.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace hp32 {

namespace {

/// One program among several on a page.
struct Version {
    Blocks blocks{};
    std::array<const Block*, letter_count + 1> by_label{};
    /// The block whose label the version before has too; null in the first.
    const Block* again = nullptr;
};

class Chooser {
  public:
    explicit Chooser(const Grouping& page) : page_{page} {
        const bool has_orphan =
            std::ranges::find(page.blocks, BlockKind::orphan, &Block::kind) != page.blocks.end();
        for (const Block& block : page.blocks) {
            if (block.kind != BlockKind::routine) continue;
            called_ |= block.targets;
            if (block.lines > 1) defined_ |= block.labels;
            if (has_orphan) note_numbers(block);
        }
    }

    Choice choose(std::optional<int> pick) && {
        for (const Block& block : page_.blocks) place(block);
        const std::vector<Passage> passages = find_passages(page_, kept_, choice_);
        if (take_version(split_versions(passages), pick)) add_unattached();
        const auto first = std::ranges::find_if(passages, [&](const Passage& passage) {
            return std::ranges::binary_search(choice_.blocks, passage.blocks.back());
        });
        if (first != passages.end()) choice_.target = first->target;
        read_margins(page_, choice_);
        return std::move(choice_);
    }

  private:
    void note_numbers(const Block& block) {
        for (const PageCell& cell : page_.cells_of(block)) {
            if (cell.number) numbered_[{cell.number->label, cell.number->count}] = &cell;
        }
    }

    void place(const Block& block) {
        const bool is_headless = block.kind == BlockKind::headless;
        if (block.kind == BlockKind::snippet || (is_headless && block.has_foreign_line)) {
            choice_.skip({&block}, "lines with no label");
        } else if (is_headless || block.kind == BlockKind::equation_list) {
            unattached_.push_back(&block);
        } else if (block.kind == BlockKind::routine && is_mention(block)) {
            choice_.skip({&block}, "text about a label");
        } else if (block.kind != BlockKind::orphan || !skip_quotation(block)) {
            kept_.push_back(&block);
        }
    }

    /// A label with words beside it and no lines, as in a list of what each label does, or one that
    /// stands alone in the text.
    [[nodiscard]] bool is_mention(const Block& block) const {
        const PageCell& cell = page_.top_of(block);
        if (block.lines > 1 || block.numbering > Numbering::plain || cell.kind != CellKind::line ||
            cell.likeness > Likeness::remark || (block.labels & called_ & ~defined_).any()) {
            return false;
        }
        const bool follows_routine = !kept_.empty() && !page_.is_parted(*kept_.back(), block);
        if (cell.gap == Gap::space) return !follows_routine || cell.before != Break::none;
        const bool leads_on =
            block.end < page_.cells.size() && page_.cells[block.end].role == Role::line;
        return !follows_routine && !leads_on && defined_.any();
    }

    /// Skips a block whose numbers the page has in a whole routine too. A reply may give a line
    /// again in order to correct it.
    bool skip_quotation(const Block& block) {
        if (kept_.empty() && block.numbering == Numbering::plain) return false;
        bool differs = false;
        for (const PageCell& cell : page_.cells_of(block)) {
            if (!cell.number) continue;
            const auto found = numbered_.find({cell.number->label, cell.number->count});
            if (found == numbered_.end()) return false;
            differs |= cell.is_firm() && found->second->has_lines() &&
                       !same_step(found->second->line(), cell.line());
        }
        choice_.skip({&block},
                     differs ? "lines that differ from the listing's; if they correct it, change it"
                             : "lines quoted from the listing");
        return true;
    }

    /// It stops once it has more than `most`.
    [[nodiscard]] std::vector<const Line*> lines_of(const Block& block, std::size_t most) const {
        std::vector<const Line*> lines;
        for (const PageCell& cell : page_.cells_of(block)) {
            if (cell.role != Role::line) continue;
            for (const Phrase& phrase : cell.phrases) {
                if (lines.size() > most) return lines;
                lines.push_back(&phrase.line);
            }
        }
        return lines;
    }

    /// A reply may quote only the start of a routine.
    [[nodiscard]] bool is_copy(const Block& block, const Version& version) const {
        const Block* original = version.by_label.at(page_.top_of(block).label());
        if (original == nullptr || block.has_unreadable_line) return false;
        const std::vector<const Line*> lines = lines_of(block, max_page_instructions);
        const std::size_t most = lines.size() - (page_.top_of(block).row->is_quoted ? 1 : 0);
        return std::ranges::equal(
            lines, lines_of(*original, most),
            [](const Line* left, const Line* right) { return same_step(*left, *right); });
    }

    /// A label that comes again starts a new version, together with the rest of its passage.
    std::vector<Version> split_versions(std::span<const Passage> passages) {
        std::vector<Version> versions(1);
        const auto copies = [&](const Block* block) { return is_copy(*block, versions.back()); };
        const auto clashes = [&](const Block* block) {
            const Label label = page_.top_of(*block).label();
            return label != no_label && versions.back().by_label.at(label) != nullptr;
        };
        for (const Passage& passage : passages) {
            if (std::ranges::all_of(passage.blocks, copies)) {
                choice_.skip(passage.blocks, "a second copy of the same lines");
                continue;
            }
            const auto again = std::ranges::find_if(passage.blocks, clashes);
            if (again != passage.blocks.end()) versions.push_back({.again = *again});
            for (const Block* block : passage.blocks) {
                if (clashes(block)) versions.push_back({.again = block});
                versions.back().blocks.push_back(block);
                if (block->kind == BlockKind::doubtful) continue;
                versions.back().by_label.at(page_.top_of(*block).label()) = block;
            }
        }
        return versions;
    }

    [[nodiscard]] std::string describe(const Version& version) const {
        std::string text =
            page_.rows_text(version.blocks.front()->first, version.blocks.back()->end) + ", LBL";
        for (Label label{1}; label <= letter_count; ++label) {
            if (version.by_label.at(label) != nullptr) text.append(" ").append(label_name(label));
        }
        return text;
    }

    /// False, with an error, if the user must pick.
    bool take_version(const std::vector<Version>& versions, std::optional<int> pick) {
        constexpr int most_listed = 1000;
        constexpr int most_offered = 9;
        const int count = static_cast<int>(versions.size());
        const int wanted = pick.value_or(count == 1 ? 1 : 0);
        std::string offer;
        for (int number = 1; number <= count; ++number) {
            const Version& version = versions[number - 1];
            if (number == wanted) choice_.blocks = version.blocks;
            if (count == 1) break;
            if (number != wanted) choice_.skip(version.blocks, fmt::format("version {}", number));
            if (number <= most_listed) choice_.versions.push_back(describe(version));
            if (number > most_offered) continue;
            offer += fmt::format("{}{} ({})", number > 1 ? ", " : "", number, describe(version));
        }
        if (wanted >= 1 && wanted <= count) return true;
        choice_.findings.push_back(pick ? no_such_version(*pick, offer)
                                        : ask_for_version(versions, offer));
        return false;
    }

    [[nodiscard]] Diagnostic ask_for_version(const std::vector<Version>& versions,
                                             std::string_view offer) const {
        const PageCell& again = page_.top_of(*versions[1].again);
        const std::string_view label = label_name(again.label());
        const std::string message =
            fmt::format("duplicate label `LBL {}`; the page may have {} versions of a program: {}",
                        label, versions.size(), offer);
        return {Severity::error, again.row->number,        fmt::format("{}01", label),
                message,         DiagnosticKind::versions, Remedy::choose_version};
    }

    /// The equation list belongs to every version. Lines that end as a routine does and have no
    /// label may be a part of the program, unless its line numbers show that it is whole.
    void add_unattached() {
        const bool is_numbered = std::ranges::none_of(
            choice_.blocks, [](const Block* block) { return block->numbering == Numbering::none; });
        for (const Block* block : unattached_) {
            if (block->kind == BlockKind::headless && is_numbered) {
                choice_.skip({block}, "lines with no label");
            } else {
                choice_.blocks.push_back(block);
            }
        }
        std::ranges::sort(choice_.blocks);
    }

    const Grouping& page_;
    Choice choice_;
    /// The blocks that are part of some listing.
    Blocks kept_;
    Blocks unattached_;
    LabelSet called_;
    /// The labels that have lines under them.
    LabelSet defined_;
    /// By letter and number, the lines of the routines that start properly.
    std::map<std::pair<Label, std::uint32_t>, const Cell*> numbered_;
};

}  // namespace

Diagnostic no_such_version(int pick, std::string_view offer) {
    return {
        .message = fmt::format("there is no version {}; {}{}", pick,
                               offer.empty() ? "the text has only one" : "the choice is ", offer),
        .kind = DiagnosticKind::versions};
}

Choice choose(const Grouping& page, std::optional<int> pick) { return Chooser{page}.choose(pick); }

}  // namespace hp32
