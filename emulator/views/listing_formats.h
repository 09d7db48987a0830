#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/loader.h"
#include "emulator/listing/printer.h"
#include "emulator/views/json.h"

namespace hp32 {

enum class ListingFormat : std::uint8_t { clean, keystrokes, d32, raw, bbcode };

struct ListingStyle {
    ListingFormat format = ListingFormat::clean;
    bool ascii = false;
    /// The lines as one JSON object, with the format as a further member.
    bool json = false;
};

struct Printout {
    /// It means nothing if there is an error among the diagnostics. A `.raw` file is no text.
    std::string bytes{};
    std::vector<Diagnostic> diagnostics{};
};

/// `source` is the text that the listing was loaded from, if any: a memory file or a `.d32` file
/// has more than its lines to give to a `.d32` file.
Printout print_as(const ListingStyle& style, Listing listing, const Model& model,
                  std::string_view source = {});

/// A note if the listing came with a saved state, which printing it as text leaves out.
std::vector<Diagnostic> notes_on_lost_state(const Listing& listing);

Json fate_json(const RowFate& row);

/// The text with each row's fate, even if it is refused. The diagnostics are the errors, and what
/// the rows do not show.
Printout explain_text(const ListingStyle& style, std::string_view text, const LoadOptions& options);

}  // namespace hp32
