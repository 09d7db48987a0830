#include "emulator/calculator/entry/equation_editor.h"

#include "emulator/calculator/entry/program_editor.h"
#include "emulator/calculator/entry/running.h"
#include "emulator/calculator/entry/workspaces.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

bool in_program(const State& state) { return state.workspace == Workspace::program; }

std::string_view replaced_text(const State& state) {
    if (in_program(state)) return state.program->line(state.machine.pc).equation;
    return state.program->equations[state.equation - 1];
}

EquationDraft current_draft(const State& state) { return state.draft.value_or(EquationDraft{}); }

bool has_room_for(const EquationDraft& draft, const State& state) {
    if (draft.text.size() > max_equation_bytes) return false;
    const Model& model = state.model();
    const HalfBytes free = free_memory(state.machine, *state.program);
    // Plain text is measured when it is finished, as its spelling may still shrink. Nor is there
    // need to measure a text that would fit if each byte were a long number.
    if (draft.typed || (std::ssize(draft.text) + 1) * model.costs.long_number <= free) return true;
    const HalfBytes freed = draft.replaces ? equation_size(replaced_text(state), model) : 0;
    return equation_size(draft.text, model) <= free + freed;
}

/// Changes the draft, unless the result would not fit.
void set_draft(State& state, EquationDraft draft) {
    if (!has_room_for(draft, state)) return show_error(state, Status::memory_full);
    state.draft = std::move(draft);
}

/// Erasing all of a listed equation removes it. An empty line waits for one more ←.
void erase_from_draft(State& state) {
    const bool was_empty = state.draft->text.empty();
    state.draft->erase(state.model().family);
    if (state.draft->text.empty() && (was_empty || !in_program(state))) delete_equation(state);
}

void evaluate_shown(State& state, bool assigning) {
    if (state.equation == 0) return;
    state.workspace = Workspace::stack;
    start_listed_equation(state.machine, *state.program, state.equation - 1, assigning);
    start_run(state);
}

bool put_in_program(State& state, const std::string& text, bool replaces) {
    const Line line{.op = op("equation"), .equation = text};
    return replaces ? rewrite_line(state, line) : record_line(state, line);
}

bool replace_equations(State& state, std::size_t first, std::size_t end,
                       std::span<const std::string> equations) {
    return replace_program(state, with_equations(*state.program, first, end, equations),
                           state.line_shown());
}

bool put_in_list(State& state, const std::string& text, bool replaces) {
    const std::size_t first = state.equation - (replaces ? 1 : 0);
    if (!replace_equations(state, first, state.equation, {&text, 1})) return false;
    if (!replaces) ++state.equation;
    return true;
}

bool is_search(Op function) {
    return spec(function).flow == Flow::solve || spec(function).flow == Flow::integrate;
}

/// The keys that act on the list as a whole.
void handle_list_key(State& state, const Command& command) {
    const std::size_t places = state.program->equations.size() + 1;
    if (is_any_of(command, {op("ENTER"), op("XEQ")})) {
        evaluate_shown(state, command == op("ENTER"));
    } else if (is_any_of(command, {Control::down, Control::up})) {
        state.equation = (state.equation + (command == Control::down ? 1 : places - 1)) % places;
    } else if (command == Control::backspace && state.equation > 0) {
        state.draft =
            EquationDraft{.text = state.program->equations[state.equation - 1], .replaces = true};
    } else if (is_any_of(command, {Control::cancel, Control::equations})) {
        state.workspace = Workspace::stack;
    } else if (command == Control::program) {
        state.workspace = Workspace::program;
    } else if (const auto* function = std::get_if<Op>(&command)) {
        // A mode can be set without leaving the list: by name, even one whose menu is shut there.
        if (is_search(*function) || spec(*function).lift == Lift::neutral) {
            begin_instruction(state, *function);
        }
    }
}

/// True for the keys that finish an equation and then act.
bool finishes_equation(const Command& command) {
    return is_any_of(
        command, {op("SOLVE"), op("∫FN d"), Control::cancel, Control::program, Control::equations});
}

void handle_draft_key(State& state, const Command& command) {
    if (command == op("ENTER")) {
        finish_equation(state);
    } else if (finishes_equation(command) && finish_equation(state)) {
        in_program(state) ? handle_program_key(state, command) : handle_list_key(state, command);
    }
}

}  // namespace

void handle_equation_key(State& state, const Command& command) {
    if (is_any_of(command, {op("STO"), op("RCL")})) {
        begin_instruction(state, std::get<Op>(command));
    } else if (command == Control::backspace && state.draft) {
        erase_from_draft(state);
    } else if (EquationDraft draft = current_draft(state);
               draft.take(command, state.model().family)) {
        set_draft(state, std::move(draft));
    } else if (state.draft) {
        handle_draft_key(state, command);
    } else {
        handle_list_key(state, command);
    }
}

void use_in_equations(State& state, const Line& line) {
    if (prefix_of(line.op) != Prefix::none) {
        return type_into_equation(state, operand_text(line.op, line.operand), Spelling::exact);
    }
    if (state.draft) return handle_equation_key(state, line.op);
    Instruction instruction = link_line(line, *state.program);
    if (is_search(line.op) && state.equation > 0) {
        instruction.target = state.program->equation_address(state.equation - 1);
    }
    execute_line(state, instruction);
    if (is_search(line.op) && !state.message) state.workspace = Workspace::stack;
}

void type_into_equation(State& state, std::string_view text, Spelling spelling) {
    EquationDraft draft = current_draft(state);
    draft.insert(text);
    draft.typed = draft.typed || spelling == Spelling::plain;
    set_draft(state, std::move(draft));
}

bool finish_equation(State& state) {
    const EquationDraft draft = *state.draft;
    const std::string text =
        draft.typed ? normalize_equation(plain_text(printable(draft.text)), state.model().family)
                    : draft.text;
    if (text.empty()) {
        delete_equation(state);
        return true;
    }
    if (text.size() > max_equation_bytes) {
        show_error(state, Status::memory_full);
        return false;
    }
    if (!(in_program(state) ? put_in_program : put_in_list)(state, text, draft.replaces)) {
        return false;
    }
    state.draft.reset();
    return true;
}

void delete_equation(State& state) {
    const bool is_stored = !state.draft || state.draft->replaces;
    state.draft.reset();
    const Address here = state.line_shown();
    if (is_stored && in_program(state)) {
        delete_line(state, here);
    } else if (is_stored && state.equation > 0) {
        --state.equation;
        replace_equations(state, state.equation, state.equation + 1, {});
    }
}

}  // namespace hp32
