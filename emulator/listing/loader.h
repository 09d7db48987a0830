#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "emulator/listing/listing.h"
#include "emulator/listing/rows.h"

namespace hp32 {

/// The most text that is read, in bytes.
inline constexpr std::size_t max_listing_bytes = std::size_t{16} << 20;

struct LoadOptions {
    /// The model asked for, which overrides the text's own.
    std::optional<Model> model{};
    /// Which of several versions of a program on one page to take, from 1.
    std::optional<int> version{};
    /// Lets through a program that the model cannot hold, for those who only look at it.
    bool must_fit = true;
    /// Takes the lines in the order of the text, whatever their numbers say.
    bool renumber = false;
};

struct Loaded {
    /// Missing exactly when there is an error among the diagnostics.
    std::optional<Listing> listing;
    /// The model to run it on.
    Model model = model_32sii;
    /// Errors, and a note for each repair, each skipped block and a model chosen for its room.
    std::vector<Diagnostic> diagnostics;
    /// If the text has several versions of a program, a few words on each: `rows 2 to 4, LBL A`.
    std::vector<std::string> versions{};
    /// One for each row of the text that is not blank, in order, even if the text is refused.
    std::vector<RowFate> fates{};
};

/// Finds the program in any text: a clean listing, a published page, HTML or a .d32 file.
Loaded load_listing(std::string_view text, const LoadOptions& options = {});

}  // namespace hp32
