#include "emulator/controller/opening.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emulator/controller/shipped_programs.h"
#include "emulator/listing/printer.h"
#include "emulator/memory/memory_file.h"
#include "emulator/memory/merging.h"
#include "emulator/memory/renaming.h"

namespace hp32 {

Loaded load_programs(std::string_view text, const LoadOptions& options) {
    if (!is_state_text(text)) return load_listing(text, options);
    const ReadState state = read_state(text);
    if (!state.calculator) return {.listing = {}, .diagnostics = {state.fault}};
    Loaded loaded = load_listing(
        print_listing(listing_of(state.calculator->program()), {.sizes = false}), options);
    // Its lines have no rows of their own to point to.
    if (loaded.listing) loaded.listing->rows.clear();
    for (Diagnostic& diagnostic : loaded.diagnostics) diagnostic.row = 0;
    return loaded;
}

Calculator first_memory(const std::optional<Model>& model) {
    const Loaded hanoi = load_shipped("hanoi");
    return {*hanoi.listing, model.value_or(hanoi.model)};
}

bool holds_only(const Calculator& calculator, const Listing& listing) {
    const Program& program = calculator.program();
    return program.lines.size() == listing.lines.size() &&
           program.equations.size() == listing.equations.size() && holds_listing(program, listing);
}

std::vector<Diagnostic> diagnostics_on(const Model& model, const Loaded& loaded) {
    std::vector<Diagnostic> kept = loaded.diagnostics;
    std::erase_if(kept, [&](const Diagnostic& diagnostic) {
        return diagnostic.kind == DiagnosticKind::model_choice && model != loaded.model;
    });
    return kept;
}

Opening open_listing(const Calculator& memory, const Loaded& loaded, OnClash on_clash,
                     ModelRule rule) {
    Calculator calculator = memory;
    if (on_clash == OnClash::replace_all) clear_programs(calculator);
    const Program& program = calculator.program();
    Listing listing = *loaded.listing;
    Opening opening{.clashes = clashing_labels(program, listing)};
    if (on_clash == OnClash::rename) {
        Renaming renaming = rename_beside(program, listing);
        if (!renaming.listing) return {.misfit = Misfit{renaming.refusal}};
        listing = std::move(*renaming.listing);
        opening = {.warnings = std::move(renaming.sentences)};
    } else {
        opening.warnings = merge_warnings(program, listing);
    }
    if (on_clash == OnClash::ask && !opening.clashes.empty()) return opening;
    if (listing.saved && *listing.saved != SavedState{}) {
        opening.warnings.emplace_back(
            "Only its programs and equations were added. Your own stack, variables, flags and "
            "modes stay as they were.");
    }
    // If that would lose something, the listing goes into the model that there is.
    if (rule == ModelRule::follow_listing && program.lines.empty() && program.equations.empty() &&
        listing.model) {
        std::ignore = switch_model(calculator, loaded.model);
    }
    opening.misfit = (rule == ModelRule::keep ? add_listing : add_listing_to_any_model)(
        calculator, listing, loaded.model);
    if (!opening.misfit) opening.calculator = std::move(calculator);
    return opening;
}

std::vector<std::string> sentences_of(const std::vector<Diagnostic>& diagnostics) {
    std::vector<std::string> sentences;
    sentences.reserve(diagnostics.size());
    for (const Diagnostic& diagnostic : diagnostics) {
        sentences.push_back(fmt::format(
            "{}{}{}", diagnostic.row == 0 ? "" : fmt::format("Row {}: ", diagnostic.row),
            diagnostic.line.empty() ? "" : diagnostic.line + ": ", diagnostic.message));
    }
    return sentences;
}

std::string text_of(const std::vector<Diagnostic>& diagnostics) {
    return fmt::to_string(fmt::join(sentences_of(diagnostics), "\n"));
}

}  // namespace hp32
