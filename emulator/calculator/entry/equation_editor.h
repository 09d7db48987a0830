#pragma once

#include <string_view>

#include "emulator/calculator/state.h"

namespace hp32 {

/// The keys of the equation list, and of an equation that is being keyed there or in a program.
void handle_equation_key(State& state, const Command& command);

/// A whole instruction there: STO and RCL type a variable, and SOLVE and ∫ use the equation shown.
void use_in_equations(State& state, const Line& line);

/// Plain text is put into the calculator's symbols when its equation is finished.
enum class Spelling : std::uint8_t { exact, plain };

/// Adds text to the equation being keyed, starting one if need be.
void type_into_equation(State& state, std::string_view text, Spelling spelling);
/// Puts the equation being keyed into memory; an empty one is dropped. False if there is no room.
bool finish_equation(State& state);
/// Drops the equation being keyed and the one that it was to replace, or else the one shown.
void delete_equation(State& state);

}  // namespace hp32
