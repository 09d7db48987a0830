#pragma once

#include <string>
#include "emulator/calculator/state.h"

namespace hp32 {

/// What SHOW gives: all 12 digits, or a checksum. Empty where it has nothing to add.
std::string show_text(const State& state);

}  // namespace hp32
