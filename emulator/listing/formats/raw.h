#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/syntax/reading.h"

// The program files of the Emu42 emulator: `RAW31` for the HP-32S or `RAW32` for the HP-32SII, and
// then program memory as the calculator stores it. A line whose code is not certain is an error
// either way.

namespace hp32 {

bool is_raw(std::string_view bytes);

/// Requires `is_raw(bytes)`.
Reading read_raw(std::string_view bytes);

struct RawFile {
    /// Empty if there is an error.
    std::string bytes;
    /// The errors, and what the file cannot hold.
    std::vector<Diagnostic> diagnostics;
};

RawFile print_raw(const Listing& listing, const Model& model);

}  // namespace hp32
