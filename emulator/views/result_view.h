#pragma once

#include "emulator/calculator/calculator.h"
#include "emulator/views/json.h"

// How a run or a key script has left the calculator.

namespace hp32 {

/// All the members of the object of `run` and `keys` but `shown`, which is written as it comes.
Json result_json(const Calculator& calculator, const std::vector<std::string>& notices);

/// `X: 1.0000`, with rows for T, Z and Y before it if they are asked for.
std::string stack_rows(const Calculator& calculator, bool has_all_levels);

}  // namespace hp32
