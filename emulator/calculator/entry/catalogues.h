#pragma once

#include "emulator/calculator/state.h"

namespace hp32 {

/// MEM VAR and MEM PGM. An empty catalogue gives its message instead.
void open_variable_catalogue(State& state);
void open_program_catalogue(State& state);

/// Each gives false for a key that leaves the catalogue and then has its usual meaning.
bool handle_catalogue_key(State& state, VariableCatalogue catalogue, const Command& command);
bool handle_catalogue_key(State& state, ProgramCatalogue catalogue, const Command& command);

}  // namespace hp32
