#include "emulator/memory/program_memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/fit.h"
#include "emulator/listing/listing.h"
#include "emulator/memory/merging.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

std::optional<Misfit> adopt(Calculator& calculator, State state, Program program) {
    if (std::optional<Misfit> fault = misfit(state.machine, program)) return fault;
    state.program = std::make_shared<const Program>(std::move(program));
    calculator = Calculator{std::move(state)};
    return std::nullopt;
}

/// An equation that is being keyed goes into memory, or else stays as it is.
State settled_state(const Calculator& calculator) {
    Calculator settled = calculator;
    settled.settle();
    State state = settled.state();
    if (state.program == calculator.state().program) state.draft = calculator.state().draft;
    return state;
}

std::optional<Misfit> change_of_meaning(const Listing& listing, const Model& from,
                                        const Model& to) {
    if (from.family == to.family || !from.has_equations() || !to.has_equations()) {
        return std::nullopt;
    }
    std::vector<std::string> equations = listing.equations;
    for (const Line& line : listing.lines) {
        if (is_equation(line)) equations.push_back(line.equation);
    }
    for (const std::string& equation : equations) {
        if (reads_alike(equation, from.family, to.family)) continue;
        return Misfit{fmt::format("the {} would read {} differently from the {}", to.title,
                                  excerpt(equation), from.title)};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Misfit> misfit(const Machine& machine, const Program& program) {
    const Model& model = program.model;
    const Listing listing = listing_of(program);
    if (const std::vector<Diagnostic> faults = keying_faults(listing, measure_fit(listing, model));
        !faults.empty()) {
        return Misfit{faults[0].message + (faults[0].line.empty() ? "" : ", at " + faults[0].line)};
    }
    for (int flag = model.last_flag + 1; flag <= model_32sii.last_flag; ++flag) {
        if (machine.modes.is_set(static_cast<Flag>(flag))) {
            return Misfit{fmt::format("the {} has no flag {}, which is set", model.title, flag)};
        }
    }
    if (machine.returns.depth > model.return_levels) {
        return Misfit{fmt::format("the {} cannot hold {} pending returns", model.title,
                                  machine.returns.depth)};
    }
    const HalfBytes free = free_memory(machine, program);
    if (free >= 0) return std::nullopt;
    return Misfit{fmt::format("the {} is {} bytes too small", model.title, bytes_text(-free))};
}

std::optional<Misfit> switch_model(Calculator& calculator, const Model& model) {
    if (model == calculator.model()) return std::nullopt;
    State state = settled_state(calculator);
    if (state.draft && !model.has_equations()) {
        return Misfit{fmt::format("the {} has no equations, and one is being keyed", model.title)};
    }
    if (state.workspace == Workspace::equations && !model.has_equations()) {
        state.workspace = Workspace::stack;
    }
    Listing all = listing_of(*state.program);
    if (std::optional<Misfit> fault = change_of_meaning(all, calculator.model(), model)) {
        return fault;
    }
    return adopt(
        calculator, std::move(state),
        link(std::move(all.lines), std::move(all.equations), model, std::move(all.footer)));
}

std::optional<Misfit> add_listing(Calculator& calculator, const Listing& listing,
                                  const Model& own) {
    if (std::optional<Misfit> fault = change_of_meaning(listing, own, calculator.model())) {
        return fault;
    }
    State state = settled_state(calculator);
    if (state.draft && !state.draft->text.empty()) {
        return Misfit{"there is no room for the equation that is being keyed"};
    }
    state.draft.reset();
    const Program& old = *state.program;
    std::vector<std::string> equations = old.equations.to_vector();
    const std::set<std::string_view> known(old.equations.begin(), old.equations.end());
    for (const std::string& equation : listing.equations) {
        if (!known.contains(equation)) equations.push_back(equation);
    }
    std::vector<std::string> footer = old.footer.to_vector();
    if (footer != listing.footer) {
        footer.insert(footer.end(), listing.footer.begin(), listing.footer.end());
    }
    Program program =
        link(merged_lines(old, listing), std::move(equations), old.model, std::move(footer));
    leave_program(state.machine, old);
    return adopt(calculator, std::move(state), std::move(program));
}

std::optional<Misfit> add_listing_to_any_model(Calculator& calculator, const Listing& listing,
                                               const Model& own) {
    std::optional<Misfit> fault;
    for (const Model* start : {&calculator.model(), &own}) {
        for (const Model* model = start; model != nullptr; model = roomier_model(*model)) {
            Calculator moved = calculator;
            fault = switch_model(moved, *model);
            if (!fault) fault = add_listing(moved, listing, own);
            if (fault) continue;
            calculator = std::move(moved);
            return std::nullopt;
        }
    }
    return fault;
}

Calculator without_routines(const Calculator& calculator, const std::vector<Label>& labels) {
    State state = settled_state(calculator);
    Address shown = state.line_shown();
    leave_program(state.machine, *state.program);
    for (const Label label : labels) {
        const Address first = state.program->labels[label];
        const Address end = state.program->end_of(label);
        state.program = std::make_shared<const Program>(with_lines(*state.program, first, end, {}));
        shown = shown >= end ? shown - (end - first) : std::min(shown, first - 1);
    }
    state.machine.pc = shown;
    return Calculator{std::move(state)};
}

void clear_programs(Calculator& calculator) {
    calculator.settle();
    calculator.perform(MenuId::confirm_clear_programs);
    calculator.perform(Control::yes);
}

Listing listing_of(const Program& program) {
    Listing listing;
    listing.lines = program.lines.to_vector();
    listing.equations = program.equations.to_vector();
    listing.footer = program.footer.to_vector();
    listing.model = program.model;
    return listing;
}

}  // namespace hp32
