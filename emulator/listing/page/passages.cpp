#include "emulator/listing/page/passages.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

std::string_view last_bytes(std::string_view text, std::size_t count) {
    return text.substr(text.size() - std::min(text.size(), count));
}

/// With no `HP` before it, `35s` may be a time: `takes 35s`.
bool may_name_a_model(std::string_view before) {
    constexpr auto words =
        std::to_array<std::string_view>({"THE", "A", "AN", "MY", "FOR", "ON", "AND", "OR", "YOUR"});
    before = last_bytes(trim_end(before), 6);
    const std::string_view word = before.substr(before.find_last_of(" \t") + 1);
    return before.empty() || contains("(/[#&", last_bytes(before, 1)) ||
           is_spelt_as_any(word, words);
}

/// Which calculators some text names.
struct ModelNames {
    bool hp32s = false;
    /// The DM32 too.
    bool hp32sii = false;
    bool hp33s = false;
    bool hp35s = false;
    bool other = false;

    /// Adds those in `text`, such as `HP-41`, `HP 15C`, `DM42`, `32SII` or `the 35s`.
    void read(std::string_view text);
    /// The highest-ranking one, or `unknown` if there is none.
    [[nodiscard]] Target target() const;
};

void ModelNames::read(std::string_view text) {
    constexpr auto known =
        std::to_array<std::string_view>({"11C", "12C", "15C", "16C", "20S", "28S", "29C", "32S",
                                         "33S", "34C", "35S", "41C", "42S", "48G", "48S"});
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        if (!ascii::is_digit(text[at]) || !ascii::is_digit(text[at + 1])) continue;
        std::string_view before = text.substr(0, at);
        const bool starts_word = before.empty() || !ascii::is_alphanumeric(before.back());
        if (before.ends_with('-') || before.ends_with(' ')) before.remove_suffix(1);
        const std::string_view maker = last_bytes(before, 2);
        const bool has_maker = is_spelt(maker, "HP") || maker == "DM";
        std::string_view name = text.substr(at);
        if (!has_maker && !(starts_word && is_spelt_as_any(name.substr(0, 3), known))) continue;
        if (take_prefix(name, "32")) {
            const bool has_s = take_prefix(name, "S");
            if (!name.empty() && contains(" -/", name.substr(0, 1))) name.remove_prefix(1);
            const bool is_second = !has_s || take_prefix(name, "II") || name.starts_with("Ⅱ");
            (is_second ? hp32sii : hp32s) = true;
        } else if (has_maker || name[2] != 's' || may_name_a_model(text.substr(0, at))) {
            (take_prefix(name, "33S") ? hp33s : take_prefix(name, "35S") ? hp35s : other) = true;
        }
    }
}

Target ModelNames::target() const {
    if (hp32s || hp32sii) return Target::hp32;
    if (hp33s || hp35s) return hp33s ? Target::hp33s : Target::hp35s;
    return other ? Target::other : Target::unknown;
}

class PassageFinder {
  public:
    PassageFinder(const Grouping& page, Choice& choice) : page_{page}, choice_{choice} {}

    std::vector<Passage> find(std::span<const Block* const> blocks) && {
        for (const Block* block : blocks) add_to_passage(*block);
        name_models_up_to(page_.cells.size());
        choice_.speaks_of_32s = names_.hp32s && !names_.hp32sii;
        drop_other_models();
        return std::move(passages_);
    }

  private:
    void name_models_up_to(std::size_t end) {
        for (; named_ < end; ++named_) {
            const PageCell& cell = page_.cells[named_];
            names_.read(page_.roles[named_] == Role::line ? cell.comment : cell.whole);
        }
    }

    void add_to_passage(const Block& block) {
        const PageCell& top = page_.top_of(block);
        name_models_up_to(block.first);
        Passage next{.numbering = block.numbering,
                     .opens_foreign = top.kind == CellKind::foreign,
                     .heading = heading_above(page_, block),
                     .named_above = names_.target()};
        const Block* above = passages_.empty() ? nullptr : passages_.back().blocks.back();
        const bool is_set_off =
            top.before != Break::none || (above != nullptr && above->end < block.first);
        const bool changes_style = above != nullptr && above->kind == BlockKind::routine &&
                                   above->numbering != block.numbering;
        const bool starts_anew =
            above == nullptr || is_parted(page_, *above, block) ||
            (is_set_off && (next.opens_foreign || next.heading.is_title || changes_style));
        const bool is_sequel = above != nullptr && block.kind == BlockKind::doubtful;
        if (starts_anew && !is_sequel) {
            // A title holds until the next one, for listings that are numbered alike.
            if (above != nullptr && next.heading.target == Target::unknown &&
                passages_.back().heading.is_title && !changes_style &&
                passages_.back().heading.target != Target::other) {
                next.heading = passages_.back().heading;
            }
            passages_.push_back(next);
        }
        Passage& passage = passages_.back();
        if (block.kind == BlockKind::routine) {
            passage.numbering = std::max(passage.numbering, block.numbering);
        }
        passage.blocks.push_back(&block);
        passage.targets |= targets_of(page_, block);
        passage.has_foreign_line |= has_foreign_line(page_, block);
        for (const Line* line : page_.lines_of(block)) passage.labels.set(label_defined(*line));
        passage.labels.reset(no_label);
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
                (is_linked && (passage.labels & labels).none() && !passage.opens_foreign)) {
                return false;
            }
            choice_.skip(passage.blocks, "a listing for another calculator");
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
            for (std::size_t label = 1; label <= letter_count; ++label) {
                definitions.at(label) += passage.labels.test(label) ? 1 : 0;
            }
        }
        const bool has_own_title = any_passage([](const Passage& passage) {
            return passage.heading.is_title && passage.heading.target == Target::hp32;
        });
        const auto rank = [&](const Passage& passage) {
            if (passage.is_lettered() || passage.heading.is_title) return passage.target();
            const bool is_rival = definitions.at(page_.top_of(*passage.blocks[0]).label()) > 1;
            const bool counts = passage.heading.target != Target::unknown &&
                                (is_rival || passage.has_foreign_line || has_own_title);
            return counts ? passage.heading.target : Target::unknown;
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

    const Grouping& page_;
    Choice& choice_;
    std::vector<Passage> passages_;
    /// The calculators that the cells before `named_` name.
    ModelNames names_;
    std::size_t named_ = 0;
};

}  // namespace

Target Passage::target() const {
    if (numbering == Numbering::two_digits) {
        return heading.is_title && heading.target == Target::hp33s ? heading.target : Target::hp32;
    }
    const Target named = heading.is_title ? heading.target : named_above;
    if (numbering == Numbering::four_digits) return Target::hp33s;
    if (numbering != Numbering::three_digits) return named;
    return heading.is_title && (named == Target::hp32 || named == Target::hp33s) ? named
                                                                                 : Target::hp35s;
}

Heading heading_above(const Grouping& page, const Block& block) {
    constexpr std::size_t most_rows = 4;
    constexpr std::size_t title_words = 6;
    for (std::size_t at = block.first;
         at-- > 0 && at + most_rows >= block.first && page.roles[at] == Role::outside;) {
        const std::string_view text = page.cells[at].whole;
        ModelNames names;
        names.read(text);
        if (names.target() == Target::unknown) continue;
        const bool is_title =
            text.ends_with(':') || (count_words(text) <= title_words && !ends_as_sentence(text));
        return {names.target(), is_title};
    }
    return {};
}

bool is_parted(const Grouping& page, const Block& above, const Block& block) {
    for (std::size_t at = block.first + 1; at-- > above.end;) {
        const PageCell& cell = page.cells[at];
        const bool is_text =
            at < block.first && cell.kind != CellKind::comment && cell.kind != CellKind::claim;
        if (is_text || cell.before == Break::edge) return true;
    }
    return false;
}

bool has_foreign_line(const Grouping& page, const Block& block) {
    return page.has_cell(block, [](const Cell& cell) { return cell.kind == CellKind::foreign; });
}

LabelSet targets_of(const Grouping& page, const Block& block) {
    LabelSet targets;
    for (const Line* line : page.lines_of(block)) {
        if (spec(line->op).operand == OperandKind::label && line->operand <= letter_count) {
            targets.set(line->operand);
        }
    }
    return targets;
}

std::vector<Passage> find_passages(const Grouping& page, std::span<const Block* const> blocks,
                                   Choice& choice) {
    return PassageFinder{page, choice}.find(blocks);
}

}  // namespace hp32
