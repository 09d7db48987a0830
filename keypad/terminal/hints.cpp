#include "keypad/terminal/hints.h"

#include <fmt/format.h>

#include "emulator/calculator/entry/operand_entry.h"
#include "emulator/debugger/plot.h"
#include "emulator/hanoi/tower.h"
#include "emulator/instructions/lookup.h"

namespace hp32 {

namespace {

std::string overlay_hints(const State& state) {
    if (const auto* entry = std::get_if<OperandEntry>(&state.overlay)) {
        if (!expects_letter(*entry)) return "Type the digits";
        return spec(entry->op).operand == OperandKind::variable ? "Type a letter, {i} or {(i)}"
                                                                : "Type the label's letter";
    }
    if (std::holds_alternative<PrefixEntry>(state.overlay)) return "Type or click the function";
    if (std::holds_alternative<VariableCatalogue>(state.overlay)) {
        return "{↓ ↑} browse  {Enter} recalls  {CLEAR} zeroes";
    }
    if (std::holds_alternative<ProgramCatalogue>(state.overlay)) {
        return "{↓ ↑} browse  {SHOW} checksum  {XEQ} runs  {CLEAR} deletes";
    }
    return "Type or click an item, or press {F1}-{F6}";
}

std::string resting_hints(const Calculator& calculator) {
    const Program& program = calculator.program();
    if (shows_finding(calculator.state())) return "{Ctrl-G} shows the graph in full";
    const View::Kind view = calculator.machine().view.kind;
    const bool is_under_way = calculator.state().line_shown() != program_top;
    if (view == View::Kind::variable) {
        return is_under_way ? "{\\} (R/S) goes on  {Enter} takes the value  {Ctrl-D} debug"
                            : "{Enter} takes the value  {SHOW} all its digits  {Esc} shows X";
    }
    if (view == View::Kind::message) return "{\\} (R/S) goes on  {← →} scroll  {Ctrl-D} debug";
    if (is_under_way) return "{\\} (R/S) runs from here  {↓} one step  {Ctrl-D} debug";
    if (plays_hanoi(program)) return "Type {XEQ H} to start Hanoi, or {Ctrl-T} to watch it";
    const Label first = program.label_of(1);
    if (first == no_label) return "Type {2 Enter 3 +}, or click  {Ctrl-O} opens a program";
    return fmt::format("Type {{XEQ {}}} to run it  {{PRGM}} edits  {{Ctrl-D}} debug",
                       label_name(first));
}

std::string situation_hints(const Calculator& calculator) {
    const State& state = calculator.state();
    if (calculator.running()) return "{\\} (R/S) or {Esc} (C) stops the program";
    if (state.message && state.message->from_run) {
        return "{Esc} clears it  {Ctrl-D} steps back to the cause";
    }
    if (state.message) return "{Esc} clears the message  {Ctrl-Z} undo";
    if (state.has_overlay()) return overlay_hints(state) + "  {Esc}";
    if (state.draft) return "Type the equation  {Enter} ends it  {Esc} drops it";
    if (state.workspace == Workspace::program) {
        return "Keys are recorded  {↓ ↑} move  {Bksp} deletes  {Esc} leaves";
    }
    if (state.workspace == Workspace::equations) {
        return state.equation == 0 ? "Type an equation and {Enter}  {↓ ↑} browse  {Esc} leaves"
                                   : "{Enter} evaluates  {SOLVE X}  {INTEG X}  {Bksp} edits  {Esc}";
    }
    if (state.prompting()) {
        return fmt::format("Type a value for {}, then {{R/S}} or {{\\}}",
                           register_name(state.machine.prompt.target));
    }
    return resting_hints(calculator);
}

}  // namespace

std::string keypad_hints(const Calculator& calculator) {
    return situation_hints(calculator) + "  {?} help  {Ctrl-Q} quit";
}

}  // namespace hp32
