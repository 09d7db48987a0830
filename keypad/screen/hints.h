#pragma once

#include <string>

#include "keypad/screen/desk.h"

namespace hp32 {

/// What can be done next, for `draw_hints`. It fits 80 columns.
std::string keypad_hints(const Desk::Snapshot& desk);

}  // namespace hp32
