#pragma once

#include <optional>
#include <string>

#include "emulator/listing/listing.h"

namespace hp32 {

/// A forum post in BBCode: the credit, which is the listing's opening comment, where to start, the
/// variables, the examples, and the listing with its sizes and checksums. The listing must name a
/// model that can hold it. The post has been loaded back; there is none if that fails, or if a
/// comment has `[/code]` in it.
std::optional<std::string> print_post(const Listing& listing, bool ascii = false);

}  // namespace hp32
