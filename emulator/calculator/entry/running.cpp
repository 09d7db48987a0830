#include "emulator/calculator/entry/running.h"

#include <fmt/format.h>

#include "emulator/calculator/display/display.h"
#include "emulator/calculator/entry/workspaces.h"
#include "emulator/instructions/interpreter.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/search_cautions.h"
#include "emulator/instructions/solving.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

void announce_overflow(State& state) {
    if (!std::exchange(state.machine.overflow_pending, false)) return;
    state.shown.push_back(
        {.kind = Shown::Kind::warning, .text = std::string{message_of(Status::overflow)}});
}

void announce_cautions(State& state) {
    for (std::string& sentence : sentences_of(std::exchange(state.machine.cautions, {}))) {
        state.shown.push_back({.kind = Shown::Kind::notice, .text = std::move(sentence)});
    }
}

void put_on_tape(State& state, Shown::Kind kind, bool from_run) {
    const Machine& machine = state.machine;
    const Register variable = machine.view.variable;
    state.shown.push_back({kind, halt_text(state), variable,
                           variable == no_register ? machine.stack.x : machine.variables[variable],
                           from_run});
}

std::string equation_fault(const Program& program, Address address) {
    const std::string_view text = program.equation_at(address);
    const std::size_t fault =
        code_of(program).formulas[code_of(program).instructions[address].target].fault.value_or(0);
    if (fault >= text.size()) return fmt::format("something is missing at the end of {}", text);
    return fmt::format("it goes wrong at the mark: {}▶{}", text.substr(0, fault),
                       text.substr(fault));
}

/// Says which label a NONEXISTENT is about, if the instruction names it.
void name_missing_label(State& state, const Instruction& line) {
    if (!state.message || state.message->error != Status::nonexistent) return;
    if (spec(line.op).operand == OperandKind::label && line.operand <= letter_count) {
        state.message->detail =
            fmt::format("there is no LBL {}", label_name(as_label(line.operand)));
    }
}

void show_failure(State& state, Status error) {
    show_error(state, error);
    Machine& machine = state.machine;
    if (error == Status::invalid_equation) {
        state.message->detail = equation_fault(*state.program, machine.pc);
    }
    // A listed equation has no line to stop on, so the list opens at it.
    const Address failed = error == Status::no_root ? machine.finding.function : machine.pc;
    if (state.prompting() || !state.program->is_listed_equation(failed)) return;
    abandon_prompt(state);
    state.workspace = Workspace::equations;
}

void halt(State& state, Status status) {
    const bool from_run = state.activity != Activity::idle;
    state.halt = status;
    state.activity = status == Status::paused ? Activity::paused : Activity::idle;
    if (status == Status::overflow) state.machine.overflow_pending = false;
    announce_overflow(state);
    if (!message_of(status).empty()) show_failure(state, status);
    if (status == Status::viewing || status == Status::answered) {
        put_on_tape(state, Shown::Kind::view, from_run);
    }
    if (status == Status::paused) put_on_tape(state, Shown::Kind::pause, from_run);
    if (status == Status::stopped) put_on_tape(state, Shown::Kind::stop, from_run);
    announce_cautions(state);
}

}  // namespace

void execute_line(State& state, const Instruction& line) {
    // Outside a program these only enable stack lift.
    if (line.op == op("LBL") || line.op == op("INPUT")) {
        state.machine.stack.lift_enabled = true;
        return;
    }
    ++state.keyed_lines;
    state.last_keyed = line;
    const Status status = execute_keyed(state.machine, *state.program, line);
    if (status == Status::started) return start_run(state);
    if (spec(line.op).flow == Flow::test) {
        return show_message(state, status == Status::skip ? "NO" : "YES");
    }
    halt(state, status == Status::skip ? Status::ok : status);
    name_missing_label(state, line);
}

void start_run(State& state) {
    state.machine.view = {};
    release_search(state.machine, *state.program);
    state.halt = Status::ok;
    state.activity = Activity::running;
}

void advance_run(State& state, Steps budget) {
    if (state.activity == Activity::idle) return;
    if (state.activity == Activity::paused) start_run(state);
    const Status status = run(state.machine, *state.program, budget);
    if (status == Status::ok) return;
    const bool is_on_line = state.program->is_line(state.machine.pc);
    halt(state, status);
    name_missing_label(state, code_of(*state.program).instructions[state.machine.pc]);
    if (state.message) state.message->from_run = is_on_line && status != Status::no_root;
}

void interrupt_run(State& state) {
    Machine& machine = state.machine;
    machine.view = {};
    hold_search(machine, *state.program);
    halt(state, Status::ok);
}

void single_step(State& state) {
    const bool answers_input = state.prompting() && state.program->is_line(state.machine.pc) &&
                               state.program->line(state.machine.pc).op == op("INPUT");
    start_run(state);
    advance_run(state, answers_input ? 2 : 1);
    const bool pause_follows =
        state.activity == Activity::running && state.machine.view.kind != View::Kind::none;
    if (pause_follows) advance_run(state, 1);
    state.activity = Activity::idle;
    announce_overflow(state);
    announce_cautions(state);
}

void abandon_prompt(State& state) {
    Machine& machine = state.machine;
    machine.prompt = {};
    if (!state.program->is_listed_equation(machine.pc)) return;
    if (machine.search.active()) end_run(machine, *state.program);
    machine.pc = pointer(machine, *state.program);
}

}  // namespace hp32
