#pragma once

#include <optional>

#include "emulator/checker/shrink/edits.h"
#include "emulator/checker/shrink/liveness.h"

namespace hp32 {

/// Makes the repeated lines that save most stand only once, under a label that the other places
/// call or jump to.
std::optional<Edit> best_repeat(const Analysis& analysis);

}  // namespace hp32
