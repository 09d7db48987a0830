#include "emulator/debugger/debugger.h"

#include "emulator/calculator/key_script.h"
#include "emulator/instructions/interpreter.h"

namespace hp32 {

void Debugger::aim(Goal goal) {
    goal_ = goal;
    depth_ = calculator_->machine().returns.depth;
    searched_ = steps_of(*calculator_);
    careful_until_ = 0;
}

std::optional<Arrival> Debugger::work(Steps budget) {
    return goal_.backwards ? work_backwards(budget) : work_forwards(budget);
}

Arrival Debugger::go(Goal goal) {
    aim(goal);
    for (;;) {
        if (const std::optional<Arrival> arrival = work(Timeline::spacing)) return *arrival;
    }
}

std::optional<Arrival> Breakpoints::stop_at(Variables& before, const Machine& after) const {
    bool has_changed = false;
    for (Register number{1}; variables.any() && number <= last_register; ++number) {
        has_changed |=
            variables[number] &&
            std::exchange(before[number], after.variables[number]) != after.variables[number];
    }
    if (has_changed) return Arrival::change;
    return lines.contains(after.pc) ? std::optional{Arrival::breakpoint} : std::nullopt;
}

std::optional<Arrival> Debugger::arrival_at(Variables& before, const Machine& after) const {
    if (const std::optional<Arrival> stop = breakpoints_->stop_at(before, after)) return stop;
    return is_at_goal(after) ? std::optional{Arrival::goal} : std::nullopt;
}

/// False only if the goal cannot come within `lines`. It runs a copy at full speed without the
/// returns that the goal waits for, so the copy's run ends where the goal would be reached.
bool Debugger::may_arrive_within(const Calculator& from, Steps lines) const {
    if (!breakpoints_->empty() || goal_.kind == Goal::Kind::line || is_at_goal(from.machine())) {
        return true;
    }
    if (goal_.kind == Goal::Kind::onward) return false;
    Machine machine = from.machine();
    ReturnStack& returns = machine.returns;
    const int dropped = goal_.kind == Goal::Kind::over ? depth_ + 1 : depth_;
    std::shift_left(returns.addresses.begin(), returns.addresses.end(), dropped);
    returns.depth -= dropped;
    if (std::ranges::count(returns.pending(), ReturnStack::to_search) == 0) {
        machine.search.method = {};
    }
    const Steps end = machine.steps + lines;
    Status status = Status::viewing;
    while (status == Status::viewing || status == Status::paused || status == Status::stopped) {
        status = run(machine, from.program(), end - machine.steps);
    }
    return status != Status::ok;
}

bool Debugger::is_at_goal(const Machine& machine) const {
    switch (goal_.kind) {
        case Goal::Kind::into: return true;
        case Goal::Kind::over: return machine.returns.depth <= depth_;
        case Goal::Kind::out: return machine.returns.depth < depth_;
        case Goal::Kind::line: return machine.pc == goal_.line;
        default: return false;
    }
}

/// What keeps the run from going on by itself. Nothing does where it has already been further.
std::optional<Arrival> Debugger::obstacle() const {
    const State& state = calculator_->state();
    if (calculator_->running() || steps_of(*calculator_) < timeline_->latest()) return std::nullopt;
    if (calculator_->error() != Status::ok) return Arrival::error;
    if (state.prompting()) return Arrival::prompt;
    const bool is_over = state.halt == Status::finished || state.halt == Status::answered ||
                         state.program->lines.empty();
    return is_over ? std::optional{Arrival::end_of_run} : std::nullopt;
}

/// Up to the next copy, or a stretch of new lines; but one line where the goal may be near.
Steps Debugger::stride_from(Steps start) {
    if (start < careful_until_ || is_at_goal(calculator_->machine())) return 1;
    const Calculator* ahead = timeline_->copy_from(start + 1);
    const Steps stride =
        std::min(ahead != nullptr ? steps_of(*ahead) - start : no_step_limit, Timeline::spacing);
    if (!may_arrive_within(*calculator_, stride)) return stride;
    careful_until_ = start + stride;
    return 1;
}

std::optional<Arrival> Debugger::stride_forwards() {
    Calculator& calculator = *calculator_;
    const Steps start = steps_of(calculator);
    // Where the run has been before, it takes the same course, with what was keyed then.
    if (const Calculator* copy = timeline_->copy_at(start)) calculator = *copy;
    if (const std::optional<Arrival> arrival = obstacle()) return arrival;
    Variables before = calculator.machine().variables;
    run_unattended(calculator, stride_from(start));

    // A prompt or an error changes the calculator without counting a line.
    if (steps_of(calculator) == start) {
        timeline_->record(calculator);
        return std::nullopt;
    }
    if (!calculator.state().prompting() && calculator.error() == Status::ok) {
        timeline_->pass(calculator);
    }
    if (const std::optional<Arrival> arrival = arrival_at(before, calculator.machine())) {
        return arrival;
    }
    const bool has_stopped = !calculator.running() && calculator.state().halt == Status::stopped;
    return has_stopped ? std::optional{Arrival::stop} : std::nullopt;
}

std::optional<Arrival> Debugger::work_forwards(Steps budget) {
    for (Steps done = 0; done < budget;) {
        const Steps start = steps_of(*calculator_);
        if (const std::optional<Arrival> arrival = stride_forwards()) return arrival;
        done += std::max<Steps>(steps_of(*calculator_) - start, 1);
    }
    return std::nullopt;
}

std::optional<Arrival> Debugger::work_backwards(Steps budget) {
    if (goal_.kind == Goal::Kind::into && searched_ > timeline_->earliest() + 1) {
        *calculator_ = timeline_->leaving(searched_ - 2);
        Variables before = calculator_->machine().variables;
        replay(*calculator_, searched_ - 1);
        return arrival_at(before, calculator_->machine());
    }
    if (goal_.kind == Goal::Kind::onward && breakpoints_->empty()) searched_ = 0;
    for (const Steps start = searched_; searched_ > timeline_->earliest() + 1;) {
        if (start - searched_ >= budget) return std::nullopt;
        const Calculator& copy = timeline_->copy_up_to(searched_ - 2);
        if (!may_arrive_within(copy, searched_ - 1 - steps_of(copy))) {
            searched_ = steps_of(copy) + 1;
            continue;
        }
        std::optional<Arrival> last;
        Variables before;
        const std::optional<Steps> found = timeline_->search_back(
            searched_, [&](const Calculator& first) { before = first.machine().variables; },
            [&](const Calculator& after) {
                const std::optional<Arrival> arrival = arrival_at(before, after.machine());
                if (arrival) last = arrival;
                return arrival.has_value();
            });
        if (!found) continue;
        *calculator_ = timeline_->after(*found);
        return last;
    }
    *calculator_ = timeline_->after(0);
    return Arrival::start_of_history;
}

}  // namespace hp32
