#pragma once

#include <vector>

#include "emulator/listing/listing.h"

namespace hp32 {

/// Notes on long numbers that two short lines would give for fewer bytes.
std::vector<Diagnostic> find_savings(const Listing& listing, const Model& model);

}  // namespace hp32
