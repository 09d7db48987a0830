#pragma once

#include <string>
#include <vector>

#include "keypad/commands/options.h"
#include "keypad/host/output.h"

namespace hp32 {

ExitStatus merge_command(const std::vector<std::string>& sources, const Options& options,
                         Output& output);

}  // namespace hp32
