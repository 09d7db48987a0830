#pragma once

#include "emulator/controller/actions.h"
#include "emulator/listing/loader.h"
#include "emulator/memory/program_memory.h"

// How a listing gets into a calculator, for the keypad and the commands alike.

namespace hp32 {

/// As `load_listing`, but a memory file gives its programs and equations too.
Loaded load_programs(std::string_view text, const LoadOptions& options = {});

/// What continuous memory starts as: Hanoi, on its own model unless another is given.
Calculator first_memory(const std::optional<Model>& model = std::nullopt);

/// True if memory has the listing and nothing else.
bool holds_only(const Calculator& calculator, const Listing& listing);

/// Whether opening a listing may change the model: never, if that is what it takes, or also to the
/// listing's own if memory has no programs.
enum class ModelRule : std::uint8_t { keep, grow, follow_listing };

struct Opening {
    /// Missing if labels clash and that was to be asked about, or if there is a `misfit`.
    std::optional<Calculator> calculator{};
    std::vector<Label> clashes{};
    /// What does not work as it did apart, and what was not taken.
    std::vector<std::string> warnings{};
    std::optional<Misfit> misfit{};
};

/// Adds a listing that has loaded to what `memory` holds.
Opening open_listing(const Calculator& memory, const Loaded& loaded, OnClash on_clash,
                     ModelRule rule = ModelRule::follow_listing);

/// `Row 7: A03: ...` for each, and all of those in rows.
std::vector<std::string> sentences_of(const std::vector<Diagnostic>& diagnostics);
std::string text_of(const std::vector<Diagnostic>& diagnostics);

/// What the loader said that still holds once the listing has gone into this model.
std::vector<Diagnostic> diagnostics_on(const Model& model, const Loaded& loaded);

}  // namespace hp32
