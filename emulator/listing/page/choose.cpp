#include "emulator/listing/page/choose.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Routines that follow each other with no text between them.
struct Passage {
    std::vector<const Block*> blocks{};
    Numbering numbering = Numbering::none;
    LabelSet labels{};
    LabelSet targets{};
    bool has_foreign_line = false;
    bool opens_foreign = false;
    /// What the rows just above it name, and whether they do so as a title would.
    Target heading = Target::unknown;
    bool has_title = false;
    /// What all the text above it names.
    Target named_above = Target::unknown;

    [[nodiscard]] bool is_lettered() const { return numbering > Numbering::plain; }

    /// Numbers with a letter say most, then a title, then the rest of the page.
    [[nodiscard]] Target target() const {
        if (numbering == Numbering::two_digits)
            return has_title && heading == Target::hp33s ? heading : Target::hp32;
        const Target named = has_title ? heading : named_above;
        if (numbering == Numbering::four_digits) return Target::hp33s;
        if (numbering != Numbering::three_digits) return named;
        return has_title && (named == Target::hp32 || named == Target::hp33s) ? named
                                                                              : Target::hp35s;
    }
};

/// One program among several on a page.
struct Version {
    std::vector<const Block*> blocks{};
    std::array<const Block*, letter_count + 1> by_label{};
    /// The block whose label the version before has too; null in the first.
    const Block* again = nullptr;
};

bool is_same_step(const Line* left, const Line* right) { return same_step(*left, *right); }

class Chooser {
  public:
    explicit Chooser(const Grouping& page) : page_{page} {
        for (const Block& block : page.blocks) {
            if (block.kind == BlockKind::routine) note_routine(block);
        }
        for (const Block& block : page.blocks) place(block);
        name_models_up_to(page.cells.size());
    }

    Choice choose(std::optional<int> pick) && {
        drop_other_models();
        const std::vector<Version> versions = split_versions();
        for (const Version& version : versions) {
            if (versions.size() > 1 && choice_.versions.size() < most_versions)
                choice_.versions.push_back(describe(version));
        }
        const int count = static_cast<int>(versions.size());
        const bool is_chosen = pick ? *pick >= 1 && *pick <= std::max(count, 1) : count <= 1;
        if (!is_chosen) ask_for_version(versions, pick);
        for (int number = 1; number <= count; ++number) {
            const std::vector<const Block*>& blocks = versions[number - 1].blocks;
            if (is_chosen && number == pick.value_or(1)) {
                choice_.blocks = blocks;
            } else {
                skip(blocks, fmt::format("version {}", number));
            }
        }
        settle_target();
        if (is_chosen) add_unattached();
        choice_.speaks_of_32s = names_.hp32s && !names_.hp32sii;
        read_margins(page_, choice_);
        return std::move(choice_);
    }

  private:
    static constexpr std::size_t most_versions = 1000;

    [[nodiscard]] const PageCell& top_of(const Block& block) const {
        return page_.cells[block.first];
    }

    void for_each_line(const Block& block, auto visit) const {
        for (std::size_t at = block.first; at < block.end; ++at) {
            if (page_.roles[at] != Role::line) continue;
            for (const Phrase& phrase : page_.cells[at].phrases) visit(phrase.line);
        }
    }

    [[nodiscard]] bool has_cell(const Block& block, auto test) const {
        for (std::size_t at = block.first; at < block.end; ++at) {
            if (page_.roles[at] == Role::line && test(page_.cells[at])) return true;
        }
        return false;
    }

    [[nodiscard]] bool has_foreign_line(const Block& block) const {
        return has_cell(block, [](const Cell& cell) { return cell.kind == CellKind::foreign; });
    }

    [[nodiscard]] LabelSet targets_of(const Block& block) const {
        LabelSet targets;
        for_each_line(block, [&](const Line& line) {
            if (spec(line.op).operand == OperandKind::label && line.operand <= letter_count)
                targets.set(line.operand);
        });
        return targets;
    }

    void note_routine(const Block& block) {
        called_ |= targets_of(block);
        if (block.end > block.first + 1) defined_.set(top_of(block).label());
        for (std::size_t at = block.first; at < block.end; ++at) {
            const std::optional<LineNumber>& number = page_.cells[at].number;
            if (number)
                longest_.at(number->label) = std::max(longest_.at(number->label), number->count);
        }
    }

    /// A label with words beside it and no lines, as in a list of what each label does, or one that
    /// stands alone in the text.
    [[nodiscard]] bool is_mention(const Block& block) const {
        const PageCell& cell = top_of(block);
        const Label label = cell.label();
        const bool is_bare =
            page_.roles[block.end - 1] != Role::line || block.end == block.first + 1;
        if (block.numbering > Numbering::plain || label == no_label || cell.phrases.size() > 1 ||
            !is_bare || has_cell(block, [&](const Cell& other) { return &other != &cell; }) ||
            cell.likeness > Likeness::remark || (called_.test(label) && !defined_.test(label))) {
            return false;
        }
        const auto is_line = [&](std::size_t at) {
            return at < page_.cells.size() && page_.roles[at] == Role::line;
        };
        const bool follows_routine =
            !passages_.empty() && !is_parted(*passages_.back().blocks.back(), block);
        const bool leads_on = is_line(block.end) && page_.cells[block.end].before != Break::edge;
        if (cell.gap == Gap::space) return !follows_routine || cell.before != Break::none;
        return !follows_routine && !leads_on && defined_.any();
    }

    /// Numbers that the page has already had in a whole routine.
    [[nodiscard]] bool is_quotation(const Block& block) const {
        const std::optional<LineNumber>& number = top_of(block).number;
        const bool opens_page = passages_.empty() && !number->is_lettered();
        return !opens_page && !has_cell(block, [&](const PageCell& cell) {
            return cell.number && cell.number->count > longest_.at(cell.number->label);
        });
    }

    void place(const Block& block) {
        const bool is_foreign = block.kind == BlockKind::headless && has_foreign_line(block);
        if (block.kind == BlockKind::equation_list ||
            (block.kind == BlockKind::headless && !is_foreign)) {
            unattached_.push_back(&block);
        } else if (block.kind == BlockKind::snippet || is_foreign) {
            skip({&block}, "lines with no label");
        } else if (block.kind == BlockKind::orphan && is_quotation(block)) {
            skip({&block}, "lines quoted from the listing");
        } else if (block.kind == BlockKind::routine && is_mention(block)) {
            skip({&block}, "text about a label");
        } else {
            add_to_passage(block);
        }
    }

    [[nodiscard]] bool is_parted(const Block& above, const Block& block) const {
        for (std::size_t at = block.first + 1; at-- > above.end;) {
            const PageCell& cell = page_.cells[at];
            const bool is_text =
                at < block.first && cell.kind != CellKind::comment && cell.kind != CellKind::claim;
            if (is_text || cell.before == Break::edge) return true;
        }
        return false;
    }

    void name_models_up_to(std::size_t end) {
        for (; named_ < end; ++named_) {
            const PageCell& cell = page_.cells[named_];
            names_.read(page_.roles[named_] == Role::line ? cell.comment : cell.whole);
        }
    }

    /// Looks in the few rows above the passage for a calculator's name.
    void read_heading(Passage& passage, const Block& block) const {
        constexpr std::size_t most_rows = 4;
        constexpr std::size_t title_words = 6;
        for (std::size_t at = block.first;
             at-- > 0 && at + most_rows >= block.first && page_.roles[at] == Role::outside;) {
            const std::string_view text = page_.cells[at].whole;
            ModelNames names;
            names.read(text);
            if (names.target() == Target::unknown) continue;
            passage.heading = names.target();
            passage.has_title = text.ends_with(':') ||
                                (count_words(text) <= title_words && !ends_as_sentence(text));
            return;
        }
    }

    void add_to_passage(const Block& block) {
        const PageCell& top = top_of(block);
        name_models_up_to(block.first);
        Passage next{.numbering = block.numbering,
                     .opens_foreign = top.kind == CellKind::foreign,
                     .named_above = names_.target()};
        read_heading(next, block);
        const Block* above = passages_.empty() ? nullptr : passages_.back().blocks.back();
        const bool is_set_off =
            top.before != Break::none || (above != nullptr && above->end < block.first);
        const bool changes_style = above != nullptr && above->kind == BlockKind::routine &&
                                   above->numbering != block.numbering;
        const bool starts_anew =
            above == nullptr || is_parted(*above, block) ||
            (is_set_off && (next.opens_foreign || next.has_title || changes_style));
        const bool is_sequel = above != nullptr && block.kind == BlockKind::doubtful;
        if (starts_anew && !is_sequel) {
            // A title holds until the next one, for listings that are numbered alike.
            if (above != nullptr && next.heading == Target::unknown && passages_.back().has_title &&
                !changes_style && passages_.back().heading != Target::other) {
                next.heading = passages_.back().heading;
                next.has_title = true;
            }
            passages_.push_back(next);
        }
        Passage& passage = passages_.back();
        if (block.kind == BlockKind::routine)
            passage.numbering = std::max(passage.numbering, block.numbering);
        passage.blocks.push_back(&block);
        passage.targets |= targets_of(block);
        passage.has_foreign_line |= has_foreign_line(block);
        for_each_line(block, [&](const Line& line) { passage.labels.set(label_defined(line)); });
        passage.labels.reset(no_label);
    }

    void skip(const std::vector<const Block*>& blocks, std::string cause) {
        choice_.skipped.push_back({blocks.front()->first, blocks.back()->end, std::move(cause)});
    }

    /// Drops the passages that are unwanted, unless that is all of them. One stays if it calls or
    /// is called by the others, and takes none of their labels.
    void drop_if(auto is_unwanted) {
        LabelSet labels;
        LabelSet targets;
        for (const Passage& passage : passages_) {
            if (is_unwanted(passage)) continue;
            labels |= passage.labels;
            targets |= passage.targets;
        }
        if (std::ranges::all_of(passages_, is_unwanted)) return;
        std::erase_if(passages_, [&](const Passage& passage) {
            const bool is_linked =
                (passage.labels & targets).any() || (passage.targets & labels).any();
            if (!is_unwanted(passage) ||
                (is_linked && (passage.labels & labels).none() && !passage.opens_foreign))
                return false;
            skip(passage.blocks, "a listing for another calculator");
            return true;
        });
    }

    [[nodiscard]] bool any_passage(auto test) const { return std::ranges::any_of(passages_, test); }

    void drop_other_models() {
        drop_if([](const Passage& passage) { return passage.opens_foreign; });
        // No other calculator numbers its lines with a letter.
        if (any_passage(&Passage::is_lettered)) {
            drop_if([](const Passage& passage) {
                return !passage.is_lettered() &&
                       (passage.numbering == Numbering::plain || passage.has_foreign_line);
            });
        }
        // A sentence may mention another calculator in passing, so it needs more to count.
        std::array<int, letter_count + 1> definitions{};
        for (const Passage& passage : passages_) {
            for (std::size_t label = 1; label <= letter_count; ++label)
                definitions.at(label) += passage.labels.test(label) ? 1 : 0;
        }
        const bool has_own_title = any_passage([](const Passage& passage) {
            return passage.has_title && passage.heading == Target::hp32;
        });
        const auto rank = [&](const Passage& passage) {
            if (passage.is_lettered() || passage.has_title) return passage.target();
            const bool is_rival = definitions.at(top_of(*passage.blocks[0]).label()) > 1;
            const bool counts = passage.heading != Target::unknown &&
                                (is_rival || passage.has_foreign_line || has_own_title);
            return counts ? passage.heading : Target::unknown;
        };
        drop_if([&](const Passage& passage) { return rank(passage) == Target::other; });
        Target best = Target::other;
        for (const Passage& passage : passages_) best = std::max(best, rank(passage));
        // What follows a 33s's listing with no heading of its own is more of the same.
        const bool is_later_model = !any_passage(
            [](const Passage& passage) { return passage.target() >= Target::unknown; });
        if (best == Target::unknown && is_later_model) return;
        drop_if([&](const Passage& passage) {
            return rank(passage) < std::min(best, Target::unknown);
        });
    }

    [[nodiscard]] std::vector<const Line*> lines_of(const Block& block, std::size_t most) const {
        std::vector<const Line*> lines;
        for (std::size_t at = block.first; at < block.end && lines.size() <= most; ++at) {
            if (page_.roles[at] != Role::line) continue;
            for (const Phrase& phrase : page_.cells[at].phrases) lines.push_back(&phrase.line);
        }
        return lines;
    }

    /// A reply may quote only the start of a routine.
    [[nodiscard]] bool is_copy(const Block& block, const Version& version) const {
        const Block* original = version.by_label.at(top_of(block).label());
        if (original == nullptr ||
            has_cell(block, [](const Cell& cell) { return !cell.has_lines(); }))
            return false;
        const std::vector<const Line*> lines = lines_of(block, max_page_instructions);
        std::vector<const Line*> originals = lines_of(*original, lines.size());
        if (top_of(block).row->is_quoted && originals.size() > lines.size())
            originals.resize(lines.size());
        return std::ranges::equal(lines, originals, is_same_step);
    }

    /// A label that comes again starts a new version, together with the rest of its passage.
    std::vector<Version> split_versions() {
        std::vector<Version> versions;
        const auto copies = [&](const Block* block) { return is_copy(*block, versions.back()); };
        const auto clashes = [&](const Block* block) {
            const Label label = top_of(*block).label();
            return label != no_label && versions.back().by_label.at(label) != nullptr;
        };
        for (const Passage& passage : passages_) {
            if (versions.empty()) versions.emplace_back();
            if (std::ranges::all_of(passage.blocks, copies)) {
                skip(passage.blocks, "a second copy of the same lines");
                continue;
            }
            const auto again = std::ranges::find_if(passage.blocks, clashes);
            if (again != passage.blocks.end()) versions.push_back({.again = *again});
            for (const Block* block : passage.blocks) {
                if (clashes(block)) versions.push_back({.again = block});
                versions.back().blocks.push_back(block);
                if (block->kind != BlockKind::doubtful)
                    versions.back().by_label.at(top_of(*block).label()) = block;
            }
        }
        return versions;
    }

    [[nodiscard]] std::string describe(const Version& version) const {
        std::string labels;
        for (Label label{1}; label <= letter_count; ++label) {
            if (version.by_label.at(label) != nullptr) labels.append(" ").append(label_name(label));
        }
        return fmt::format(
            "{}, LBL{}",
            rows_text(page_, version.blocks.front()->first, version.blocks.back()->end), labels);
    }

    void ask_for_version(const std::vector<Version>& versions, std::optional<int> pick) {
        constexpr std::size_t most_offered = 9;
        std::string offer;
        for (std::size_t at = 0; at < std::min(choice_.versions.size(), most_offered); ++at) {
            offer += fmt::format("{}{} ({})", at > 0 ? ", " : "", at + 1, choice_.versions[at]);
        }
        if (pick) return choice_.findings.push_back(no_such_version(*pick, offer));
        const PageCell& again = top_of(*versions[1].again);
        const std::string_view label = label_name(again.label());
        choice_.findings.push_back(
            {Severity::error, again.row->number, fmt::format("{}01", label),
             fmt::format("duplicate label `LBL {}`; the page may have {} versions of a program: {}",
                         label, versions.size(), offer),
             DiagnosticKind::versions, Remedy::choose_version});
    }

    void settle_target() {
        const auto is_chosen = [&](const Passage& passage) {
            return std::ranges::binary_search(choice_.blocks, passage.blocks.back());
        };
        const auto first = std::ranges::find_if(passages_, is_chosen);
        if (first != passages_.end()) choice_.target = first->target();
    }

    /// A reply may repeat a few lines of the program. The search is slow, so there is a limit to
    /// it.
    bool is_quoted_from(const std::vector<const Line*>& program, const Block& block) {
        constexpr std::size_t most_lines = 100;
        const std::vector<const Line*> lines = lines_of(block, most_lines);
        if (lines.size() < (top_of(block).row->is_quoted ? 2 : 3) ||
            (lines_sought_ += lines.size()) > most_lines)
            return false;
        return std::search(program.begin(), program.end(), lines.begin(), lines.end(),
                           is_same_step) != program.end();
    }

    /// The equation list belongs to every version. Lines that end as a routine does and have no
    /// label may be a part of the program, unless its line numbers show that it is whole.
    void add_unattached() {
        const bool is_numbered = std::ranges::none_of(
            choice_.blocks, [](const Block* block) { return block->numbering == Numbering::none; });
        std::vector<const Line*> program;
        for (const Block* block : choice_.blocks)
            for_each_line(*block, [&](const Line& line) { program.push_back(&line); });
        for (const Block* block : unattached_) {
            Passage passage;
            read_heading(passage, *block);
            const bool is_foreign =
                passage.has_title && passage.heading < std::min(choice_.target, Target::unknown);
            if (block->kind == BlockKind::headless &&
                (is_numbered || is_foreign || is_quoted_from(program, *block))) {
                skip({block}, "lines with no label");
            } else {
                choice_.blocks.push_back(block);
            }
        }
        std::ranges::sort(choice_.blocks);
    }

    const Grouping& page_;
    std::vector<Passage> passages_;
    std::vector<const Block*> unattached_;
    LabelSet called_;
    /// The labels that have lines under them.
    LabelSet defined_;
    /// By letter, the highest line number in a routine that starts properly.
    std::array<std::uint32_t, letter_count + 1> longest_{};
    /// The calculators that the cells before `named_` name.
    ModelNames names_;
    std::size_t named_ = 0;
    std::size_t lines_sought_ = 0;
    Choice choice_;
};

}  // namespace

std::string rows_text(const Grouping& page, std::size_t first, std::size_t end) {
    const std::size_t top = page.cells[first].row->number;
    const std::size_t bottom = page.cells[end - 1].last_row->number;
    return bottom > top ? fmt::format("rows {} to {}", top, bottom) : fmt::format("row {}", top);
}

Diagnostic no_such_version(int pick, std::string_view offer) {
    return {
        .message = fmt::format("there is no version {}; {}{}", pick,
                               offer.empty() ? "the text has only one" : "the choice is ", offer),
        .kind = DiagnosticKind::versions};
}

Choice choose(const Grouping& page, std::optional<int> pick) { return Chooser{page}.choose(pick); }

}  // namespace hp32
