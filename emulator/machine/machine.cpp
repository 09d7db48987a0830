#include "emulator/machine/machine.h"

namespace hp32 {

Address pointer(const Machine& machine, const Program& program) {
    const Address address = program.is_listed_equation(machine.pc) ? machine.home : machine.pc;
    return program.is_line(address) ? address : program_top;
}

void end_run(Machine& machine, const Program& program) {
    machine.pc = pointer(machine, program);
    machine.returns = {};
    machine.prompt = {};
    machine.search = {};
}

void leave_program(Machine& machine, const Program& program) {
    end_run(machine, program);
    machine.view = {};
    machine.finding = {};
    machine.pc = machine.home = program_top;
}

}  // namespace hp32
