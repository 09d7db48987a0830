#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "emulator/listing/listing.h"

// How the owner of a calculator can settle a code that is not known for certain.

namespace hp32 {

/// Names the short labels whose checksums would settle the codes of `lines`, which are some of the
/// listing's. Empty if no label would.
std::string labels_that_settle(std::span<const Line> lines, const Listing& listing,
                               const Model& model);

/// What a checksum from a real calculator says of the codes of a label that has no certain one. It
/// reads on from `A=1234`, and ends with a form to send in if it has found a code.
std::string lesson_of_checksum(std::span<const Line> lines, const Model& model,
                               std::uint16_t checksum);

}  // namespace hp32
