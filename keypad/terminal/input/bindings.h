#pragma once

#include "emulator/controller/actions.h"
#include "emulator/views/help_view.h"
#include "keypad/terminal/input/event.h"

// Which key of the terminal stands for which action.

namespace hp32 {

/// For any key of the keypad's screen but a click.
std::optional<Action> bound_action(const InputEvent& event);

/// Hints for `draw_hints`, each with the key for its action.
std::string hints_text(const std::vector<Offer>& hints);

/// Help on the keys of the terminal, with those of `screen` first.
std::vector<HelpTopic> key_topics(Screen screen);

}  // namespace hp32
