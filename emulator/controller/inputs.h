#pragma once

#include <algorithm>
#include <vector>

#include "emulator/calculator/calculator.h"

namespace hp32 {

/// What a person gave to a run that they started at a label, so that it can be given again.
struct Inputs {
    Label label = no_label;
    /// As it stood when the run began.
    Machine machine{};
    /// Each prompt's variable with its answer, in order.
    std::vector<std::pair<Register, Number>> answers{};

    /// Starts the run with the stack that it had, and if `is_whole` the variables and modes too.
    void start(Calculator& calculator, bool is_whole) const {
        calculator.come_to_rest();
        State state = calculator.state();
        state.machine.stack = machine.stack;
        if (is_whole) {
            state.machine.variables = machine.variables;
            state.machine.modes = machine.modes;
            state.machine.seed = machine.seed;
            state.machine.function = machine.function;
        }
        calculator = Calculator{std::move(state)};
        calculator.start_at(label);
    }

    /// Lets a halted run go on, using up an answer if it is at a prompt. Gives false if the run is
    /// over, or there is no answer left for that variable.
    bool go_on(Calculator& calculator) {
        State state = calculator.state();
        if (calculator.error() != Status::ok || state.halt == Status::finished) return false;
        if (state.prompting()) {
            const auto answer = std::ranges::find(answers, state.machine.prompt.target,
                                                  &std::pair<Register, Number>::first);
            if (answer == answers.end()) return false;
            state.machine.stack.x = answer->second;
            answers.erase(answer);
            calculator = Calculator{std::move(state)};
        }
        calculator.resume();
        return true;
    }
};

}  // namespace hp32
