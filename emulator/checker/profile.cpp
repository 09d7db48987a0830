#include "emulator/checker/profile.h"

#include <memory>

#include "emulator/instructions/counting.h"
#include "emulator/instructions/interpreter.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/memory_use.h"

namespace hp32 {

namespace {

Peak peak_of(const Tally& tally, const Program& program) {
    Peak peak{.program = program.size, .variables = variables_size(tally.holders, program.model)};
    peak.scratch = tally.peak - peak.total();
    for (Register number{1}; number <= last_register && peak.variables > 0; ++number) {
        if (number == index_register || tally.holders[number].is_zero()) continue;
        peak.holders.push_back(number);
    }
    return peak;
}

}  // namespace

Calculator profiling(const Calculator& calculator) {
    State state = calculator.state();
    state.program = std::make_shared<const Program>(counting_copy(*state.program));
    note_memory(state.machine, *state.program);
    return Calculator{std::move(state)};
}

Profile profile_of(const Calculator& calculator) {
    const Program& program = calculator.program();
    const Tally& tally = code_of(program).tally;
    Profile profile;
    profile.counts.resize(program.last_line() + 1);
    if (!tally.is_on()) return profile;
    std::int64_t count = tally.differences[program_top];
    for (Address at = 1; at <= program.last_line(); ++at) {
        count += tally.differences[at];
        profile.counts[at] = static_cast<Steps>(count);
        profile.lines += profile.counts[at];
    }
    // Keys may have taken memory since the last line.
    note_memory(calculator.machine(), program);
    profile.evaluations = tally.evaluations;
    profile.peak = peak_of(tally, program);
    profile.deepest = tally.deepest;
    return profile;
}

}  // namespace hp32
