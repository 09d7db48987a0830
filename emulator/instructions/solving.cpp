#include "emulator/instructions/solving.h"

#include <algorithm>

#include "emulator/instructions/memory_use.h"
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
    return free_memory(machine, program) >= (is_new ? variable_size : 0);
}

bool mentions(const Machine& machine, const Program& program, Address equation, Register unknown) {
    const Formula& formula = program.ready.formulas[program.ready.instructions[equation].target];
    return std::ranges::any_of(formula.value.variables, [&](Operand variable) {
        return resolve(variable, machine, program) == unknown;
    });
}

/// Runs the function at `x`. Room for the unknown was set aside, unless the function has used it.
Status evaluate_at(Machine& machine, const Program& program, Number x) {
    if (!assign(machine, program, machine.search.unknown, x)) return Status::memory_full;
    machine.stack.push(x);
    machine.pc = machine.search.function;
    return Status::ok;
}

void leave_search(Machine& machine, Finding::Kind kind, Number from, Number to) {
    machine.finding = {kind, machine.search.unknown, machine.search.function, from, to};
    machine.pc = machine.search.exit;
    machine.search = {};
    --machine.returns.depth;
}

Status finish_search(Machine& machine, const Program& program, Solver solver) {
    const Register unknown = machine.search.unknown;
    const bool keyed = machine.search.keyed;
    const Number root = solver.estimate();
    leave_search(machine, solver.found_root() ? Finding::Kind::root : Finding::Kind::no_root, root,
                 root);
    // The scratch just freed is larger than a variable.
    machine.variables[unknown] = root;
    machine.stack = {root, solver.previous_estimate(), solver.residual(), {}, machine.stack.last_x};
    if (!solver.found_root()) {
        if (keyed) return Status::no_root;
        machine.pc = std::min(machine.pc + 1, program.last_line() + 1);
    }
    if (!keyed) return Status::ok;
    machine.view = {.kind = View::Kind::variable, .variable = unknown};
    return Status::answered;
}

Status finish_search(Machine& machine, const Program& /*program*/, Integrator integrator) {
    const bool keyed = machine.search.keyed;
    const Outcome integral = integrator.integral();
    leave_search(machine, Finding::Kind::integral, integrator.lower(), integrator.upper());
    machine.stack = {integral.value, integrator.uncertainty(), integrator.upper(),
                     integrator.lower(), machine.stack.last_x};
    const Status status = settle(machine, integral.error);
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
    if (search.function == program_top) {
        return machine.function == no_label ? Status::select_function : Status::nonexistent;
    }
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
    machine.home = machine.pc;
    machine.assigning = false;
    machine.search = {.method = method,
                      .unknown = unknown,
                      .function = listed != program_top ? listed : program.labels[machine.function],
                      .exit = step.keyed ? machine.pc : step.next_address(),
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

template <class Method>
Status feed(Machine& machine, const Program& program, Method& method) {
    const Register unknown = machine.search.unknown;
    // Checked first, as the method cannot take a value back.
    if (machine.variables[unknown].is_zero() && !has_room_for(unknown, machine, program)) {
        return Status::memory_full;
    }
    method.accept(machine.stack.x);
    machine.search.repeating = true;
    machine.stack.lift_enabled = true;
    return continue_search(machine, program, method);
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
        return feed(machine, program, *solver);
    }
    return feed(machine, program, std::get<Integrator>(machine.search.method));
}

Status recover_search(Machine& /*machine*/, const Program& /*program*/, Status status) {
    return status;
}

}  // namespace hp32
