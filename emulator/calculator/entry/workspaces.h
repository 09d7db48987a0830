#pragma once

#include <string>
#include <vector>

#include "emulator/calculator/state.h"

namespace hp32 {

// What the key handlers of every workspace have in common.

/// Carries out an instruction, first prompting for its operand if it takes one.
void begin_instruction(State& state, Op op);
/// Does what a whole instruction means in the workspace: executes it, records it or types it.
void carry_out(State& state, const Line& line);

/// The number being keyed, or an empty one to start.
NumberEntry number_in_progress(const State& state);
/// The number being keyed once `command` is added, or nothing if that key is no part of one.
std::optional<NumberEntry> number_after(const State& state, const Command& command);

/// FDISP.
void toggle_fractions(State& state);

void show_message(State& state, std::string text);
void show_error(State& state, Status error);

/// Moves the program pointer, which ends a halted run.
void move_pointer(State& state, Address address);
/// The line after or before the pointer, wrapping round through PRGM TOP.
Address neighbouring_line(const State& state, bool forwards);

/// Puts an edited program in place of the old one, and the pointer at `pointer`, which ends a
/// halted run. If it has grown past the memory, shows MEMORY FULL instead and gives false.
bool replace_program(State& state, Program edited, Address pointer);

/// The same when lines have come or gone at `first`. A halted run keeps its pending returns, which
/// move with their lines, unless it is a SOLVE or an ∫.
bool replace_lines(State& state, Program edited, Address first, Address pointer);

}  // namespace hp32
