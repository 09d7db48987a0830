#include "emulator/listing/page/choose.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <iterator>

#include "emulator/listing/page/passages.h"

namespace hp32 {

namespace {

class Chooser {
  public:
    Chooser(const Grouping& page, Choice& choice) : page_{page}, choice_{choice} {}

    void choose(std::optional<int> pick) && {
        for (const Block& block : page_.blocks) {
            if (block.kind == BlockKind::routine) note_routine(block);
        }
        for (const Block& block : page_.blocks) place(block);
        if (choose_version(page_, find_passages(page_, kept_, choice_), pick, choice_)) {
            add_unattached();
        }
    }

  private:
    void note_routine(const Block& block) {
        called_ |= targets_of(page_, block);
        if (block.end > block.first + 1) defined_.set(page_.top_of(block).label());
        for (std::size_t at = block.first; at < block.end; ++at) {
            const std::optional<LineNumber>& number = page_.cells[at].number;
            if (!number) continue;
            std::vector<const Cell*>& cells = numbered_.at(number->label);
            if (number->count <= max_listing_lines) {
                cells.resize(std::max<std::size_t>(cells.size(), number->count + 1));
            }
            if (number->count < cells.size()) cells[number->count] = &page_.cells[at];
        }
    }

    /// A label with words beside it and no lines, as in a list of what each label does, or one that
    /// stands alone in the text.
    [[nodiscard]] bool is_mention(const Block& block) const {
        const PageCell& cell = page_.top_of(block);
        const Label label = cell.label();
        const bool is_bare =
            page_.roles[block.end - 1] != Role::line || block.end == block.first + 1;
        if (block.numbering > Numbering::plain || label == no_label || cell.phrases.size() > 1 ||
            !is_bare || page_.has_cell(block, [&](const Cell& other) { return &other != &cell; }) ||
            cell.likeness > Likeness::remark || (called_.test(label) && !defined_.test(label))) {
            return false;
        }
        const auto is_line = [&](std::size_t at) {
            return at < page_.cells.size() && page_.roles[at] == Role::line;
        };
        const bool follows_routine = !kept_.empty() && !is_parted(page_, *kept_.back(), block);
        const bool leads_on = is_line(block.end) && page_.cells[block.end].before != Break::edge;
        if (cell.gap == Gap::space) return !follows_routine || cell.before != Break::none;
        return !follows_routine && !leads_on && defined_.any();
    }

    /// Numbers that the page has already had in a whole routine.
    [[nodiscard]] bool is_quotation(const Block& block) const {
        const std::optional<LineNumber>& number = page_.top_of(block).number;
        const bool opens_page = kept_.empty() && !number->is_lettered();
        return !opens_page && !page_.has_cell(block, [&](const PageCell& cell) {
            return cell.number && cell.number->count >= numbered_.at(cell.number->label).size();
        });
    }

    /// A reply may give a line again in order to correct it.
    [[nodiscard]] bool changes_a_line(const Block& quotation) const {
        return page_.has_cell(quotation, [&](const PageCell& cell) {
            if (!cell.number || !cell.number->is_lettered() || !cell.is_firm()) return false;
            const Cell* original = numbered_.at(cell.number->label)[cell.number->count];
            return original != nullptr && original->has_lines() &&
                   !same_step(original->phrases[0].line, cell.phrases[0].line);
        });
    }

    void place(const Block& block) {
        const bool is_foreign = block.kind == BlockKind::headless && has_foreign_line(page_, block);
        if (block.kind == BlockKind::equation_list ||
            (block.kind == BlockKind::headless && !is_foreign)) {
            unattached_.push_back(&block);
        } else if (block.kind == BlockKind::snippet || is_foreign) {
            choice_.skip({&block}, "lines with no label");
        } else if (block.kind == BlockKind::orphan && is_quotation(block)) {
            choice_.skip({&block},
                         changes_a_line(block)
                             ? "lines that differ from the listing's; if they correct it, change it"
                             : "lines quoted from the listing");
        } else if (block.kind == BlockKind::routine && is_mention(block)) {
            choice_.skip({&block}, "text about a label");
        } else {
            kept_.push_back(&block);
        }
    }

    /// A reply may repeat a few lines of the program. The search is slow, so there is a limit to
    /// it.
    bool is_quoted_from(const std::vector<const Line*>& program, const Block& block) {
        constexpr std::size_t most_lines = 100;
        const std::vector<const Line*> lines = page_.lines_of(block, most_lines);
        if (lines.size() < (page_.top_of(block).row->is_quoted ? 2 : 3)) return false;
        lines_sought_ += lines.size();
        if (lines_sought_ > most_lines) return false;
        return std::search(program.begin(), program.end(), lines.begin(), lines.end(),
                           is_same_step) != program.end();
    }

    /// The equation list belongs to every version. Lines that end as a routine does and have no
    /// label may be a part of the program, unless its line numbers show that it is whole.
    void add_unattached() {
        if (unattached_.empty()) return;
        const bool is_numbered = std::ranges::none_of(
            choice_.blocks, [](const Block* block) { return block->numbering == Numbering::none; });
        std::vector<const Line*> program;
        for (const Block* block : choice_.blocks) {
            std::ranges::copy(page_.lines_of(*block), std::back_inserter(program));
        }
        for (const Block* block : unattached_) {
            const Heading heading = heading_above(page_, *block);
            const bool is_foreign =
                heading.is_title && heading.target < std::min(choice_.target, Target::unknown);
            if (block->kind == BlockKind::headless &&
                (is_numbered || is_foreign || is_quoted_from(program, *block))) {
                choice_.skip({block}, "lines with no label");
            } else {
                choice_.blocks.push_back(block);
            }
        }
        std::ranges::sort(choice_.blocks);
    }

    const Grouping& page_;
    Choice& choice_;
    /// The blocks that are part of some listing.
    std::vector<const Block*> kept_;
    std::vector<const Block*> unattached_;
    LabelSet called_;
    /// The labels that have lines under them.
    LabelSet defined_;
    /// By letter and number, the lines of the routines that start properly.
    std::array<std::vector<const Cell*>, letter_count + 1> numbered_{};
    std::size_t lines_sought_ = 0;
};

}  // namespace

std::string rows_text(const Grouping& page, std::size_t first, std::size_t end) {
    const std::size_t top = page.cells[first].row->number;
    const std::size_t bottom = page.cells[end - 1].last_row->number;
    return bottom > top ? fmt::format("rows {} to {}", top, bottom) : fmt::format("row {}", top);
}

void Choice::skip(const std::vector<const Block*>& run, std::string cause) {
    skipped.push_back({run.front()->first, run.back()->end, std::move(cause)});
}

Choice choose(const Grouping& page, std::optional<int> pick) {
    Choice choice;
    Chooser{page, choice}.choose(pick);
    read_margins(page, choice);
    return choice;
}

}  // namespace hp32
