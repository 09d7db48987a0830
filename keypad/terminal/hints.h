#pragma once

#include <string>

#include "emulator/calculator/calculator.h"

namespace hp32 {

/// What can be done next, for `draw_hints`. It fits 80 columns.
std::string keypad_hints(const Calculator& calculator);

}  // namespace hp32
