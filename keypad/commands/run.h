#pragma once

#include "emulator/controller/batch.h"
#include "keypad/commands/options.h"
#include "keypad/host/output.h"

// The commands that work the calculator and print what it shows. They throw `Failure`.

namespace hp32 {

/// The arguments of `run`, `trace` and `profile`.
struct RunRequest {
    std::string listing;
    LabelRun run;
    bool shows_stack = false;
};

struct KeysRequest {
    std::optional<std::string> listing;
    std::vector<std::string> keys;
};

ExitStatus run_command(const RunRequest& request, const Options& options, Output& output);
ExitStatus trace_command(const RunRequest& request, const Options& options, Output& output);
ExitStatus profile_command(const RunRequest& request, const Options& options, Output& output);
ExitStatus keys_command(const KeysRequest& request, const Options& options, Output& output);

}  // namespace hp32
