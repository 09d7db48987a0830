#pragma once

#include <bitset>
#include <vector>

#include "emulator/machine/modes.h"
#include "emulator/machine/program.h"

namespace hp32 {

/// A set of variables or of flags, by operand.
using Operands = std::bitset<indirect_operand + 1>;

/// All that a run may come to, whichever way its tests go. A jump through (i) may go to any label.
struct Reach {
    /// By address.
    std::vector<bool> lines;
    /// The variables that it may prompt for, by INPUT or by an equation under flag 11, about in the
    /// order that it meets them. `indirect_operand` stands for whichever (i) names.
    std::vector<Operand> asks;
    /// The variables that it uses and those that it changes.
    Operands reads;
    Operands writes;
    bool clears_variables = false;
    Operands tested_flags;
    Operands changed_flags;

    [[nodiscard]] bool can_prompt() const { return !asks.empty(); }
};

/// Follows a run from `start`, or from the first line for `no_label`. `modes` has flags 10 and 11
/// as the run finds them, and `function` is what FN= has chosen. A missing label reaches nothing.
Reach reach_from(const Program& program, Label start, const Modes& modes = {},
                 Label function = no_label);

}  // namespace hp32
