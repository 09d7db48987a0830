#pragma once

#include "emulator/debugger/call_tree.h"
#include "emulator/views/memory_views.h"

namespace hp32 {

struct DebuggerView {
    /// The lines executed so far, and the range that `Seek` can reach.
    Steps step = 0;
    Steps earliest_step = 0;
    Steps latest_step = 0;
    std::string display;
    /// What the last line did, with its real values.
    std::string narration{};
    /// Why it has stopped, or what it is doing.
    std::string status{};
    bool is_error = false;
    bool is_moving = false;
    /// It waits for `GiveValue`.
    bool wants_value = false;
    RegistersView registers{};
    std::vector<Call> call_stack;
    std::vector<Call> call_tree;
};

DebuggerView debugger_view(const Controller& controller);

}  // namespace hp32
