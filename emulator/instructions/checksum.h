#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "emulator/machine/line.h"
#include "emulator/machine/model.h"

namespace hp32 {

/// The four hex digits that the calculator shows for a label's lines, from its LBL on; nothing if
/// a line's code is not known for certain.
std::optional<std::string> checksum_text(std::span<const Line> lines, const Model& model);

}  // namespace hp32
