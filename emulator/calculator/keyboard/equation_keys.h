#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "emulator/calculator/keyboard/command.h"
#include "emulator/machine/model.h"

namespace hp32 {

// Between keys and the text of an equation, in both directions.

/// The text once `command` has been keyed at its end; nothing if that key types nothing there.
std::optional<std::string> equation_after(const std::string& text, const Command& command,
                                          Family family);
/// ← takes off a whole token, but a number goes a character at a time. `text` must not be empty.
std::string without_last_token(std::string text, Family family);

/// The keys that type an equation. `Control::nothing` stands for a character that has no key.
std::vector<Command> equation_commands(std::string_view equation, Family family);

}  // namespace hp32
