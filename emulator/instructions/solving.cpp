#include "emulator/instructions/solving.h"

#include <algorithm>
#include <utility>

#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/search_cautions.h"
#include "emulator/instructions/storage.h"

namespace hp32 {

namespace {

Status nesting_error(const Search& outer, bool solving) {
    if (outer.solving()) return solving ? Status::solve_in_solve : Status::integral_in_solve;
    return solving ? Status::solve_in_integral : Status::integral_in_integral;
}

/// The unknown and the scratch must both fit. `machine` already holds the search.
bool search_fits(const Machine& machine, const Program& program) {
    const Register unknown = machine.search.unknown;
    const bool is_new = machine.variables[unknown].is_zero() && unknown != index_register;
    return free_memory(machine, program) >= (is_new ? program.model.costs.variable : 0);
}

bool mentions(const Machine& machine, const Program& program, Address equation, Register unknown) {
    const Formula& formula = program.ready.formulas[program.ready.instructions[equation].target];
    return std::ranges::any_of(formula.value.variables, [&](Operand variable) {
        return resolve(variable, machine, program) == unknown;
    });
}

/// Runs the function at `x`, which goes in the unknown and not on the stack. Room for the unknown
/// was set aside, unless the function has used it.
Status evaluate_at(Machine& machine, const Program& program, Number x) {
    Search& search = machine.search;
    if (!assign(machine, program, search.unknown, x)) return Status::memory_full;
    search.had_overflow_flag = machine.modes.is_set(Flag::overflowed);
    search.had_overflow_pending = machine.overflow_pending;
    // In a survey, flag 6 must tell whether this evaluation overflows. It is put back afterwards.
    if (search.solving() && std::get<Solver>(search.method).is_surveying()) {
        machine.modes.set(Flag::overflowed, false);
    }
    machine.pc = search.function;
    return Status::ok;
}

void leave_search(Machine& machine, Finding::Kind kind, Number from, Number to) {
    machine.finding = {kind, machine.search.unknown, machine.search.function, from, to};
    machine.pc = machine.search.exit;
    machine.search = {};
    --machine.returns.depth;
}

Status finish_search(Machine& machine, const Program& program, const Solver& solver) {
    const Search& search = machine.search;
    const bool keyed = search.keyed;
    const bool found = solver.verdict() != numerical::Verdict::nothing;
    const Number root = solver.estimate();
    add_caution(machine.cautions, solver.verdict(), search.avoided);
    // The scratch about to be freed is larger than a variable.
    machine.variables[search.unknown] = root;
    machine.stack = {root, solver.previous_estimate(), solver.residual(), {}, machine.stack.last_x};
    if (keyed && found) machine.view = {.kind = View::Kind::variable, .variable = search.unknown};
    leave_search(machine, found ? Finding::Kind::root : Finding::Kind::no_root, root, root);
    if (keyed) return found ? Status::answered : Status::no_root;
    if (!found) machine.pc = std::min(machine.pc + 1, program.last_line() + 1);
    return Status::ok;
}

Status finish_search(Machine& machine, const Program& /*program*/, const Integrator& integrator) {
    const bool keyed = machine.search.keyed;
    const Outcome integral = integrator.integral();
    add_caution(machine.cautions, integrator.flaw());
    machine.stack = {integral.value, integrator.uncertainty(), integrator.upper(),
                     integrator.lower(), machine.stack.last_x};
    leave_search(machine, Finding::Kind::integral, integrator.lower(), integrator.upper());
    const Status status = note_overflow(machine, integral.error);
    if (!keyed) return status;
    machine.view = {.kind = View::Kind::integral};
    return Status::answered;
}

template <class Method>
Status continue_search(Machine& machine, const Program& program, const Method& method) {
    return method.finished() ? finish_search(machine, program, method)
                             : evaluate_at(machine, program, method.next_x());
}

/// Why the function cannot be searched, if it cannot.
Status check_function(const Machine& machine, const Program& program, bool solving) {
    const Search& search = machine.search;
    if (search.function == program_top) return Status::select_function;
    if (solving && program.is_listed_equation(search.function) &&
        !mentions(machine, program, search.function, search.unknown)) {
        return Status::invalid_variable;
    }
    if (machine.returns.depth >= program.model.return_levels) return Status::call_overflow;
    return search_fits(machine, program) ? Status::ok : Status::memory_full;
}

template <class Method>
Status start_search(Step& step, Register unknown, const Method& method) {
    constexpr bool solving = std::is_same_v<Method, Solver>;
    const Program& program = step.program;
    Machine machine = step.machine;
    if (step.keyed) end_run(machine, program);
    if (machine.search.active()) return nesting_error(machine.search, solving);

    const Address listed = step.line.target;
    // From the keyboard a routine ends at the top, as any other run does.
    const Address keyed_exit = listed != program_top ? machine.pc : program_top;
    machine.home = machine.pc;
    machine.assigning = false;
    machine.search = {.method = method,
                      .unknown = unknown,
                      .function = listed != program_top ? listed : program.labels[machine.function],
                      .exit = step.keyed ? keyed_exit : step.next_address(),
                      .keyed = step.keyed};
    if (const Status refusal = check_function(machine, program, solving); refusal != Status::ok) {
        return refusal;
    }
    machine.modes.base = Base::decimal;
    machine.returns.push(ReturnStack::to_search);
    const Status status = continue_search(machine, program, method);
    step.machine = machine;
    step.jump(machine.pc);
    return step.keyed && status == Status::ok ? Status::started : status;
}

/// An overflow at a point that was merely tried is not the person's concern.
void forget_overflow(Machine& machine) {
    machine.modes.set(Flag::overflowed, machine.search.had_overflow_flag);
    machine.overflow_pending = machine.overflow_pending && machine.search.had_overflow_pending;
}

void give(Machine& machine, Solver& solver, numerical::Reading reading) {
    const bool was_tried = solver.can_do_without();
    const bool was_surveying = solver.is_surveying();
    const bool has_overflowed = machine.modes.is_set(Flag::overflowed);
    solver.accept(was_surveying && has_overflowed ? std::nullopt : reading);
    if (was_surveying || (was_tried && has_overflowed && !solver.finished())) {
        forget_overflow(machine);
    }
}

void give(Machine& machine, Integrator& integrator, numerical::Reading reading) {
    if (integrator.is_probing()) forget_overflow(machine);
    integrator.accept(reading);
}

/// Hands over what the function gave, and goes on to the next evaluation or to the end.
template <class Method>
Status feed(Machine& machine, const Program& program, Method& method, numerical::Reading reading) {
    Search& search = machine.search;
    // Checked first, as the method cannot take a value back.
    if (machine.variables[search.unknown].is_zero() &&
        !has_room_for(search.unknown, machine, program)) {
        return Status::memory_full;
    }
    if (!std::exchange(search.stale, false)) give(machine, method, reading);
    search.repeating = true;
    machine.stack.lift_enabled = true;
    return continue_search(machine, program, method);
}

/// Gives up the evaluation under way, with the subroutines that it has called.
template <class Method>
Status step_back(Machine& machine, const Program& program, Method& method, Status error) {
    ReturnStack& returns = machine.returns;
    while (returns.pending().back() != ReturnStack::to_search) --returns.depth;
    if (!line_was_done(error)) ++machine.steps;
    return feed(machine, program, method, std::nullopt);
}

}  // namespace

Status start_solving(Step& step, Register unknown) {
    return start_search(step, unknown,
                        Solver{step.machine.variables[unknown], step.machine.stack.x});
}

Status start_integrating(Step& step, Register unknown) {
    const Machine& machine = step.machine;
    return start_search(step, unknown,
                        Integrator{machine.stack.y, machine.stack.x, machine.modes.display});
}

void hold_search(Machine& machine, const Program& program) {
    Search& search = machine.search;
    if (!search.solving() || !search.repeating || search.held) return;
    search.trial = machine.variables[search.unknown];
    search.held =
        assign(machine, program, search.unknown, std::get<Solver>(search.method).estimate());
}

void release_search(Machine& machine, const Program& program) {
    Search& search = machine.search;
    if (search.held) search.held = !assign(machine, program, search.unknown, search.trial);
}

Status resume_search(Machine& machine, const Program& program) {
    if (auto* solver = std::get_if<Solver>(&machine.search.method)) {
        return feed(machine, program, *solver, machine.stack.x);
    }
    return feed(machine, program, std::get<Integrator>(machine.search.method), machine.stack.x);
}

Status recover_search(Machine& machine, const Program& program, Status status) {
    Search& search = machine.search;
    if (!search.repeating || std::ranges::count(maths_errors, status) == 0) return status;
    if (auto* solver = std::get_if<Solver>(&search.method)) {
        if (!search.stale && !solver->can_do_without()) return status;
        if (search.avoided == Status::ok && solver->is_seeking()) search.avoided = status;
        return step_back(machine, program, *solver, status);
    }
    auto* integrator = std::get_if<Integrator>(&search.method);
    if (integrator == nullptr) return status;
    const bool is_spared =
        status == Status::overflow ? integrator->is_probing() : integrator->can_do_without();
    return search.stale || is_spared ? step_back(machine, program, *integrator, status) : status;
}

}  // namespace hp32
