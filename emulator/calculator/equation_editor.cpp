#include "emulator/calculator/equation_editor.h"

#include "emulator/calculator/actions.h"
#include "emulator/calculator/program_editor.h"
#include "emulator/calculator/running.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/page.h"
#include "emulator/listing/text.h"

namespace hp32 {

namespace {

struct Punctuation {
    Control key;
    std::string_view text;
};

constexpr std::array<Punctuation, 5> punctuation{{{Control::open_bracket, "("},
                                                  {Control::close_bracket, ")"},
                                                  {Control::equals, "="},
                                                  {Control::run_stop, " "},
                                                  {Control::point, "."}}};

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

/// Where the number that ends `text` starts, an unfinished exponent included; `npos` if none does.
std::size_t trailing_number(std::string_view text) {
    if (text.ends_with("E-")) text.remove_suffix(1);
    if (text.ends_with('E')) text.remove_suffix(1);
    const std::vector<Token> tokens = tokenize(text);
    if (tokens.empty() || tokens.back().kind != Token::Kind::number) return std::string_view::npos;
    return text.size() - tokens.back().text.size();
}

/// +/- negates the exponent or the number being keyed, and elsewhere types a minus.
std::string with_sign_changed(std::string text) {
    const std::size_t number = trailing_number(text);
    if (number == std::string::npos) return text + "-";
    if (const std::size_t mark = text.find('E', number); mark != std::string::npos) {
        return text[mark + 1] == '-' ? text.erase(mark + 1, 1) : text.insert(mark + 1, "-");
    }
    const std::vector<Token> before = tokenize(std::string_view{text}.substr(0, number));
    const bool has_sign = !before.empty() && before.back().text == "-" &&
                          (before.size() == 1 || !before[before.size() - 2].ends_operand());
    return has_sign ? text.erase(number - 1, 1) : text.insert(number, "-");
}

/// What a key types after `text`; empty if it types nothing.
std::string typed_by(const Command& command, std::string_view text) {
    if (const auto* function = std::get_if<Op>(&command))
        return std::string{spec(*function).equation_name};
    if (const auto* digit = std::get_if<Digit>(&command)) {
        return *digit <= Digit{9} ? std::to_string(static_cast<int>(*digit)) : "";
    }
    const std::size_t number = trailing_number(text);
    const bool in_number = number != std::string_view::npos;
    if (command == Command{Control::exponent}) {
        return !in_number ? "1E" : text.find('E', number) == std::string_view::npos ? "E" : "";
    }
    if (command == Command{Control::point}) {
        return !in_number                                                   ? "0."
               : text.find_first_of(".E", number) == std::string_view::npos ? "."
                                                                            : "";
    }
    for (const Punctuation& mark : punctuation) {
        if (command == Command{mark.key}) return std::string{mark.text};
    }
    return "";
}

void erase_last_token(State& state) {
    std::string& text = state.draft->text;
    if (text.empty()) return delete_equation(state);
    const Token last = tokenize(text).back();
    text.resize(text.size() - (last.kind == Token::Kind::number ? 1 : last.text.size()));
}

void evaluate_shown(State& state, bool assigning) {
    if (state.equation == 0) return;
    state.workspace = Workspace::stack;
    start_listed_equation(state.machine, *state.program, state.equation - 1, assigning);
    start_run(state);
}

/// The keys that act on the list as a whole.
void handle_list_key(State& state, const Command& command) {
    const std::size_t places = state.program->equations.size() + 1;
    if (command == Command{op("ENTER")} || command == Command{op("XEQ")}) {
        evaluate_shown(state, command == Command{op("ENTER")});
    } else if (command == Command{Control::down} || command == Command{Control::up}) {
        state.equation =
            (state.equation + (command == Command{Control::down} ? 1 : places - 1)) % places;
    } else if (command == Command{Control::backspace} && state.equation > 0) {
        state.draft =
            EquationDraft{.text = state.program->equations[state.equation - 1], .replaces = true};
    } else if (command == Command{Control::cancel} || command == Command{Control::equations}) {
        state.workspace = Workspace::stack;
    } else if (command == Command{Control::program}) {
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
    for (const Command key :
         std::initializer_list<Command>{op("XEQ"), op("SOLVE"), op("∫FN d"), Control::down,
                                        Control::up, Control::program, Control::equations}) {
        if (command == key) return true;
    }
    return false;
}

void handle_draft_key(State& state, const Command& command) {
    if (command == Command{Control::backspace}) return erase_last_token(state);
    if (command == Command{Control::cancel}) return state.draft.reset();
    if (command == Command{op("ENTER")}) {
        finish_equation(state);
    } else if (finishes_equation(command) && finish_equation(state)) {
        in_program(state) ? handle_program_key(state, command) : handle_list_key(state, command);
    }
}

}  // namespace

void handle_equation_key(State& state, const Command& command) {
    const std::string text = draft_text(state);
    if (command == Command{op("STO")} || command == Command{op("RCL")}) {
        begin_instruction(state, std::get<Op>(command));
    } else if (command == Command{op("+/-")}) {
        set_draft(state, with_sign_changed(text));
    } else if (const std::string more = typed_by(command, text); !more.empty()) {
        set_draft(state, text + more);
    } else if (state.draft) {
        handle_draft_key(state, command);
    } else {
        handle_list_key(state, command);
    }
}

void use_in_equations(State& state, const Line& line) {
    if (spec(line.op).name.starts_with("STO") || spec(line.op).name.starts_with("RCL")) {
        return set_draft(state, draft_text(state) + operand_text(line.op, line.operand));
    }
    if (state.draft) return handle_equation_key(state, line.op);
    Instruction instruction = link_line(line, *state.program);
    if (const Flow flow = spec(line.op).flow; flow == Flow::solve || flow == Flow::integrate) {
        state.workspace = Workspace::stack;
        if (state.equation > 0)
            instruction.target = state.program->equation_address(state.equation - 1);
    }
    execute_line(state, instruction);
}

void type_into_equation(State& state, std::string_view text) {
    set_draft(state, draft_text(state) + std::string{text}, true);
}

bool finish_equation(State& state) {
    const EquationDraft draft = *state.draft;
    const std::string text =
        draft.typed ? normalize_equation(plain_text(printable(draft.text))) : draft.text;
    if (text.empty()) {
        delete_equation(state);
        return true;
    }
    if (text.size() > max_equation_bytes) {
        show_error(state, Status::memory_full);
        return false;
    }
    if (in_program(state)) {
        const Line line{.op = op("equation"), .equation = text};
        if (!(draft.replaces ? rewrite_line(state, line) : record_line(state, line))) return false;
    } else {
        std::vector<std::string> equations = state.program->equations;
        if (draft.replaces) {
            equations[state.equation - 1] = text;
        } else {
            equations.insert(equations.begin() + static_cast<std::ptrdiff_t>(state.equation), text);
        }
        const Address here = pointer(state.machine, *state.program);
        if (!replace_program(state, state.program->lines, std::move(equations), here)) return false;
        if (!draft.replaces) ++state.equation;
    }
    state.draft.reset();
    return true;
}

void delete_equation(State& state) {
    const bool is_stored = !state.draft || state.draft->replaces;
    state.draft.reset();
    const Address here = pointer(state.machine, *state.program);
    if (is_stored && in_program(state)) {
        delete_lines(state, here, here + 1);
    } else if (is_stored && state.equation > 0) {
        std::vector<std::string> equations = state.program->equations;
        equations.erase(equations.begin() + static_cast<std::ptrdiff_t>(--state.equation));
        replace_program(state, state.program->lines, std::move(equations), here);
    }
}

std::vector<Command> equation_commands(std::string_view equation) {
    std::vector<Command> commands;
    bool after_operand = false;
    for (const Token& token : tokenize(equation)) {
        if (token.kind == Token::Kind::number) {
            const std::vector<Command> keys = number_commands(token.text);
            commands.insert(commands.end(), keys.begin(), keys.end());
        } else if (token.kind == Token::Kind::variable) {
            commands.insert(commands.end(), {op("RCL"), Letter{token.variable}});
        } else if (token.kind <= Token::Kind::operation) {
            const bool is_sign = token.text == "-" && !after_operand && !commands.empty();
            commands.emplace_back(is_sign ? op("+/-") : token.op);
        } else {
            const auto* mark = std::ranges::find(punctuation, token.text, &Punctuation::text);
            commands.emplace_back(mark == punctuation.end() || token.text == "." ? Control::nothing
                                                                                 : mark->key);
        }
        after_operand = token.ends_operand();
    }
    return commands;
}

}  // namespace hp32
