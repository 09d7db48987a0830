#include "emulator/views/debugger_view.h"

#include <fmt/format.h>

#include "emulator/debugger/narrator.h"
#include "emulator/text/wording.h"

namespace hp32 {
namespace {

std::string status_of(const Debugging& debugging, const Calculator& calculator) {
    const Player& player = debugging.player();
    if (debugging.arrival() == Arrival::prompt && !debugging.is_working()) {
        return debugging.refusal().empty() ? "Type a value"
                                           : as_sentence(debugging.refusal()) + " Type another";
    }
    if (player.is_playing()) {
        return fmt::format("Playing {} lines a second{}.", player.per_second(),
                           player.is_backwards() ? ", backwards" : "");
    }
    if (debugging.is_working()) return "Running.";
    switch (debugging.arrival()) {
        case Arrival::breakpoint: return "Stopped at a breakpoint.";
        case Arrival::change: return "A watched variable has changed.";
        case Arrival::stop: return "The program has reached a STOP.";
        case Arrival::error:
            return fmt::format("{}. Step back to see how it came about.",
                               message_of(calculator.error()));
        case Arrival::end_of_run: return "The run has ended. Step back, or start at a label.";
        case Arrival::start_of_history: return "This is the earliest step that is known.";
        default: return "";
    }
}

}  // namespace

DebuggerView debugger_view(const Controller& controller) {
    const Calculator& calculator = controller.calculator();
    const Timeline& timeline = controller.session().timeline();
    const Machine& machine = calculator.machine();
    const Program& program = calculator.program();
    const bool is_between_lines = calculator.state().activity == Activity::running;
    DebuggerView view{
        .step = machine.steps,
        .earliest_step = timeline.earliest(),
        .latest_step = controller.debugging() ? controller.debugging()->furthest() : machine.steps,
        .display = is_between_lines ? halt_text(calculator.state()) : calculator.display().text,
        .call_stack = call_stack(machine, program),
        .call_tree = call_tree(timeline, calculator)};
    const bool has_past = machine.steps > timeline.earliest();
    const Machine before = has_past ? timeline.leaving(machine.steps - 1).machine() : machine;
    if (has_past) {
        const Address line = next_line(before);
        view.narration = fmt::format(
            "{}: {}", program.is_line(line) ? program.line_name(line) : text_at(program, line),
            narrate(before, timeline.after(machine.steps).machine(), program));
    }
    view.registers = registers_view(calculator, controller.session().shown().breakpoints, &before);
    if (const std::optional<Debugging>& debugging = controller.debugging()) {
        view.status = status_of(*debugging, calculator);
        view.is_error = debugging->arrival() == Arrival::error;
        view.wants_value = debugging->arrival() == Arrival::prompt && !debugging->is_working();
        view.is_moving =
            !view.wants_value && (debugging->is_working() || debugging->player().is_playing());
    }
    return view;
}

}  // namespace hp32
