#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/reading.h"

// The state file of the SwissMicros DM32, which docs/files.md describes.

namespace hp32 {

/// To be said once when a .d32 file is run.
inline constexpr std::string_view dm32_digits_note =
    "hp32 works in 12 digits and a DM32 in 34, so results may differ in their last places";

bool is_d32(std::span<const Row> rows);

/// Names whatever cannot be carried over.
Reading read_d32(std::span<const Row> rows);

struct D32File {
    /// Empty if there is an error.
    std::string text;
    /// An error for each line that a DM32 would refuse, and a word on what the file cannot hold.
    std::vector<Diagnostic> diagnostics;
};

/// If the listing came from a .d32 file, `original` is its text. What that holds and a listing
/// cannot, such as a 13th digit or register 500, is then written again as it was.
D32File print_d32(const Listing& listing, std::string_view original = {});

}  // namespace hp32
