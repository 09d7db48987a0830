#include "emulator/debugger/debugger.h"

namespace hp32 {

void Debugger::aim(Goal goal) {
    goal_ = goal;
    depth_ = calculator_->machine().returns.depth;
    searched_ = steps_of(*calculator_);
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

std::optional<Arrival> Debugger::arrival_at(const Variables& before, const Machine& after) const {
    for (Register number = 1; breakpoints_->variables.any() && number <= last_register; ++number) {
        if (breakpoints_->variables[number] && before[number] != after.variables[number])
            return Arrival::change;
    }
    if (breakpoints_->lines.contains(after.pc)) return Arrival::breakpoint;
    using enum Goal::Kind;
    const int depth = after.returns.depth;
    const bool is_there = goal_.kind == into || (goal_.kind == over && depth <= depth_) ||
                          (goal_.kind == out && depth < depth_) ||
                          (goal_.kind == line && after.pc == goal_.line);
    return is_there ? std::optional{Arrival::goal} : std::nullopt;
}

/// What keeps the run from going on by itself. In the past nothing does: it went on.
std::optional<Arrival> Debugger::obstacle() const {
    const State& state = calculator_->state();
    if (calculator_->running() || steps_of(*calculator_) < timeline_->latest()) return std::nullopt;
    if (calculator_->error() != Status::ok) return Arrival::error;
    if (state.prompting()) return Arrival::prompt;
    const bool is_over = state.halt == Status::finished || state.halt == Status::answered ||
                         state.program->lines.empty();
    return is_over ? std::optional{Arrival::end_of_run} : std::nullopt;
}

std::optional<Arrival> Debugger::work_forwards(Steps budget) {
    Calculator& calculator = *calculator_;
    const bool watches = goal_.kind != Goal::Kind::onward || !breakpoints_->empty();
    for (Steps done = 0; done < budget;) {
        const Steps start = steps_of(calculator);
        // Where the run has been before, it takes the same course, with what was keyed then.
        if (const Calculator* copy = timeline_->copy_from(start);
            copy != nullptr && steps_of(*copy) == start) {
            calculator = *copy;
        }
        if (const std::optional<Arrival> arrival = obstacle()) return arrival;
        const Calculator* ahead = timeline_->copy_from(start + 1);
        const Steps stride = watches            ? 1
                             : ahead != nullptr ? steps_of(*ahead) - start
                                                : Timeline::spacing;
        const Variables before = calculator.machine().variables;
        calculator.resume();
        calculator.advance(stride);
        calculator.drain_shown([](const Shown& /*shown*/) {});
        done += std::max<Steps>(steps_of(calculator) - start, 1);

        // A prompt or an error changes the calculator without counting a line.
        if (steps_of(calculator) == start) {
            timeline_->record(calculator);
            continue;
        }
        if (!calculator.state().prompting() && calculator.error() == Status::ok)
            timeline_->pass(calculator);
        if (const std::optional<Arrival> arrival = arrival_at(before, calculator.machine()))
            return arrival;
        if (!calculator.running() && calculator.state().halt == Status::stopped)
            return Arrival::stop;
    }
    return std::nullopt;
}

std::optional<Arrival> Debugger::work_backwards(Steps budget) {
    if (goal_.kind == Goal::Kind::into && searched_ > timeline_->earliest() + 1) {
        *calculator_ = timeline_->leaving(searched_ - 2);
        const Variables before = calculator_->machine().variables;
        replay(*calculator_, searched_ - 1);
        return arrival_at(before, calculator_->machine());
    }
    if (goal_.kind == Goal::Kind::onward && breakpoints_->empty()) searched_ = 0;
    for (const Steps start = searched_; searched_ > timeline_->earliest() + 1;) {
        if (start - searched_ >= budget) return std::nullopt;
        std::optional<Arrival> last;
        const std::optional<Steps> found = timeline_->search_back(
            searched_, [&](const Calculator& before, const Calculator& after) {
                const std::optional<Arrival> arrival =
                    arrival_at(before.machine().variables, after.machine());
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
