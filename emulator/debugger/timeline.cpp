#include "emulator/debugger/timeline.h"

namespace hp32 {

void run_unattended(Calculator& calculator, Steps budget) {
    calculator.resume();
    calculator.advance(budget);
    calculator.drain_shown([](const Shown& /*shown*/) {});
}

bool replay(Calculator& calculator, Steps steps) {
    // A prompt and the end of a program are halts that can come before any line is counted.
    constexpr int most_idle_halts = 3;
    for (int idle = 0; steps_of(calculator) < steps;) {
        const Steps before = steps_of(calculator);
        run_unattended(calculator, steps - before);
        idle = steps_of(calculator) == before ? idle + 1 : 0;
        if (idle == most_idle_halts) return false;
    }
    return true;
}

}  // namespace hp32
