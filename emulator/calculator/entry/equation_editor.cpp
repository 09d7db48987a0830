#include "emulator/calculator/entry/equation_editor.h"

#include "emulator/calculator/entry/actions.h"
#include "emulator/calculator/entry/program_editor.h"
#include "emulator/calculator/entry/running.h"
#include "emulator/calculator/keyboard/equation_keys.h"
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

/// Changes the draft, unless the result would not fit.
void set_draft(State& state, std::string text, bool typed = false) {
    EquationDraft draft = state.draft.value_or(EquationDraft{});
    draft.typed = draft.typed || typed;
    HalfBytes room = free_memory(state.machine, *state.program);
    if (draft.replaces) room += equation_size(replaced_text(state), state.model());
    // Plain text is measured when it is finished, as its spelling may still shrink.
    if (text.size() > max_equation_bytes ||
        (!draft.typed && equation_size(text, state.model()) > room)) {
        return show_error(state, Status::memory_full);
    }
    draft.text = std::move(text);
    state.draft = std::move(draft);
}

std::string draft_text(const State& state) { return state.draft ? state.draft->text : ""; }

void erase_last_token(State& state) {
    std::string& text = state.draft->text;
    if (text.empty()) return delete_equation(state);
    text = without_last_token(std::move(text), state.model().family);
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

bool put_in_list(State& state, const std::string& text, bool replaces) {
    const std::size_t first = state.equation - (replaces ? 1 : 0);
    if (!replace_equations(state,
                           with_equations(*state.program, first, state.equation, {&text, 1}))) {
        return false;
    }
    if (!replaces) ++state.equation;
    return true;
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
        abandon_prompt(state);
        state.workspace = Workspace::program;
    } else if (const auto* function = std::get_if<Op>(&command)) {
        // Modes can be set without leaving the list; ∫ needs its display format.
        const Spec& row = spec(*function);
        if (row.flow == Flow::solve || row.flow == Flow::integrate || row.lift == Lift::neutral) {
            begin_instruction(state, *function);
        }
    }
}

/// True for the keys that finish an equation and then act.
bool finishes_equation(const Command& command) {
    return is_any_of(command, {op("XEQ"), op("SOLVE"), op("∫FN d"), Control::down, Control::up,
                               Control::program, Control::equations});
}

void handle_draft_key(State& state, const Command& command) {
    if (command == Control::backspace) return erase_last_token(state);
    if (command == Control::cancel) return state.draft.reset();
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
    } else if (std::optional<std::string> text =
                   equation_after(draft_text(state), command, state.model().family)) {
        set_draft(state, std::move(*text));
    } else if (state.draft) {
        handle_draft_key(state, command);
    } else {
        handle_list_key(state, command);
    }
}

void use_in_equations(State& state, const Line& line) {
    if (prefix_of(line.op) != Prefix::none || spec(line.op).keys.prefix == Prefix::store ||
        spec(line.op).keys.prefix == Prefix::recall) {
        return set_draft(state, draft_text(state) + operand_text(line.op, line.operand));
    }
    if (state.draft) return handle_equation_key(state, line.op);
    Instruction instruction = link_line(line, *state.program);
    if (const Flow flow = spec(line.op).flow; flow == Flow::solve || flow == Flow::integrate) {
        state.workspace = Workspace::stack;
        if (state.equation > 0) {
            instruction.target = state.program->equation_address(state.equation - 1);
        }
    }
    execute_line(state, instruction);
}

void type_into_equation(State& state, std::string_view text, Spelling spelling) {
    set_draft(state, draft_text(state) + std::string{text}, spelling == Spelling::plain);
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
        replace_equations(state,
                          with_equations(*state.program, state.equation, state.equation + 1, {}));
    }
}

}  // namespace hp32
