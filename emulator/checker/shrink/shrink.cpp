#include "emulator/checker/shrink/shrink.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "emulator/checker/shrink/jumps.h"
#include "emulator/checker/shrink/repeats.h"
#include "emulator/checker/shrink/sequences.h"
#include "emulator/checker/shrink/symbols.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/fit.h"
#include "emulator/listing/listing.h"
#include "emulator/memory/renaming.h"
#include "emulator/number/base.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::string_view letters_of_levels = "xyztl";

LabelSet labels_defined_in(const Listing& listing) {
    LabelSet labels;
    for (const Line& line : listing.lines) labels.set(label_defined(line));
    return labels.reset(no_label);
}

/// Any label can be keyed. Only one whose sole use is `GTO B` with no other label before `LBL B`
/// is plainly not there for that.
LabelSet likely_entries(const Listing& listing) {
    LabelSet entries = labels_defined_in(listing);
    const Usage usage{.entries = entries};
    const Analysis analysis = analyse(listing.lines, usage);
    for (const Routine& routine : routines_of(listing.lines)) {
        const std::size_t next = routine.first + routine.lines.size();
        if (next == listing.lines.size()) break;
        const Line jump{op("GTO"), listing.lines[next].operand};
        for (std::size_t at = routine.first; at < next; ++at) {
            const bool is_sole_jump =
                same_step(listing.lines[at], jump) && analysis.mentions.at(jump.operand) == 1;
            if (is_sole_jump && !analysis.is_conditional(at)) entries.reset(jump.operand);
        }
    }
    return entries;
}

/// The labels that comments name, and then in order each that those do not lead to.
LabelSet fewest_entries(const Listing& listing) {
    Usage usage{.entries = labels_in_comments(listing) & labels_defined_in(listing)};
    for (const Routine& routine : routines_of(listing.lines)) {
        if (!analyse(listing.lines, usage).facts[routine.first].is_reached()) {
            usage.entries.set(routine.label);
        }
    }
    return usage.entries;
}

/// True for π, and for a number that the other bases would cut. A loop counter such as `1.008`,
/// `STO i` is not one, since ISG and DSE work alike in every base.
bool has_fraction_at(std::span<const Line> lines, std::size_t at) {
    const Line& line = lines[at];
    if (!is_number(line)) return line.op == op("π");
    const auto counts_with_it = [&](const Line& other) {
        return spec(other.op).flow == Flow::loop && other.operand == lines[at + 1].operand;
    };
    const bool is_stored = at + 1 < lines.size() && lines[at + 1].op == op("STO");
    return to_word(line.number).value != line.number &&
           !(is_stored && std::ranges::any_of(lines, counts_with_it));
}

Bases bases_of(std::span<const Line> lines) {
    Bases bases = Bases::any;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const Op each = lines[at].op;
        if (each == op("HEX") || each == op("OCT") || each == op("BIN")) return Bases::changing;
        if (has_fraction_at(lines, at)) bases = Bases::decimal;
    }
    return bases;
}

Usage usage_of(const Listing& listing, const Model& model, const ShrinkOptions& options) {
    const LabelSet in_comments = labels_in_comments(listing);
    return {.model = model,
            .kept = options.kept | Slots{Slot::x},
            .entries = (options.entries ? *options.entries : likely_entries(listing)) | in_comments,
            .function = listing.saved ? listing.saved->function : no_label,
            .bases = bases_of(listing.lines),
            .reserved = labels_named(listing.lines) | in_comments};
}

/// Makes savings until there are no more. Each makes the program smaller, so this ends.
class Shrinker {
  public:
    /// `accepts` is asked about each draft; if it is empty, all are accepted.
    Shrinker(const Listing& listing, const Usage& usage, SequenceFinder& finder,
             std::function<bool(const Draft&)> accepts = {})
        : usage_{usage},
          finder_{finder},
          accepts_{std::move(accepts)},
          draft_{listing, usage.model} {}

    Draft run() && {
        // The plainest savings come first, and repeats last, since the others may shorten them.
        while (sweep(needless_jump) || shorten_sequences() || shorten_constants() ||
               share_repeats()) {
        }
        return std::move(draft_);
    }

  private:
    bool make(std::optional<Edit> edit) {
        if (!edit) return false;
        if (!accepts_) {
            draft_.apply(std::move(*edit));
            return true;
        }
        Draft edited = draft_;
        edited.apply(std::move(*edit));
        if (!accepts_(edited)) return false;
        draft_ = std::move(edited);
        return true;
    }

    /// Makes each edit that `find(analysis, index)` gives. True if there was one.
    bool sweep(const auto& find) {
        const std::size_t count = draft_.savings().size();
        for (std::size_t at = 0; at < draft_.lines().size();) {
            const Analysis analysis = analyse(draft_.lines(), usage_);
            while (at < analysis.lines.size() && !make(find(analysis, at))) ++at;
        }
        return draft_.savings().size() > count;
    }

    bool shorten_sequences() {
        for (std::size_t count = 1; count <= most_symbolic_lines; ++count) {
            const bool has_saved = sweep([&](const Analysis& analysis, std::size_t at) {
                return finder_.cheaper_sequence(analysis, at, count);
            });
            if (has_saved) return true;
        }
        return false;
    }

    bool shorten_constants() {
        return sweep([&](const Analysis& analysis, std::size_t at) {
            return finder_.cheaper_constant(analysis, at);
        });
    }

    bool share_repeats() { return make(best_repeat(analyse(draft_.lines(), usage_))); }

    const Usage& usage_;
    SequenceFinder& finder_;
    std::function<bool(const Draft&)> accepts_;
    Draft draft_;
};

/// For when the runs differ, as they do if an example looks at a level that is not kept: makes the
/// savings again, and compares the programs after each.
Draft shrink_warily(const Listing& listing, const Usage& usage, SequenceFinder& finder) {
    constexpr int most_comparisons = 400;
    int comparisons = 0;
    const auto accepts = [&](const Draft& draft) {
        return ++comparisons <= most_comparisons &&
               !compare_runs(listing, draft.finished(), usage).found_difference;
    };
    return Shrinker{listing, usage, finder, accepts}.run();
}

std::vector<ShrinkOffer> find_offers(const Listing& listing, const Model& model,
                                     const ShrinkOptions& options, HalfBytes size,
                                     SequenceFinder& finder) {
    std::vector<ShrinkOffer> offers;
    HalfBytes most_saved = 0;
    const auto consider = [&](const ShrinkOptions& looser) {
        const Usage usage = usage_of(listing, model, looser);
        const HalfBytes saved =
            size - size_of(Shrinker{listing, usage, finder}.run().lines(), model);
        if (saved <= most_saved) return;
        offers.push_back(
            {looser.kept,
             looser.entries == options.entries ? LabelSet{} : looser.entries.value_or(LabelSet{}),
             saved});
        most_saved = saved;
    };
    const Slots kept = options.kept | Slots{Slot::x};
    for (const Slots fewer :
         {Slots{Slot::x, Slot::y, Slot::z, Slot::t}, Slots{Slot::x, Slot::y, Slot::z},
          Slots{Slot::x, Slot::y}, Slots{Slot::x}}) {
        if (kept.includes(fewer) && kept != fewer) {
            consider({options.model, fewer, options.entries});
        }
    }
    most_saved = 0;
    const LabelSet fewest = fewest_entries(listing);
    if (!options.entries && fewest.any()) consider({options.model, kept, fewest});
    return offers;
}

bool changes_arithmetic(const Saving& saving) {
    return saving.kind == SavingKind::sequence || saving.kind == SavingKind::constant;
}

std::string reason_to_refuse(const Listing& listing, const Model& model,
                             const ShrinkOptions& options) {
    if (listing.lines.size() > max_shrink_lines) {
        return fmt::format("The program has {} lines, and at most {} are shrunk.",
                           listing.lines.size(), max_shrink_lines);
    }
    if (const Fit fit = measure_fit(listing, model); !fit.has_every_line()) {
        return fmt::format("The {} lacks some of the program's lines.", model.title);
    }
    const LabelSet missing = options.entries.value_or(LabelSet{}) & ~labels_defined_in(listing);
    return missing.any() ? fmt::format("There is no LBL {}.", label_letters(missing).front()) : "";
}

/// The text without the commas and spaces that may part its letters.
std::string bare_letters(std::string_view text) {
    std::string letters{text};
    std::erase_if(letters, [](char c) { return c == ',' || c == ' '; });
    return letters;
}

}  // namespace

Shrunk shrink(const Listing& listing, const ShrinkOptions& options) {
    // A program that is only too big for a 32SII is being shrunk to fit one.
    const Model chosen = choose_model(listing, options.model).model;
    const bool is_for_room = chosen == model_expanded && !options.model && !listing.model;
    const Model model = is_for_room ? model_32sii : chosen;
    if (std::string refusal = reason_to_refuse(listing, model, options); !refusal.empty()) {
        return {.refusal = std::move(refusal)};
    }

    const Usage usage = usage_of(listing, model, options);
    SequenceFinder finder{model};
    Draft draft = Shrinker{listing, usage, finder}.run();
    Shrunk shrunk;
    Listing result = draft.finished();
    shrunk.comparison = compare_runs(listing, result, usage);
    if (shrunk.comparison.found_difference) {
        const std::size_t count = draft.savings().size();
        draft = shrink_warily(listing, usage, finder);
        shrunk.withdrawn =
            std::max<std::size_t>(count - std::min(count, draft.savings().size()), 1);
        result = draft.finished();
        shrunk.comparison = compare_runs(listing, result, usage);
    } else {
        shrunk.offers = find_offers(listing, model, options, size_of(result.lines, model), finder);
    }
    result.model = is_for_room ? choose_model(result, std::nullopt).model : model;
    shrunk.size_before = measure_fit(listing, model).program;
    shrunk.size_after = measure_fit(result, model).program;
    shrunk.savings = draft.savings();
    shrunk.needs_decimal =
        usage.bases == Bases::decimal && std::ranges::any_of(shrunk.savings, changes_arithmetic);
    shrunk.listing = std::move(result);
    return shrunk;
}

std::optional<Slots> parse_levels(std::string_view text) {
    Slots slots;
    for (const char letter : bare_letters(text)) {
        const auto found = std::ranges::find(letters_of_levels, ascii::upper(letter), ascii::upper);
        if (found == letters_of_levels.end()) return std::nullopt;
        slots |= {stack_slots.at(found - letters_of_levels.begin())};
    }
    return slots == Slots{} ? std::nullopt : std::optional{slots};
}

std::string level_letters(Slots slots) {
    std::string letters;
    for (std::size_t at = 0; at < stack_slots.size(); ++at) {
        if (slots.has(stack_slots.at(at))) letters += letters_of_levels[at];
    }
    return letters;
}

std::optional<LabelSet> parse_labels(std::string_view text) {
    LabelSet labels;
    for (const char letter : bare_letters(text)) {
        if (!ascii::is_letter(letter)) return std::nullopt;
        labels.set(label_named(ascii::upper(letter)));
    }
    return labels.any() ? std::optional{labels} : std::nullopt;
}

std::string label_letters(LabelSet labels) {
    std::string letters;
    for (Label label{1}; label <= letter_count; ++label) {
        if (labels[label]) letters += label_name(label);
    }
    return letters;
}

}  // namespace hp32
