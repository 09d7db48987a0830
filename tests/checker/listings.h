#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "emulator/instructions/link.h"
#include "emulator/listing/loader.h"

namespace hp32 {

/// The listing in `text`. One that does not load fails the test.
inline Listing listing_from(std::string_view text) {
    const Loaded loaded = load_listing(text, {.must_fit = false});
    REQUIRE_MESSAGE(loaded.listing, text);
    return loaded.listing.value_or(Listing{});
}

/// The same, where `|` also parts rows.
inline Listing listing_in(std::string text) {
    std::ranges::replace(text, '|', '\n');
    return listing_from(text);
}

inline Program program_in(const std::string& text, const Model& model = model_32sii) {
    return link(listing_in(text).lines, {}, model);
}

}  // namespace hp32
