#pragma once

#include <string>
#include <vector>

#include "keypad/commands/options.h"
#include "keypad/host/output.h"

namespace hp32 {

struct CheckRequest {
    std::string listing;
    /// Checksums from the user's own calculator, as `C=1FF0`.
    std::vector<std::string> got;
};

ExitStatus check_command(const CheckRequest& request, const Options& options, Output& output);

}  // namespace hp32
