#include "emulator/calculator/entry/catalogues.h"

#include <algorithm>
#include <array>

#include "emulator/calculator/entry/equation_editor.h"
#include "emulator/calculator/entry/program_editor.h"
#include "emulator/calculator/entry/workspaces.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

std::vector<Register> variables_in_use(const State& state) {
    const Register last = state.model().family == Family::hp32s ? index_register : last_register;
    std::vector<Register> found;
    for (Register number{1}; number <= last; ++number) {
        if (!state.machine.variables[number].is_zero()) found.push_back(number);
    }
    return found;
}

std::vector<Label> labels_in_order(const State& state) {
    const auto start_of = [&](Label label) { return state.program->labels[label]; };
    std::vector<Label> found;
    for (Label label{1}; label <= letter_count; ++label) {
        if (start_of(label) != program_top) found.push_back(label);
    }
    std::ranges::sort(found, {}, start_of);
    return found;
}

template <class Item>
Item neighbour(const std::vector<Item>& items, Item shown, bool forwards) {
    const auto place = static_cast<std::size_t>(std::ranges::find(items, shown) - items.begin());
    return items[(place + (forwards ? 1 : items.size() - 1)) % items.size()];
}

/// The keys that both catalogues share. `remove` deletes the item shown.
template <class Catalogue, class Remove>
bool browse(State& state, Catalogue catalogue, const std::vector<decltype(Catalogue::shown)>& items,
            const Command& command, Remove remove, void (*reopen)(State&)) {
    if (is_any_of(command, {Control::down, Control::up})) {
        state.overlay = Catalogue{neighbour(items, catalogue.shown, command == Control::down)};
    } else if (command == Control::backspace) {
        state.overlay = MenuId::memory;
    } else if (command == MenuId::clear) {
        remove();
        if (items.size() == 1) {
            reopen(state);
        } else {
            state.overlay = Catalogue{neighbour(items, catalogue.shown, true)};
        }
    } else {
        return command == Control::cancel;
    }
    return true;
}

}  // namespace

void open_variable_catalogue(State& state) {
    const std::vector<Register> items = variables_in_use(state);
    if (items.empty()) return show_message(state, "ALL VARS=0");
    state.overlay = VariableCatalogue{items.front()};
}

void open_program_catalogue(State& state) {
    const std::vector<Label> items = labels_in_order(state);
    if (items.empty()) return show_message(state, "NO LABELS");
    state.overlay = ProgramCatalogue{items.front()};
}

bool handle_catalogue_key(State& state, VariableCatalogue catalogue, const Command& command) {
    if (command == op("ENTER")) {
        constexpr std::array sums{op("n"), op("Σx"), op("Σy"), op("Σx²"), op("Σy²"), op("Σxy")};
        const std::optional<Op> sum = catalogue.shown >= first_sum
                                          ? std::optional{sums.at(catalogue.shown - first_sum)}
                                          : std::nullopt;
        if (sum && state.workspace == Workspace::equations) {
            type_into_equation(state, spec(*sum).equation_name, Spelling::exact);
        } else {
            carry_out(state, sum ? Line{.op = *sum}
                                 : Line{.op = op("RCL"), .operand = as_operand(catalogue.shown)});
        }
        return true;
    }
    const auto zero = [&] { state.machine.variables[catalogue.shown] = {}; };
    return browse(state, catalogue, variables_in_use(state), command, zero,
                  open_variable_catalogue);
}

bool handle_catalogue_key(State& state, ProgramCatalogue catalogue, const Command& command) {
    const Address start = state.program->labels[catalogue.shown];
    if (is_any_of(command, {op("XEQ"), Control::run_stop})) {
        state.workspace = Workspace::stack;
        carry_out(state, {.op = op("XEQ"), .operand = as_operand(catalogue.shown)});
        return true;
    }
    if (command == Control::program) {
        move_pointer(state, start);
        state.workspace = Workspace::program;
        return true;
    }
    const auto erase = [&] { delete_routine(state, catalogue.shown); };
    return browse(state, catalogue, labels_in_order(state), command, erase, open_program_catalogue);
}

}  // namespace hp32
