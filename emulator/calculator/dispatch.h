#pragma once

#include "emulator/calculator/state.h"

namespace hp32 {

/// What a physical key means now, given the shift, an open menu, a prompt for a letter and HEX.
Command meaning_of(Key key, const State& state);

/// Why the calculator would pass over this key now, as in a menu or outside DEC; else empty.
std::string_view why_ignored(const State& state, const Command& command);

/// Moves the cursor of an equation that is being keyed. Otherwise moves the display's text one
/// place, if there is more on that side.
void scroll_text(State& state, int direction);

/// The one key handler: offers a command to the overlay, and then to the workspace.
void dispatch(State& state, const Command& command);

}  // namespace hp32
