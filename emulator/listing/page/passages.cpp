#include <algorithm>

#include "emulator/listing/page/choose.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

// The listings on a page, and the calculator that each is for.

namespace {

std::string_view last_bytes(std::string_view text, std::size_t count) {
    return text.substr(text.size() - std::min(text.size(), count));
}

/// With no `HP` before it, `35s` may be a time: `takes 35s`.
bool may_name_a_model(std::string_view before) {
    before = last_bytes(trim_end(before), 6);
    const std::string_view word = before.substr(before.find_last_of(" \t") + 1);
    return before.empty() || contains("(/[#&", last_bytes(before, 1)) ||
           is_one_of(word, {"THE", "A", "AN", "MY", "FOR", "ON", "AND", "OR", "YOUR"});
}

/// Which calculators some text names.
struct ModelNames {
    /// The highest-ranking one.
    Target target = Target::unknown;
    bool hp32s = false;
    /// The DM32 too.
    bool hp32sii = false;
    bool has_other = false;

    /// Adds those in `text`, such as `HP-41`, `HP 15C`, `DM42`, `32SII` or `the 35s`.
    void read(std::string_view text) {
        const Words known{"11C", "12C", "15C", "16C", "20S", "28S", "29C", "32S",
                          "33S", "34C", "35S", "41C", "42S", "48G", "48S"};
        for (std::size_t at = 0; at + 1 < text.size(); ++at) {
            if (!ascii::is_digit(text[at]) || !ascii::is_digit(text[at + 1])) continue;
            std::string_view before = text.substr(0, at);
            const bool starts_word = before.empty() || !ascii::is_alphanumeric(before.back());
            if (before.ends_with('-') || before.ends_with(' ')) before.remove_suffix(1);
            const std::string_view maker = last_bytes(before, 2);
            const bool has_maker = is_spelt(maker, "HP") || maker == "DM";
            std::string_view name = text.substr(at);
            if (!has_maker && !(starts_word && is_one_of(name.substr(0, 3), known))) continue;
            if (take_prefix(name, "32")) {
                const bool has_s = take_prefix(name, "S");
                if (!name.empty() && contains(" -/", name.substr(0, 1))) name.remove_prefix(1);
                const bool is_second = !has_s || take_prefix(name, "II") || name.starts_with("Ⅱ");
                (is_second ? hp32sii : hp32s) = true;
                target = Target::hp32;
            } else if (has_maker || name[2] != 's' || may_name_a_model(text.substr(0, at))) {
                const Target named = take_prefix(name, "33S")   ? Target::hp33s
                                     : take_prefix(name, "35S") ? Target::hp35s
                                                                : Target::other;
                has_other = true;
                target = target == Target::unknown ? named : std::max(target, named);
            }
        }
    }
};

/// The calculator that the few rows above a block name, and whether they do so as a title would.
struct Heading {
    Target target = Target::unknown;
    bool is_title = false;
};

Heading heading_above(const Grouping& page, const Block& block) {
    constexpr std::size_t most_rows = 4;
    constexpr std::size_t title_words = 6;
    for (std::size_t at = block.first;
         at-- > 0 && at + most_rows >= block.first && page.cells[at].role == Role::outside;) {
        const std::string_view text = page.cells[at].whole;
        // `That was the 32S. Here it is for the HP-11C:`
        ModelNames names;
        if (text.ends_with(':')) names.read(text.substr(std::min(text.rfind(". "), text.size())));
        if (names.target == Target::unknown) names.read(text);
        if (names.target == Target::unknown) continue;
        const bool is_title =
            text.ends_with(':') || (count_words(text) <= title_words && !ends_as_sentence(text));
        return {names.target, is_title};
    }
    return {};
}

/// `HP-32SII    HP-15C` above columns with no line numbers: each may be a listing by itself.
bool may_compare_models(const Grouping& page, const Block& block) {
    if (page.top_of(block).columns == 0 || block.first == 0) return false;
    const std::string_view heading = page.cells[block.first - 1].whole;
    ModelNames names;
    names.read(heading);
    return names.target == Target::hp32 && names.has_other && first_field(heading) != heading;
}

/// A passage, with what shows whether it is wanted.
struct PassageFacts {
    Blocks blocks{};
    Numbering numbering = Numbering::none;
    LabelSet labels{};
    LabelSet targets{};
    bool has_foreign_line = false;
    bool opens_foreign = false;
    Heading heading{};
    /// What all the text above it names.
    Target named_above = Target::unknown;

    [[nodiscard]] bool is_lettered() const { return numbering > Numbering::plain; }

    /// Numbers with a letter say most, then a title, then the rest of the page.
    [[nodiscard]] Target target() const {
        const Target title = heading.is_title ? heading.target : Target::unknown;
        if (!is_lettered()) return heading.is_title ? title : named_above;
        if (numbering == Numbering::four_digits || title == Target::hp33s) return Target::hp33s;
        return numbering == Numbering::two_digits || title == Target::hp32 ? Target::hp32
                                                                           : Target::hp35s;
    }
};

class PassageFinder {
  public:
    PassageFinder(const Grouping& page, Choice& choice) : page_{page}, choice_{choice} {}

    std::vector<Passage> find(const Blocks& blocks) && {
        for (const Block* block : blocks) add(*block);
        name_models_up_to(page_.cells.size());
        choice_.speaks_of_32s = names_.hp32s && !names_.hp32sii;
        drop_other_models();
        std::vector<Passage> found;
        found.reserve(passages_.size());
        for (PassageFacts& passage : passages_) {
            found.push_back({std::move(passage.blocks), passage.target()});
        }
        return found;
    }

  private:
    void name_models_up_to(std::size_t end) {
        for (; named_ < end; ++named_) {
            const PageCell& cell = page_.cells[named_];
            names_.read(cell.role == Role::line ? cell.comment : cell.whole);
        }
    }

    void add(const Block& block) {
        name_models_up_to(block.first);
        if (may_compare_models(page_, block)) {
            choice_.findings.push_back(
                {.row = page_.top_of(block).row->number,
                 .message = "these columns seem to be for different calculators; delete those that "
                            "are not wanted"});
        }
        PassageFacts next{.numbering = block.numbering,
                          .opens_foreign = page_.top_of(block).kind == CellKind::foreign,
                          .heading = heading_above(page_, block),
                          .named_above = names_.target};
        if (passages_.empty() || starts_anew(block, next)) passages_.push_back(next);
        PassageFacts& passage = passages_.back();
        if (block.kind == BlockKind::routine) {
            passage.numbering = std::max(passage.numbering, block.numbering);
        }
        passage.blocks.push_back(&block);
        passage.labels |= block.labels;
        passage.targets |= block.targets;
        passage.has_foreign_line |= block.has_foreign_line;
    }

    /// A title holds until the next one, for listings that are numbered alike.
    bool starts_anew(const Block& block, PassageFacts& next) const {
        const Block& above = *passages_.back().blocks.back();
        const Heading& title = passages_.back().heading;
        const bool is_set_off =
            page_.top_of(block).before != Break::none || above.end < block.first;
        const bool changes_style =
            above.kind == BlockKind::routine && above.numbering != block.numbering;
        const bool is_different = next.opens_foreign || next.heading.is_title || changes_style;
        if (next.heading.target == Target::unknown && title.is_title && !changes_style &&
            title.target != Target::other) {
            next.heading = title;
        }
        return block.kind != BlockKind::doubtful &&
               (page_.is_parted(above, block) || (is_set_off && is_different));
    }

    /// Drops the passages that are unwanted, unless that is all of them. One stays if it calls or
    /// is called by the others, and takes none of their labels.
    void drop_if(auto is_unwanted) {
        if (std::ranges::all_of(passages_, is_unwanted)) return;
        LabelSet labels;
        LabelSet targets;
        for (const PassageFacts& passage : passages_) {
            if (is_unwanted(passage)) continue;
            labels |= passage.labels;
            targets |= passage.targets;
        }
        std::erase_if(passages_, [&](const PassageFacts& passage) {
            const bool is_linked =
                ((passage.labels & targets) | (passage.targets & labels)).any() &&
                (passage.labels & labels).none() && !passage.opens_foreign;
            if (!is_unwanted(passage) || is_linked) return false;
            choice_.skip(passage.blocks, "a listing for another calculator");
            return true;
        });
    }

    [[nodiscard]] bool any_passage(auto test) const { return std::ranges::any_of(passages_, test); }

    void drop_other_models() {
        // No other calculator numbers its lines with a letter.
        const bool has_letters = any_passage(&PassageFacts::is_lettered);
        drop_if([&](const PassageFacts& passage) {
            return passage.opens_foreign ||
                   (has_letters && !passage.is_lettered() &&
                    (passage.numbering == Numbering::plain || passage.has_foreign_line));
        });
        // A sentence may mention another calculator in passing, so it needs more to count.
        const bool has_own_title = any_passage([](const PassageFacts& passage) {
            return passage.heading.is_title && passage.heading.target == Target::hp32;
        });
        const auto rank = [&](const PassageFacts& passage) {
            if (passage.is_lettered() || passage.heading.is_title) return passage.target();
            return passage.has_foreign_line || has_own_title ? passage.heading.target
                                                             : Target::unknown;
        };
        // What follows a 33s's listing with no heading of its own is more of the same.
        Target best = Target::hp35s;
        for (const PassageFacts& passage : passages_) {
            const bool is_more =
                rank(passage) == Target::unknown && passage.target() < rank(passage);
            best = std::max(best, is_more ? passage.target() : rank(passage));
        }
        drop_if([&](const PassageFacts& passage) {
            return rank(passage) < std::min(best, Target::unknown);
        });
    }

    const Grouping& page_;
    Choice& choice_;
    std::vector<PassageFacts> passages_;
    /// The calculators that the cells before `named_` name.
    ModelNames names_;
    std::size_t named_ = 0;
};

}  // namespace

std::vector<Passage> find_passages(const Grouping& page, const Blocks& blocks, Choice& choice) {
    return PassageFinder{page, choice}.find(blocks);
}

}  // namespace hp32
