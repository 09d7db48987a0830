#include "emulator/instructions/prompts.h"

#include "emulator/instructions/storage.h"
#include "emulator/instructions/table.h"

namespace hp32 {

Status ask(Machine& machine, Register target) {
    machine.stack.push(machine.variables[target]);
    machine.stack.lift_enabled = false;
    machine.prompt.target = target;
    return Status::prompting;
}

Status answer(Machine& machine, const Program& program) {
    if (!assign(machine, program, machine.prompt.target, machine.stack.x)) {
        return Status::memory_full;
    }
    machine.prompt.target = no_register;
    machine.stack.lift_enabled = true;
    return Status::ok;
}

Status show(Step& step, View view) {
    const bool pauses = !step.keyed && step.next->op == op("PSE");
    if (!step.keyed && !pauses && step.machine.search.repeating) return Status::ok;
    step.machine.view = view;
    return pauses ? Status::ok : Status::viewing;
}

Status input_variable(Step& step, Register target) {
    Machine& machine = step.machine;
    if (machine.prompt.target != no_register) return answer(machine, step.program);
    if (machine.search.repeating || target == machine.search.unknown) return recall(step, target);
    return ask(machine, target);
}

Status view_variable(Step& step, Register source) {
    return show(step, {.kind = View::Kind::variable, .variable = source});
}

Status stop_program(Step& step) {
    return step.machine.search.repeating ? Status::ok : Status::stopped;
}

Status pause_program(Step& step) { return step.keyed ? Status::ok : Status::paused; }

}  // namespace hp32
