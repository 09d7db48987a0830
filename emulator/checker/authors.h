#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "emulator/listing/syntax/claims.h"

// Which calculator a published checksum came from. One memory may hold programs by several authors,
// so this is asked for each label.

namespace hp32 {

/// The other of the two calculators whose checksums are known.
const Model& other_model(const Model& model);

/// The HP-32S or HP-32SII on which the lines give `checksum`, trying the one like `first` first.
/// Null if neither does.
const Model* model_that_gives(std::span<const Line> lines, std::uint16_t checksum,
                              const Model& first);

/// By label; null where nothing tells.
using Authors = std::array<const Model*, letter_count + 1>;

/// A label's author had the calculator that gives its published checksum. A label whose checksum is
/// wrong goes with the others of its program: those joined to it by a jump, a call or running on.
Authors authors_of(std::span<const Routine> routines, const Claims& claims, const Model& first);

}  // namespace hp32
