#include "emulator/debugger/plot.h"

#include <algorithm>
#include <cmath>

#include "emulator/instructions/interpreter.h"
#include "emulator/number/approximate.h"

namespace hp32 {

namespace {

std::optional<long double> sample(Machine machine, const Program& program, Number x) {
    constexpr Steps most_lines = 5000;
    const Finding& finding = machine.finding;
    end_run(machine, program);
    // As in the later evaluations of a search, nothing prompts or halts.
    machine.search.repeating = true;
    machine.assigning = false;
    machine.variables[finding.unknown] = x;
    machine.stack.lift_enabled = true;
    machine.stack.push(x);
    machine.pc = finding.function;
    const Steps limit = machine.steps + most_lines;
    Status status = Status::paused;
    while (status == Status::paused) status = run(machine, program, limit - machine.steps);
    return status == Status::finished ? std::optional{to_long_double(machine.stack.x)}
                                      : std::nullopt;
}

}  // namespace

Plot plot_finding(const Machine& machine, const Program& program, std::size_t samples) {
    const long double from = to_long_double(machine.finding.from);
    const long double to = to_long_double(machine.finding.to);
    const long double margin = from != to  ? std::abs(to - from) / 8
                               : from != 0 ? std::abs(from) * 0.75L
                                           : 1;
    Plot plot{std::min(from, to) - margin, std::max(from, to) + margin,
              std::vector<std::optional<long double>>(samples)};
    for (std::size_t index = 0; index < samples; ++index) {
        plot.values[index] = sample(machine, program, nearest_number(plot.x_at(index)));
    }
    return plot;
}

bool shows_finding(const State& state) {
    const Machine& machine = state.machine;
    if (machine.finding.kind == Finding::Kind::none) return false;
    if (state.message && state.message->error == Status::no_root) return true;
    return state.halt == Status::answered && !machine.assigning &&
           machine.view.kind != View::Kind::none;
}

}  // namespace hp32
