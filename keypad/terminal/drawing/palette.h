#pragma once

#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

enum class Emphasis : std::uint8_t { none, bold, dim, reverse, underline, reverse_bold };

/// Terminal colour numbers; -1 is the terminal's own.
struct Ink {
    short foreground = -1;
    short background = -1;
    Emphasis emphasis = Emphasis::none;
};

/// How a style looks on a terminal with this many colours, which is 0 for none.
Ink ink_for(Style style, int colours);

}  // namespace hp32
