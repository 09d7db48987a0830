#include "emulator/instructions/counting.h"

namespace hp32 {

void note_memory(const Machine& machine, const Program& program) {
    Tally& tally = program.ready.tally;
    const HalfBytes used = program.model.memory - free_memory(machine, program);
    if (used > tally.peak) {
        tally.peak = used;
        tally.holders = machine.variables;
    }
    const HalfBytes each = program.model.costs.variable;
    tally.headroom = each > 0 ? (tally.peak - used) / each : int{last_register};
}

}  // namespace hp32
