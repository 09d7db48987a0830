#pragma once

#include <vector>

#include "emulator/listing/listing.h"

namespace hp32 {

/// Faults that show without running the program: missing labels, lines that nothing reaches, calls
/// that must overflow the return stack, invalid equations, and I where i was probably meant.
std::vector<Diagnostic> find_faults(const Listing& listing, const Model& model);

}  // namespace hp32
