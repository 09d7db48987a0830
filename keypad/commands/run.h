#pragma once

#include <optional>
#include <string>
#include <vector>

#include "keypad/commands/workbench.h"
#include "keypad/host/output.h"

namespace hp32 {

/// The arguments of `run` and `trace`.
struct RunRequest {
    std::string listing;
    std::string label;
    std::vector<std::string> values;
    std::string keys;
};

/// Keys --keys, then runs the label to its end, asking the terminal for any missing value.
/// Throws `Failure` for a bad label, value or key.
std::optional<ScriptFault> run_request(Workbench& bench, const RunRequest& request,
                                       const PlayOptions& options, Output& output);

ExitStatus run_command(const RunRequest& request, const Options& options, Output& output);

}  // namespace hp32
