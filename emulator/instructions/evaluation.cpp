#include "emulator/instructions/evaluation.h"

#include <array>

#include "emulator/instructions/control.h"
#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/prompts.h"

namespace hp32 {

namespace {

/// Prompts for the next variable that still needs it. `ok` means that none does.
Status ask_for_variables(Machine& machine, const Program& program, const Expression& expression) {
    Prompt& prompt = machine.prompt;
    if (prompt.target != no_register) {
        if (const Status status = answer(machine, program); status != Status::ok) return status;
    }
    while (prompt.answered < expression.variables.size()) {
        const Register target = resolve(expression.variables[prompt.answered++], machine, program);
        if (target != no_register && target != machine.search.unknown) return ask(machine, target);
    }
    prompt.answered = 0;
    return Status::ok;
}

struct Evaluation {
    Number value{};
    Status status = Status::ok;
    /// `overflow` if any step was clamped.
    MathError warning = MathError::none;
};

/// Storage that is not cleared first, which would cost more than most evaluations.
union PendingValues {
    PendingValues() {}
    std::array<Number, max_pending_values> values;
};

Evaluation evaluate(const Expression& expression, Machine& machine, const Program& program) {
    PendingValues pending;
    Number* below = pending.values.data();
    Evaluation top;
    for (const Term& term : expression.terms) {
        if (term.kind == Term::Kind::function) {
            const Behaviour& action = spec(term.op).action;
            if (action.arity == 0) *below++ = top.value;
            const Outcome result =
                action.function(machine, action.arity == 2 ? *--below : Number{}, top.value);
            if (is_failure(result.error)) return {.status = status_of(result.error)};
            if (result.error == MathError::overflow) top.warning = result.error;
            top.value = result.value;
        } else if (term.kind == Term::Kind::number) {
            *below++ = std::exchange(top.value, term.number);
        } else if (term.kind == Term::Kind::variable) {
            const Register source = resolve(term.variable, machine, program);
            if (source == no_register) return {.status = Status::invalid_index};
            *below++ = std::exchange(top.value, machine.variables[source]);
        } else {
            std::swap(top.value, below[-1]);
        }
    }
    return top;
}

Status assign_result(Machine& machine, const Program& program, Operand variable, Number value) {
    const Register target = resolve(variable, machine, program);
    if (target == no_register) return Status::invalid_index;
    if (!assign(machine, program, target, value)) return Status::memory_full;
    machine.view = {.kind = View::Kind::variable, .variable = target};
    return Status::ok;
}

/// Pushes the value, storing it too if `assigned` is a variable.
Status push_value(Machine& machine, const Program& program, const Expression& expression,
                  Operand assigned) {
    const Seed seed = machine.seed;
    const Base base = std::exchange(machine.modes.base, Base::decimal);
    Evaluation result = evaluate(expression, machine, program);
    if (result.status == Status::ok && assigned != 0) {
        result.status = assign_result(machine, program, assigned, result.value);
    }
    if (result.status != Status::ok) {
        machine.seed = seed;
        machine.modes.base = base;
        return result.status;
    }
    machine.stack.push(result.value);
    return note_overflow(machine, result.warning);
}

}  // namespace

Status run_equation(Step& step) {
    Machine& machine = step.machine;
    const Address here = step.next_address() - 1;
    const bool listed = step.program.is_listed_equation(here);
    if (!listed && machine.modes.is_set(Flag::show_equations)) {
        return show(step, {.kind = View::Kind::message, .line = here});
    }
    const Formula& formula = step.program.ready.formulas[step.line.target];
    const Operand assigned =
        listed && machine.assigning && !machine.search.active() ? formula.assigned : Operand{};
    const Expression& expression = assigned != 0 ? formula.right_side : formula.value;

    const bool prompts = listed || machine.modes.is_set(Flag::prompt_equations) ||
                         machine.prompt.target != no_register;
    if (prompts && !machine.search.repeating) {
        const Status status = ask_for_variables(machine, step.program, expression);
        if (status != Status::ok) return status;
    }
    if (formula.fault) return Status::invalid_equation;
    const Status status = push_value(machine, step.program, expression, assigned);
    if (is_error(status)) return status;
    if (!listed) {
        machine.modes.set(Flag::prompt_equations, false);
        return status;
    }
    if (machine.search.active()) return leave_routine(step);
    step.jump(machine.home);
    return assigned != 0 ? Status::answered : Status::finished;
}

void start_listed_equation(Machine& machine, const Program& program, std::size_t index,
                           bool assigning) {
    if (machine.search.active()) end_run(machine, program);
    machine.prompt = {};
    machine.home = pointer(machine, program);
    machine.assigning = assigning;
    machine.pc = program.equation_address(index);
}

}  // namespace hp32
