#include "emulator/views/shrink_view.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "emulator/checker/phrases.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/fit.h"
#include "emulator/listing/printer.h"
#include "emulator/text/text.h"
#include "emulator/text/wording.h"

namespace hp32 {

namespace {

std::vector<std::string> slot_names(Slots slots) {
    constexpr std::array names{"X", "Y", "Z", "T", "LASTx"};
    std::vector<std::string> found;
    for (std::size_t at = 0; at < stack_slots.size(); ++at) {
        if (slots.has(stack_slots.at(at))) found.emplace_back(names.at(at));
    }
    if (slots.has(Slot::lift)) found.emplace_back("stack lift");
    return found;
}

std::vector<std::string> step_texts(const std::vector<Line>& lines) {
    std::vector<std::string> texts;
    texts.reserve(lines.size());
    for (const Line& line : lines) texts.push_back(instruction_text(line));
    return texts;
}

/// Many lines are only counted.
std::string quoted_steps(const std::vector<Line>& lines) {
    constexpr std::size_t most_quoted = 6;
    if (lines.size() > most_quoted) return counted(lines.size(), "line");
    std::vector<std::string> texts = step_texts(lines);
    for (std::string& text : texts) text = excerpt(text);
    return fmt::to_string(fmt::join(texts, ", "));
}

std::vector<std::string> place_names(const Saving& saving, const Listing& original) {
    std::vector<std::string> names;
    names.reserve(saving.places.size());
    for (const std::size_t at : saving.places) {
        names.push_back(about_line(original, at, Severity::note, "").line);
    }
    return names;
}

std::string reason_for(const Saving& saving, const Listing& original) {
    const std::vector<std::string> changed = slot_names(saving.changed);
    const std::string routine = saving.before.empty() ? ""
                                                      : operand_text(saving.before.front().op,
                                                                     saving.before.front().operand);
    switch (saving.kind) {
        case SavingKind::sequence:
        case SavingKind::constant:
            return changed.empty()
                       ? "the result is the same"
                       : fmt::format("only {} may differ, and nothing uses {}",
                                     listed_in_words(changed), changed.size() == 1 ? "it" : "them");
        case SavingKind::unreached_lines: return "no run can reach there";
        case SavingKind::unused_label:
            return "no line goes to that label now, and you can no longer start there";
        case SavingKind::jump_to_next_line: return "it jumps to the next line";
        case SavingKind::tail_call: return "that routine's own RTN returns for both";
        case SavingKind::opposite_test: return "the opposite test skips the next line by itself";
        case SavingKind::moved_routine: return fmt::format("routine {} has moved here", routine);
        case SavingKind::inlined_routine:
            return fmt::format("the lines of routine {}, called only here, have moved here",
                               routine);
        case SavingKind::subroutine:
        case SavingKind::shared_ending:
            return saving.places.size() == 1
                       ? "the same lines stand under that label"
                       : fmt::format(
                             "the same lines stood at {}, and now stand once under that label",
                             listed_in_words(place_names(saving, original)));
    }
    return "";
}

/// How far a program is from fitting a real calculator; empty if it has room to spare.
std::string fit_sentence(const Listing& listing) {
    const bool is_expanded = listing.model == model_expanded;
    const Fit fit =
        measure_fit(listing, is_expanded ? model_32sii : listing.model.value_or(model_32sii));
    if (fit.can_run() && !is_expanded) return "";
    return fmt::format("With its variables it needs {} bytes, and the {} has {}.",
                       bytes_text(fit.needed()), fit.model.title, fit.model.memory / 2);
}

std::string saving_sentence(const Saving& saving, const Listing& original) {
    const std::string change =
        saving.after.empty()
            ? "took out " + quoted_steps(saving.before)
            : fmt::format("{} became {}", quoted_steps(saving.before), quoted_steps(saving.after));
    return fmt::format("{}: {} ({} bytes)", change, reason_for(saving, original),
                       bytes_text(saving.size));
}

}  // namespace

std::vector<Diagnostic> saving_notes(const Shrunk& shrunk, const Listing& original) {
    if (!shrunk.listing) return {{.message = shrunk.refusal}};
    std::vector<Diagnostic> notes;
    notes.reserve(shrunk.savings.size());
    for (const Saving& saving : shrunk.savings) {
        notes.push_back(about_line(original, saving.places.front(), Severity::note,
                                   saving_sentence(saving, original)));
    }
    return notes;
}

std::vector<std::string> shrink_summary(const Shrunk& shrunk) {
    if (!shrunk.listing) return {};
    std::vector<std::string> rows;
    if (shrunk.savings.empty()) {
        rows.push_back(
            fmt::format("Nothing saved: it takes {} bytes.", bytes_text(shrunk.size_before)));
    } else {
        rows.push_back(fmt::format("Saved {} bytes: {} is now {}.",
                                   bytes_text(shrunk.size_before - shrunk.size_after),
                                   bytes_text(shrunk.size_before), bytes_text(shrunk.size_after)));
        const std::size_t examples = shrunk.comparison.examples;
        rows.push_back(
            fmt::format("Both programs did the same in {}{}.",
                        examples > 0 ? counted(examples, "worked example") + " and " : "",
                        counted(shrunk.comparison.runs, "random run")));
    }
    if (shrunk.needs_decimal) {
        rows.emplace_back("Start it in DEC: it has fractions, which the other bases cut off.");
    }
    if (std::string fit = fit_sentence(*shrunk.listing); !fit.empty()) {
        rows.push_back(std::move(fit));
    }
    if (shrunk.withdrawn > 0) {
        rows.push_back(fmt::format("Left out {} that would have changed what a run shows.",
                                   counted(shrunk.withdrawn, "saving")));
    }
    return rows;
}

std::string offer_text(const ShrinkOffer& offer) {
    std::vector<std::string> labels;
    for (const char letter : label_letters(offer.entries)) {
        labels.push_back(fmt::format("XEQ {}", letter));
    }
    const std::string choice = labels.empty()
                                   ? "Keeping only " + listed_in_words(slot_names(offer.kept))
                                   : "Starting only with " + listed_in_words(labels);
    return fmt::format("{} would save {} bytes more", choice, bytes_text(offer.size));
}

Json shrink_json(const Shrunk& shrunk, const Listing& original) {
    if (!shrunk.listing) return {{"listing", nullptr}, {"error", shrunk.refusal}};
    Json savings = Json::array();
    for (const Saving& saving : shrunk.savings) {
        savings.push_back({{"lines", place_names(saving, original)},
                           {"before", step_texts(saving.before)},
                           {"after", step_texts(saving.after)},
                           {"bytes", saving.size / 2.0},
                           {"reason", reason_for(saving, original)}});
    }
    Json offers = Json::array();
    for (const ShrinkOffer& offer : shrunk.offers) {
        offers.push_back(
            {{"keep", level_letters(offer.kept)},
             {"entries", offer.entries.any() ? Json(label_letters(offer.entries)) : Json()},
             {"bytes", offer.size / 2.0}});
    }
    return {{"listing", print_listing(*shrunk.listing)},
            {"error", nullptr},
            {"bytes_before", shrunk.size_before / 2.0},
            {"bytes", shrunk.size_after / 2.0},
            {"savings", savings},
            {"needs_decimal", shrunk.needs_decimal},
            {"withdrawn", shrunk.withdrawn},
            {"examples", shrunk.comparison.examples},
            {"runs", shrunk.comparison.runs},
            {"offers", offers}};
}

}  // namespace hp32
