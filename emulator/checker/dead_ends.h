#pragma once

#include <string>
#include <vector>

#include "emulator/machine/modes.h"
#include "emulator/machine/program.h"
#include "emulator/machine/status.h"

namespace hp32 {

/// A label from which no run can finish or show a result, whatever the stack, the variables, the
/// flags that the program uses and the answers to its prompts.
struct DeadEnd {
    Label start = no_label;
    /// An error that a run can come to, and its line; `ok` if it comes to none for certain.
    Status error = Status::ok;
    Address line = program_top;
    /// A run may also go on for ever. If not, every run fails.
    bool may_loop = false;
    /// All that in words.
    std::string text{};
};

/// Those of `starts` that are proved to be dead ends; the work is limited, so one may be missed.
/// Flags 10 and 11 are taken to start as in `modes`, unless the program has lines that change them.
std::vector<DeadEnd> find_dead_ends(const Program& program, const std::vector<Label>& starts,
                                    const Modes& modes = {});

}  // namespace hp32
