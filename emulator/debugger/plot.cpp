#include "emulator/debugger/plot.h"

#include <algorithm>

#include "emulator/instructions/interpreter.h"
#include "emulator/number/arithmetic.h"

namespace hp32 {

namespace {

std::optional<Number> sample(Machine machine, const Program& program, Number x) {
    constexpr Steps most_lines = 5000;
    const Finding& finding = machine.finding;
    end_run(machine, program);
    // As in the later evaluations of a search, nothing prompts or halts.
    machine.search.repeating = true;
    machine.assigning = false;
    machine.variables[finding.unknown] = x;
    machine.stack.lift_enabled = true;
    machine.pc = finding.function;
    const Steps limit = machine.steps + most_lines;
    Status status = Status::paused;
    while (status == Status::paused) status = run(machine, program, limit - machine.steps);
    return status == Status::finished ? std::optional{machine.stack.x} : std::nullopt;
}

}  // namespace

Plot plot_finding(const Calculator& calculator) {
    constexpr int samples = 400;
    const Machine& machine = calculator.machine();
    const auto [from, to] = std::minmax(machine.finding.from, machine.finding.to);
    const auto part = [](Number whole, int above, int below) {
        return multiply(divide(whole, Number::integer(below)).value, Number::integer(above)).value;
    };
    const Number margin = from != to        ? part(subtract(to, from).value, 1, 8)
                          : !from.is_zero() ? part(from.is_negative() ? -from : from, 3, 4)
                                            : one;
    Plot plot{machine.finding, calculator.state().program, machine.steps,
              subtract(from, margin).value, add(to, margin).value};
    const Number width = subtract(plot.right, plot.left).value;
    for (int index = 0; index < samples; ++index) {
        plot.values.push_back(sample(machine, calculator.program(),
                                     add(plot.left, part(width, index, samples - 1)).value));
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
