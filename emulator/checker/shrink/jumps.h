#pragma once

#include <optional>

#include "emulator/checker/shrink/edits.h"
#include "emulator/checker/shrink/liveness.h"

namespace hp32 {

/// A saving in the order of execution at this line: lines that nothing reaches, or a label, jump,
/// call or return that the program can do without.
std::optional<Edit> needless_jump(const Analysis& analysis, std::size_t at);

}  // namespace hp32
