#include "emulator/memory/program_memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

std::optional<std::string> adopt(Calculator& calculator, State state, Program program) {
    if (std::optional<std::string> reason = misfit(state.machine, program)) return reason;
    state.program = std::make_shared<const Program>(std::move(program));
    calculator = Calculator{std::move(state)};
    return std::nullopt;
}

State settled_state(Calculator calculator) {
    calculator.settle();
    return calculator.state();
}

}  // namespace

std::optional<std::string> misfit(const Machine& machine, const Program& program) {
    const Model& model = program.model;
    for (Address at = 1; at <= program.last_line(); ++at) {
        if (model_has(model, program.line(at))) continue;
        return fmt::format("the {} cannot hold {} {}", model.title, program.line_name(at),
                           instruction_text(program.line(at)));
    }
    if (!program.equations.empty() && !model_has(model, op("equation"))) {
        return fmt::format("the {} has no equation list", model.title);
    }
    for (int flag = model.last_flag + 1; flag <= model_32sii.last_flag; ++flag) {
        if (machine.modes.is_set(static_cast<Flag>(flag))) {
            return fmt::format("the {} has no flag {}, which is set", model.title, flag);
        }
    }
    if (machine.returns.depth > model.return_levels) {
        return fmt::format("the {} cannot hold {} pending returns", model.title,
                           machine.returns.depth);
    }
    if (const HalfBytes free = free_memory(machine, program); free < 0) {
        return fmt::format("the {} is {} bytes too small", model.title, bytes_text(-free));
    }
    if (program.lines.size() > model.max_lines) {
        return fmt::format("the {} holds at most {} lines", model.title, model.max_lines);
    }
    return std::nullopt;
}

std::optional<std::string> switch_model(Calculator& calculator, const Model& model) {
    if (model == calculator.model()) return std::nullopt;
    State state = settled_state(calculator);
    if (state.workspace == Workspace::equations) state.workspace = Workspace::stack;
    Program program = link(state.program->lines.to_vector(), state.program->equations.to_vector(),
                           model, state.program->footer.to_vector());
    return adopt(calculator, std::move(state), std::move(program));
}

std::optional<std::string> add_listing(Calculator& calculator, const Listing& listing) {
    State state = settled_state(calculator);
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
    Machine& machine = state.machine;
    leave_program(machine, old);
    return adopt(calculator, std::move(state), std::move(program));
}

std::optional<std::string> add_listing_to_any_model(Calculator& calculator,
                                                    const Listing& listing) {
    std::optional<std::string> reason;
    for (const Model& model :
         std::span{std::ranges::find(models, calculator.model()), models.end()}) {
        Calculator moved = calculator;
        reason = switch_model(moved, model);
        if (!reason) reason = add_listing(moved, listing);
        if (reason) continue;
        calculator = std::move(moved);
        break;
    }
    return reason;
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
