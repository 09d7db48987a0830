#pragma once

#include <optional>
#include <string>
#include <vector>

#include "keypad/commands/options.h"
#include "keypad/host/output.h"

namespace hp32 {

struct KeysRequest {
    std::optional<std::string> listing;
    std::vector<std::string> keys;
};

/// Plays a script that came from `source`. Throws `Failure` for a word that cannot be keyed.
std::optional<ScriptFault> play_keys(Calculator& calculator, std::string_view script,
                                     std::string_view source, const PlayOptions& options);

ExitStatus keys_command(const KeysRequest& request, const Options& options, Output& output);

}  // namespace hp32
