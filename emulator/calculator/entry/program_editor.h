#pragma once

#include "emulator/calculator/state.h"

namespace hp32 {

/// The keys of program entry.
void handle_program_key(State& state, const Command& command);

/// Inserts a line after the one shown. Gives false, with the message, if it is refused.
bool record_line(State& state, const Line& line);
/// Changes the line shown and keeps its comments.
bool rewrite_line(State& state, Line line);
/// These show the line before what they delete. One line leaves its comments behind.
void delete_line(State& state, Address at);
void delete_routine(State& state, Label label);

}  // namespace hp32
