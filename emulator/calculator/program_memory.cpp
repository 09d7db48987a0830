#include "emulator/calculator/program_memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

bool has_unlabelled_lines(const std::vector<Line>& lines) {
    return !lines.empty() && lines.front().op != op("LBL");
}

/// True if a run could go on into whatever is put after these lines.
bool runs_on(const std::vector<Line>& lines) {
    return !lines.empty() && spec(lines.back().op).flow != Flow::leave &&
           spec(lines.back().op).flow != Flow::jump;
}

std::vector<Line> merged_lines(const Program& program, const Listing& listing) {
    const std::vector<Register> clashes = clashing_labels(program, listing);
    std::vector<Line> lines;
    std::optional<std::size_t> first_gap;
    for (Address at = 1; at <= program.last_line(); ++at) {
        if (std::ranges::count(clashes, program.label_of(at)) == 0) {
            lines.push_back(program.line(at));
        } else if (!first_gap) {
            first_gap = lines.size();
        }
    }
    const bool goes_first =
        has_unlabelled_lines(listing.lines) ||
        (!first_gap && runs_on(lines) && !runs_on(listing.lines) && !has_unlabelled_lines(lines));
    const std::size_t place = goes_first ? 0 : first_gap.value_or(lines.size());
    lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(place), listing.lines.begin(),
                 listing.lines.end());
    return lines;
}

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
        if (machine.modes.is_set(static_cast<Flag>(flag)))
            return fmt::format("the {} has no flag {}, which is set", model.title, flag);
    }
    if (machine.returns.depth > model.return_levels) {
        return fmt::format("the {} cannot hold {} pending returns", model.title,
                           machine.returns.depth);
    }
    if (const HalfBytes free = free_memory(machine, program); free < 0) {
        return fmt::format("the {} is {} bytes too small", model.title, bytes_text(-free));
    }
    if (program.lines.size() > model.max_lines)
        return fmt::format("the {} holds at most {} lines", model.title, model.max_lines);
    return std::nullopt;
}

std::optional<std::string> switch_model(Calculator& calculator, const Model& model) {
    if (model == calculator.model()) return std::nullopt;
    State state = settled_state(calculator);
    if (state.workspace == Workspace::equations) state.workspace = Workspace::stack;
    Program program =
        link(state.program->lines, state.program->equations, model, state.program->footer);
    return adopt(calculator, std::move(state), std::move(program));
}

std::vector<Register> clashing_labels(const Program& program, const Listing& listing) {
    std::vector<Register> clashes;
    if (has_unlabelled_lines(program.lines) && has_unlabelled_lines(listing.lines))
        clashes.push_back(no_register);
    for (const Line& line : listing.lines) {
        if (line.op == op("LBL") && program.labels[line.operand] != program_top)
            clashes.push_back(line.operand);
    }
    return clashes;
}

std::optional<std::string> add_listing(Calculator& calculator, const Listing& listing) {
    State state = settled_state(calculator);
    const Program& old = *state.program;
    std::vector<std::string> equations = old.equations;
    const std::set<std::string_view> known(old.equations.begin(), old.equations.end());
    for (const std::string& equation : listing.equations) {
        if (!known.contains(equation)) equations.push_back(equation);
    }
    std::vector<std::string> footer = old.footer;
    if (footer != listing.footer)
        footer.insert(footer.end(), listing.footer.begin(), listing.footer.end());
    Program program =
        link(merged_lines(old, listing), std::move(equations), old.model, std::move(footer));
    Machine& machine = state.machine;
    leave_program(machine, old);
    machine.modes = listing.modes.value_or(machine.modes);
    if (listing.function != no_register) machine.function = listing.function;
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

bool holds_listing(const Program& program, const Listing& listing) {
    const std::set<std::string_view> known(program.equations.begin(), program.equations.end());
    if (!std::ranges::all_of(listing.equations,
                             [&](const std::string& text) { return known.contains(text); }))
        return false;
    if (listing.lines.empty()) return true;
    const Address start =
        has_unlabelled_lines(listing.lines) ? 1 : program.labels[listing.lines.front().operand];
    const std::size_t end = start + listing.lines.size();
    if (start == program_top || end > program.last_line() + 1) return false;
    return program.end_of(program.label_of(static_cast<Address>(end - 1))) == end &&
           std::ranges::equal(listing.lines,
                              std::span{program.lines}.subspan(start - 1, listing.lines.size()),
                              same_step);
}

std::string label_list(const std::vector<Register>& labels) {
    std::string list;
    for (const Register label : labels) {
        if (!list.empty()) list += ", ";
        list += label == no_register ? "the lines before any label"
                                     : fmt::format("LBL {}", register_name(label));
    }
    return list;
}

Listing listing_of(const Program& program) {
    Listing listing;
    listing.lines = program.lines;
    listing.equations = program.equations;
    listing.footer = program.footer;
    listing.model = program.model;
    return listing;
}

}  // namespace hp32
