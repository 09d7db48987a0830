#pragma once

#include <string>

#include "emulator/listing/listing.h"

namespace hp32 {

struct PrintOptions {
    bool ascii = false;
    /// Adds each label's size and checksum, where the listing has a model.
    bool sizes = true;
    /// Without line numbers, a line can be put in or taken out with no change to the others.
    bool numbers = true;
};

/// Text that `load_listing` reads back with the same lines, comments, equations and model.
/// Without `sizes`, and unless `ascii`, every comment comes back exactly.
std::string print_listing(const Listing& listing, const PrintOptions& options = {});

/// One line as a listing writes it, without its number and comment.
std::string listed_text(const Line& line, bool ascii, Family family = Family::hp32sii);

}  // namespace hp32
