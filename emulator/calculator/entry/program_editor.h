#pragma once

#include "emulator/calculator/state.h"

namespace hp32 {

/// The keys of program entry.
void handle_program_key(State& state, const Command& command);

/// Inserts a line after the one shown. Gives false, with the message, if it is refused.
bool record_line(State& state, const Line& line);
/// Changes the line shown and keeps its comments.
bool rewrite_line(State& state, Line line);
/// Deletes the lines from `first` up to `end`, and shows the one before them.
void delete_lines(State& state, Address first, Address end);

}  // namespace hp32
