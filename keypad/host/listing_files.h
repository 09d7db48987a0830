#pragma once

#include <string>
#include <vector>

#include "emulator/controller/opening.h"

namespace hp32 {

/// The text of LISTING: a path, `-`, or the name of a shipped program. Throws `Failure`.
std::string read_listing(const std::string& source);

struct LoadedListing {
    Listing listing;
    Model model;
    /// Each repair and skipped block.
    std::vector<Diagnostic> diagnostics;
};

/// Loads `text`, which came from `source`, or throws `Failure` with every diagnostic. A memory
/// file gives its programs and equations.
LoadedListing load_text(std::string_view text, std::string_view source, const LoadOptions& options);

}  // namespace hp32
