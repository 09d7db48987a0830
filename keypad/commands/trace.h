#pragma once

#include "keypad/commands/run.h"

namespace hp32 {

ExitStatus trace_command(const RunRequest& request, const Options& options, Output& output);

}  // namespace hp32
