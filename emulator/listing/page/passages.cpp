#include "emulator/listing/page/passages.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <iterator>

#include "emulator/instructions/lookup.h"
#include "emulator/listing/page/model_names.h"

namespace hp32 {

namespace {

using LabelSet = std::bitset<letter_count + 1>;

/// Blocks that follow each other with no text between them.
struct Passage {
    std::vector<Block*> blocks;
    bool is_headed_foreign = false;

    [[nodiscard]] Numbering numbering() const { return blocks.back()->numbering; }
    [[nodiscard]] bool is_faulty() const { return std::ranges::any_of(blocks, &Block::is_faulty); }
    [[nodiscard]] bool has_foreign_line() const {
        return std::ranges::any_of(blocks, &Block::has_foreign_line);
    }

    [[nodiscard]] LabelSet labels() const {
        LabelSet set;
        for (const Block* block : blocks) set.set(block->label());
        return set.reset(no_register);
    }

    [[nodiscard]] LabelSet targets() const {
        LabelSet set;
        for (const Block* block : blocks) {
            for (const Line& line : block->reading.listing.lines) {
                const bool names_label = spec(line.op).operand == OperandKind::label;
                if (names_label && line.operand <= letter_count) set.set(line.operand);
            }
        }
        return set;
    }
};

/// One program among several on a page.
struct Version {
    std::vector<Block*> blocks;
    std::array<const Block*, letter_count + 1> by_label{};
    /// The block whose label the version before has too; null in the first.
    const Block* again = nullptr;

    void add(Block* block) {
        blocks.push_back(block);
        by_label.at(block->label()) = block;
    }
    [[nodiscard]] const Block* rival_of(const Block* block) const {
        return block->label() == no_label ? nullptr : by_label.at(block->label());
    }
    [[nodiscard]] bool holds_copy_of(const Block* block) const {
        const Block* rival = rival_of(block);
        return rival != nullptr && !block->is_faulty() &&
               std::ranges::equal(rival->reading.listing.lines, block->reading.listing.lines,
                                  same_step);
    }
};

/// A label with no lines under it, as in a list of what each label does.
bool is_mention(const Block* block) {
    return block->numbering != Numbering::lettered && block->reading.listing.lines.size() == 1 &&
           block->label() != no_label &&
           (block->reading.counter.count() == 1 || block->first_row == block->last_row);
}

class Chooser {
  public:
    explicit Chooser(Scan& scan) : scan_{scan} { gather_passages(); }

    Reading choose(std::optional<int> pick) && {
        drop_all_but_programs();
        drop_other_models();
        const std::vector<Version> versions = split_versions();
        const int count = static_cast<int>(versions.size());
        for (const Version& version : versions) {
            if (count > 1) result_.versions.push_back(rows_text(version.blocks));
        }
        if (count == 0) {
            result_.diagnostics.push_back(
                {.message = "no program found: on a page, one starts with LBL and a letter",
                 .kind = DiagnosticKind::no_program});
        } else if (pick ? *pick < 1 || *pick > count : count > 1) {
            ask_for_pick(versions, pick);
        } else {
            for (int number = 1; number <= count; ++number) {
                if (number == pick.value_or(1)) {
                    join(versions[number - 1]);
                } else {
                    report_skip(versions[number - 1].blocks, fmt::format("version {}", number));
                }
            }
        }
        return std::move(result_);
    }

  private:
    void gather_passages() {
        std::size_t end = 0;
        for (Block& block : scan_.blocks) {
            if (block.is_quotation) {
                report_skip({&block}, "lines quoted from the listing");
                continue;
            }
            if (passages_.empty() || is_parted(*passages_.back().blocks.back(), end, block)) {
                // No other calculator numbers its lines with a letter and two digits.
                const bool may_be_foreign = block.numbering != Numbering::lettered;
                passages_.push_back(
                    {{}, may_be_foreign && is_headed_foreign(scan_, block.first_row)});
            }
            passages_.back().blocks.push_back(&block);
            end = std::max(end, block.last_row + 1);
        }
    }

    [[nodiscard]] bool is_parted(const Block& before, std::size_t end, const Block& block) const {
        for (std::size_t row = end; row < block.first_row; ++row) {
            if (scan_.is_prose(row) || scan_.is_fence(row)) return true;
        }
        // The lines before the first label have numbers without a letter.
        const bool leads_in = before.label() == no_label && !before.is_faulty();
        return (before.numbering != block.numbering && !leads_in) || block.opens_foreign ||
               (block.first_row > end && is_headed_foreign(scan_, block.first_row));
    }

    [[nodiscard]] std::string rows_text(const std::vector<Block*>& blocks) const {
        const std::size_t first = scan_.rows[blocks.front()->first_row].number;
        const std::size_t last = scan_.rows[blocks.back()->last_row].number;
        return last > first ? fmt::format("rows {} to {}", first, last)
                            : fmt::format("row {}", first);
    }

    void report_skip(const std::vector<Block*>& blocks, std::string_view what) {
        result_.diagnostics.push_back({Severity::note, scan_.rows[blocks.front()->first_row].number,
                                       "", fmt::format("skipped {}: {}", rows_text(blocks), what)});
    }

    /// Drops the passages that `is_unwanted`, unless that is all of them.
    void drop_if(auto is_unwanted, std::string_view what) {
        if (std::ranges::all_of(passages_, is_unwanted)) return;
        std::erase_if(passages_, [&](const Passage& passage) {
            if (!is_unwanted(passage)) return false;
            report_skip(passage.blocks, what);
            return true;
        });
    }

    [[nodiscard]] bool has_sound(auto is_wanted) const {
        return std::ranges::any_of(passages_, [&](const Passage& passage) {
            return is_wanted(passage.numbering()) && !passage.is_faulty();
        });
    }

    void drop_all_but_programs() {
        drop_if(
            [](const Passage& passage) { return passage.labels().none() && !passage.is_faulty(); },
            "lines with no label");
        LabelSet defined;
        for (const Passage& passage : passages_) {
            for (const Block* block : passage.blocks) {
                if (!is_mention(block)) defined.set(block->label());
            }
        }
        for (Passage& passage : passages_) drop_leading_mentions(passage, defined);
        // A label alone is a line if the program goes to it and has it nowhere else.
        const LabelSet missing = all_targets() & ~defined;
        const auto only_mentions = [&](const Passage& passage) {
            return std::ranges::all_of(passage.blocks, is_mention) &&
                   (passage.labels() & missing).none();
        };
        drop_if(only_mentions, "text about labels");
        if (std::ranges::none_of(passages_, &Passage::is_faulty) && defined.none()) {
            std::erase_if(passages_, [](const Passage& passage) {
                return !passage.blocks[0]->reading.listing.lines[0].comment.empty();
            });
        }
    }

    void drop_leading_mentions(Passage& passage, const LabelSet& defined) {
        const auto end = std::ranges::find_if_not(passage.blocks, [&](const Block* block) {
            return is_mention(block) && defined.test(block->label()) &&
                   !block->reading.listing.lines[0].comment.empty();
        });
        if (end == passage.blocks.begin() || end == passage.blocks.end()) return;
        report_skip({passage.blocks.begin(), end}, "text about labels");
        passage.blocks.erase(passage.blocks.begin(), end);
    }

    [[nodiscard]] LabelSet all_targets() const {
        LabelSet targets;
        for (const Passage& passage : passages_) targets |= passage.targets();
        return targets;
    }

    void drop_other_models() {
        constexpr std::string_view foreign = "a listing for another calculator";
        drop_if([](const Passage& passage) { return passage.blocks.front()->opens_foreign; },
                foreign);
        drop_headed_foreign(foreign);
        for (const Numbering best : {Numbering::lettered, Numbering::long_lettered}) {
            if (std::ranges::find(passages_, best, &Passage::numbering) == passages_.end()) {
                continue;
            }
            drop_if(
                [&](const Passage& passage) {
                    return passage.numbering() != best && passage.numbering() != Numbering::none;
                },
                foreign);
        }
        const bool has_numbered = has_sound([](Numbering kind) { return kind != Numbering::none; });
        const bool has_unnumbered =
            has_sound([](Numbering kind) { return kind == Numbering::none; });
        drop_if(
            [&](const Passage& passage) {
                return passage.has_foreign_line() &&
                       (passage.numbering() == Numbering::none ? has_numbered : has_unnumbered);
            },
            foreign);
    }

    /// A routine that the program needs stays, whatever the text above it mentions.
    void drop_headed_foreign(std::string_view what) {
        LabelSet defined;
        LabelSet targets;
        for (const Passage& passage : passages_) {
            if (passage.is_headed_foreign) continue;
            defined |= passage.labels();
            targets |= passage.targets();
        }
        drop_if(
            [&](const Passage& passage) {
                const bool is_called = (passage.labels() & targets & ~defined).any();
                const bool calls = (passage.targets() & ~passage.labels() & defined).any();
                const bool clashes = (passage.labels() & defined).any();
                return passage.is_headed_foreign && (clashes || !(is_called || calls));
            },
            what);
    }

    /// A label that comes again starts a new version, together with the rest of its passage.
    std::vector<Version> split_versions() {
        std::vector<Version> versions;
        for (const Passage& passage : passages_) {
            const auto is_copy = [&](const Block* block) {
                return versions.back().holds_copy_of(block);
            };
            const auto clashes = [&](const Block* block) {
                return versions.back().rival_of(block) != nullptr;
            };
            if (!versions.empty() && std::ranges::all_of(passage.blocks, is_copy)) {
                report_skip(passage.blocks, "a second copy of the same lines");
                continue;
            }
            if (versions.empty()) versions.emplace_back();
            const auto again = std::ranges::find_if(passage.blocks, clashes);
            if (again != passage.blocks.end()) versions.emplace_back().again = *again;
            for (Block* block : passage.blocks) {
                if (clashes(block)) versions.emplace_back().again = block;
                versions.back().add(block);
            }
        }
        return versions;
    }

    void ask_for_pick(const std::vector<Version>& versions, std::optional<int> pick) {
        constexpr std::size_t most_offered = 9;
        std::string offer;
        for (std::size_t index = 0; index < std::min(versions.size(), most_offered); ++index) {
            offer += fmt::format("{}{} ({})", index > 0 ? ", " : "", index + 1,
                                 rows_text(versions[index].blocks));
        }
        if (pick) {
            return result_.diagnostics.push_back(
                {.message = fmt::format("there is no version {}; the choice is {}", *pick, offer)});
        }
        const Block* again = versions[1].again;
        result_.diagnostics.push_back(
            about_line(again->reading.listing, 0, Severity::error,
                       fmt::format("duplicate label `LBL {}`; the page may have {} versions of a "
                                   "program: {}",
                                   label_name(again->label()), versions.size(), offer)));
        result_.diagnostics.back().kind = DiagnosticKind::versions;
        result_.diagnostics.back().remedy = Remedy::choose_version;
    }

    void join(const Version& version) {
        Listing& listing = result_.listing;
        for (Block* block : version.blocks) {
            Reading& part = block->reading;
            if (block->label() == no_label && !listing.lines.empty() && !block->is_faulty()) {
                report_skip({block}, "lines with no label");
                continue;
            }
            std::ranges::move(part.listing.lines, std::back_inserter(listing.lines));
            std::ranges::move(part.listing.rows, std::back_inserter(listing.rows));
            std::ranges::move(part.diagnostics, std::back_inserter(result_.diagnostics));
        }
    }

    Scan& scan_;
    std::vector<Passage> passages_;
    Reading result_;
};

}  // namespace

Reading choose_program(Scan& scan, std::optional<int> pick) { return Chooser{scan}.choose(pick); }

}  // namespace hp32
