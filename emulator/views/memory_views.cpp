#include "emulator/views/memory_views.h"

#include <fmt/format.h>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/storage.h"
#include "emulator/listing/listing.h"
#include "emulator/views/profile_report.h"

namespace hp32 {

RegistersView registers_view(const Calculator& calculator, const Breakpoints& breakpoints,
                             const Machine* earlier) {
    constexpr auto levels =
        std::to_array<std::pair<std::string_view, Number Stack::*>>({{"T", &Stack::t},
                                                                     {"Z", &Stack::z},
                                                                     {"Y", &Stack::y},
                                                                     {"X", &Stack::x},
                                                                     {"LASTx", &Stack::last_x}});
    const Machine& machine = calculator.machine();
    const Machine& before = earlier != nullptr ? *earlier : machine;
    const Register pointed = indexed(machine, calculator.model().last_indirect);
    RegistersView view{.lifts = machine.stack.lift_enabled,
                       .indexed = pointed == no_register ? "" : register_name(pointed),
                       .free_bytes = bytes_text(free_memory(machine, calculator.program())),
                       .return_levels = calculator.model().return_levels};
    for (const auto& [name, level] : levels) {
        const Number value = machine.stack.*level;
        view.stack.push_back(
            {name, earlier != nullptr ? to_text(value) : value_text(value, machine.modes),
             before.stack.*level != value});
    }
    for (Register number{1}; number <= last_register; ++number) {
        const Number value = machine.variables[number];
        const bool has_changed = before.variables[number] != value;
        if (value.is_zero() && !has_changed && !breakpoints.variables[number]) continue;
        view.variables.push_back({register_name(number), to_text(value), has_changed,
                                  number == pointed, breakpoints.variables[number]});
    }
    for (const Address address : machine.returns.pending()) {
        view.returns.push_back(address != ReturnStack::to_search
                                   ? calculator.program().line_name(address)
                               : machine.search.solving() ? "SOLVE"
                                                          : "∫FN");
    }
    return view;
}

RegistersView registers_view(const Controller& controller) {
    return registers_view(controller.calculator(), controller.session().shown().breakpoints);
}

ListingView listing_view(const Calculator& calculator, const Breakpoints& breakpoints, int offset,
                         int reach) {
    const Program& program = calculator.program();
    const auto within = [&](int address) {
        return static_cast<Address>(std::clamp(address, 0, static_cast<int>(program.last_line())));
    };
    const Address current = calculator.state().line_shown();
    const int focus = static_cast<int>(within(static_cast<int>(current) + offset));
    ListingView view{{}, current, within(focus), program.last_line(), bytes_text(program.size)};
    for (Address at = within(focus - reach); at <= within(focus + reach); ++at) {
        const Line* line = at == program_top ? nullptr : &program.line(at);
        view.lines.push_back(line == nullptr
                                 ? LineView{at, program.line_name(at)}
                                 : LineView{at, program.line_name(at), instruction_text(*line),
                                            line->comment, line->heading, is_label(*line),
                                            breakpoints.lines.contains(at)});
    }
    return view;
}

ListingView listing_view(const Controller& controller, int offset, int reach) {
    ListingView view = listing_view(controller.calculator(),
                                    controller.session().shown().breakpoints, offset, reach);
    if (controller.heat() == nullptr) return view;
    const ProfileReport profile = profile_report(*controller.heat());
    view.heat_remarks = profile_remarks(profile);
    for (LineView& line : view.lines) {
        if (line.address == program_top) continue;
        line.count = profile.lines[line.address - 1].count;
        line.heat = profile.lines[line.address - 1].heat;
    }
    return view;
}

ListingView equations_view(const Controller& controller, int reach) {
    const State& state = controller.calculator().state();
    const Address added = state.draft && !state.draft->replaces ? 1 : 0;
    const Address shown = static_cast<Address>(state.equation) + added;
    ListingView view{{},
                     shown,
                     shown,
                     static_cast<Address>(state.program->equations.size()) + added,
                     bytes_text(state.program->size)};
    for (Address at = shown - std::min<Address>(shown, reach);
         at <= std::min(shown + reach, view.last); ++at) {
        view.lines.push_back({at, at == 0 ? "EQN LIST TOP" : "",
                              at == 0 ? ""
                              : at == shown && state.draft
                                  ? state.draft->text
                                  : state.program->equations[at - 1 - (at > shown ? added : 0)]});
    }
    return view;
}

std::vector<TapeRow> tape_view(const Controller& controller) {
    using enum TapeEntry::Kind;
    std::vector<TapeRow> rows;
    for (const TapeEntry& entry : controller.session().shown().tape.entries()) {
        if (entry.kind == shown) {
            rows.push_back({entry.text});
        } else if (entry.kind != instruction) {
            const std::string prompt =
                entry.kind == answer ? fmt::format("{}?", register_name(entry.variable)) : "";
            rows.push_back({prompt + value_text(entry.value, entry.modes),
                            entry.kind == result   ? "***"
                            : entry.kind == answer ? "R/S"
                                                   : "",
                            entry.kind != result});
        } else {
            if (rows.empty() || !rows.back().is_input || !rows.back().operation.empty()) {
                rows.push_back({"", "", true});
            }
            rows.back().operation = instruction_text({.op = entry.op, .operand = entry.operand});
        }
    }
    return rows;
}

}  // namespace hp32
