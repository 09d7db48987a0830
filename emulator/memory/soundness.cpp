#include "emulator/memory/soundness.h"

#include <algorithm>
#include "emulator/instructions/link.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"

namespace hp32 {

namespace {

bool has_sound_addresses(const Machine& machine, const Program& program) {
    const auto is_return = [&](Address address) {
        return address == ReturnStack::to_search || address - 1 <= program.last_line();
    };
    return machine.pc < code_of(program).instructions.size() &&
           machine.home <= program.last_line() &&
           std::ranges::all_of(machine.returns.pending(), is_return);
}

bool has_sound_search(const Machine& machine, const Program& program) {
    const Search& search = machine.search;
    const auto marks = std::ranges::count(machine.returns.pending(), ReturnStack::to_search);
    if (!search.active()) return marks == 0;
    if (marks != 1 || search.function >= code_of(program).instructions.size()) return false;
    const bool is_function = program.is_listed_equation(search.function) ||
                             code_of(program).instructions[search.function].op == op("LBL");
    return is_function && search.unknown != no_register && search.exit <= program.last_line() + 1;
}

bool is_sound_view(const View& view, const Program& program) {
    if ((view.kind == View::Kind::variable) != (view.variable != no_register)) return false;
    return view.kind != View::Kind::message ||
           (program.is_line(view.line) && is_equation(program.line(view.line)));
}

bool has_sound_settings(const Machine& machine) {
    const Modes& modes = machine.modes;
    const bool is_denominator =
        modes.denominator_limit > 1 && modes.denominator_limit <= max_denominator;
    const bool is_seed = machine.seed.state < 1'000'000'000'000'000 && machine.seed.state % 2 == 1;
    return modes.display.places < Number::digits && is_denominator && is_seed;
}

bool has_sound_workspace(const State& state) {
    if (state.equation > state.program->equations.size()) return false;
    if (state.workspace == Workspace::equations) return state.model().has_equations();
    return state.workspace != Workspace::program || !state.prompting();
}

}  // namespace

bool is_sound(const State& state) {
    const Machine& machine = state.machine;
    const Program& program = *state.program;
    return has_sound_addresses(machine, program) && has_sound_search(machine, program) &&
           is_sound_view(machine.view, program) && has_sound_settings(machine) &&
           has_sound_workspace(state);
}

}  // namespace hp32
