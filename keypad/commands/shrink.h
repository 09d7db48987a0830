#pragma once

#include <optional>
#include <string>

#include "keypad/commands/options.h"
#include "keypad/host/output.h"

namespace hp32 {

struct ShrinkRequest {
    std::string listing;
    std::string keep = "xyztl";
    std::optional<std::string> entries;
};

ExitStatus shrink_command(const ShrinkRequest& request, const Options& options, Output& output);

}  // namespace hp32
