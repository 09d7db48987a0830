#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emulator/machine/line.h"

namespace hp32 {

/// For each item before an edit, its index afterwards, or nothing if it is gone. The indexes rise.
using Matches = std::vector<std::optional<std::size_t>>;

/// Matches as many lines as can be, by `same_step`. Past a thousand differences it settles for a
/// good answer, so that the time stays in proportion to the length.
Matches matching_lines(std::span<const Line> before, std::span<const Line> after);

/// The same for texts.
Matches matching_texts(std::span<const std::string> before, std::span<const std::string> after);

}  // namespace hp32
