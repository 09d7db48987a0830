#include "emulator/checker/shrink/comparison.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "emulator/calculator/key_script.h"
#include "emulator/checker/examples.h"
#include "emulator/instructions/interpreter.h"
#include "emulator/number/arithmetic.h"

namespace hp32 {

namespace {

constexpr Steps lines_for_examples = 1'000'000;
constexpr std::size_t runs_in_all = 200;
constexpr Steps lines_for_a_run = 1'500;
constexpr int halts_in_a_run = 16;
/// Recipes and subroutines make the smaller program execute more lines.
constexpr Steps most_slowdown = 16;

Model with_ample_memory(Model model) {
    model.memory = std::numeric_limits<HalfBytes>::max() / 2;
    return model;
}

bool have_same_memory(const Machine& left, const Machine& right) {
    return left.variables == right.variables && left.modes == right.modes &&
           left.seed == right.seed && left.function == right.function;
}

struct PlayedExample {
    Calculator calculator;
    std::vector<std::string> shown{};
    bool is_complete = false;

    PlayedExample(Calculator cleared, const std::string& keys, Steps limit)
        : calculator{std::move(cleared)} {
        const auto add = [&](const Shown& each) { shown.push_back(each.text); };
        is_complete = !play_script(calculator, keys, {.step_limit = limit, .on_shown = add});
        shown.push_back(calculator.display().text);
    }
};

void compare_examples(const Listing& before, const Listing& after, const Model& model,
                      Comparison& comparison) {
    const std::vector<Example> old_examples = find_examples(before);
    const std::vector<Example> new_examples = find_examples(after);
    const Calculator old_calculator{before, model};
    const Calculator new_calculator{after, model};
    for (const Example& example : old_examples) {
        // A moved routine takes its examples along, and `GTO . A05` is renumbered.
        const auto same = std::ranges::find(new_examples, example.keys, &Example::keys);
        const Example& twin =
            same != new_examples.end() ? *same : new_examples.at(&example - old_examples.data());
        const Steps limit = lines_for_examples / old_examples.size();
        const PlayedExample old_play{old_calculator, example.keys, limit};
        if (!old_play.is_complete) continue;
        const PlayedExample new_play{new_calculator, twin.keys, limit * most_slowdown};
        ++comparison.examples;
        comparison.found_difference |=
            !new_play.is_complete || old_play.shown != new_play.shown ||
            !have_same_memory(old_play.calculator.machine(), new_play.calculator.machine());
    }
}

bool is_failed(Status halt) { return is_error(halt) || halt == Status::overflow; }

/// Waits out a pause, or else keys the number, if there is one, and R/S.
void go_on(Machine& machine, const std::shared_ptr<const Program>& program, Status halt,
           const Number* number) {
    machine.view = {};
    if (halt == Status::paused) return;
    if (number != nullptr) {
        machine.stack.push(*number);
        machine.stack.lift_enabled = true;
    }
    Calculator calculator{State{.machine = machine, .program = program}};
    calculator.resume();
    machine = calculator.machine();
}

/// Runs two programs side by side, from halt to halt.
class RandomRuns {
  public:
    RandomRuns(const Listing& before, const Listing& after, const Model& model, Slots kept)
        : before_{Calculator{before, model}.state().program},
          after_{Calculator{after, model}.state().program},
          kept_{kept},
          cleared_{Calculator{before, model}.machine()} {}

    void compare_from(Label entry, Comparison& comparison) {
        Machine old_machine = random_machine();
        Machine new_machine = old_machine;
        old_machine.pc = before_->labels.at(entry);
        new_machine.pc = after_->labels.at(entry);
        for (int halt = 0; halt < halts_in_a_run; ++halt) {
            const Status status = run(old_machine, *before_, lines_for_a_run - old_machine.steps);
            if (status == Status::ok) return;
            if (halt == 0) ++comparison.runs;
            const bool is_same =
                run(new_machine, *after_, lines_for_a_run * most_slowdown) == status &&
                look_alike(old_machine, new_machine, status);
            comparison.found_difference |= !is_same;
            if (!is_same || is_failed(status) || status == Status::finished) return;

            const bool keys_number =
                status == Status::prompting || (status == Status::stopped && below(2) == 0);
            const Number value = keys_number ? random_number() : Number{};
            const Number* number = keys_number ? &value : nullptr;
            go_on(old_machine, before_, status, number);
            go_on(new_machine, after_, status, number);
        }
    }

  private:
    int below(int limit) { return static_cast<int>(random_() % limit); }

    /// Mostly small whole numbers, which take loops and tests both ways.
    Number random_number() {
        const int kind = below(8);
        if (kind < 5) return Number::integer(below(12));
        const Number numerator = Number::integer(below(2001) - (kind == 5 ? 1000 : 0));
        return divide(numerator, Number::integer(1 + below(99))).value;
    }

    Machine random_machine() {
        Machine machine = cleared_;
        machine.stack = {random_number(), random_number(), random_number(),
                         random_number(), random_number(), below(2) == 0};
        for (Register variable{1}; variable <= last_register; ++variable) {
            machine.variables[variable] = random_number();
        }
        machine.modes.angle = below(2) == 0 ? AngleMode::degrees : AngleMode::radians;
        machine.modes.flags |= static_cast<std::uint16_t>(below(1 << 5));
        return machine;
    }

    [[nodiscard]] bool look_alike(const Machine& left, const Machine& right, Status status) const {
        const View& view = left.view;
        if (!have_same_memory(left, right) || left.prompt.target != right.prompt.target ||
            view.kind != right.view.kind || view.variable != right.view.variable) {
            return false;
        }
        if (view.kind == View::Kind::message &&
            before_->equation_at(view.line) != after_->equation_at(right.view.line)) {
            return false;
        }
        if (is_failed(status)) return true;
        if (status == Status::paused) {
            return view.kind != View::Kind::none || left.stack.x == right.stack.x;
        }
        const auto agree = [&](Slot slot, Number Stack::*level) {
            return !kept_.has(slot) || left.stack.*level == right.stack.*level;
        };
        return agree(Slot::x, &Stack::x) && agree(Slot::y, &Stack::y) &&
               agree(Slot::z, &Stack::z) && agree(Slot::t, &Stack::t) &&
               agree(Slot::last_x, &Stack::last_x) &&
               left.stack.lift_enabled == right.stack.lift_enabled;
    }

    std::shared_ptr<const Program> before_;
    std::shared_ptr<const Program> after_;
    Slots kept_;
    Machine cleared_;
    std::minstd_rand
        random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the inputs are meant to repeat.
};

}  // namespace

Comparison compare_runs(const Listing& before, const Listing& after, const Usage& usage) {
    const Model model = with_ample_memory(usage.model);
    Comparison comparison;
    compare_examples(before, after, model, comparison);

    std::vector<Label> entries;
    for (const Routine& routine : routines_of(before.lines)) {
        if (routine.label == no_label || usage.entries[routine.label]) {
            entries.push_back(routine.label);
        }
    }
    RandomRuns runs{before, after, model, usage.kept};
    for (std::size_t run = 0; run < runs_in_all && !entries.empty() && !comparison.found_difference;
         ++run) {
        runs.compare_from(entries[run % entries.size()], comparison);
    }
    return comparison;
}

}  // namespace hp32
