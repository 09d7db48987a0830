#include "emulator/controller/session.h"

#include <fmt/format.h>

#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/controller/cures.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/matching.h"
#include "emulator/text/ascii.h"

namespace hp32 {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_undos = 200;
/// A run on the keys leaves a copy this often, for the debugger to replay from.
constexpr Steps lines_between_copies = 1 << 17;

void move_breakpoints(Breakpoints& breakpoints, const Program& before, const Program& after) {
    if (&before != &after) breakpoints.lines = moved_lines(breakpoints.lines, before, after);
}

/// What the tape needs to know of the moment before a word.
struct BeforeWord {
    explicit BeforeWord(const State& state)
        : was_keying{state.number && state.workspace == Workspace::stack},
          was_running{state.activity != Activity::idle},
          x{state.machine.stack.x},
          modes{state.machine.modes},
          prompt{state.machine.prompt.target},
          keyed_lines{state.keyed_lines} {}

    bool was_keying;
    bool was_running;
    Number x;
    Modes modes;
    Register prompt;
    Steps keyed_lines;
};

void put_on_tape(Tape& tape, const BeforeWord& before, const State& after, bool starts_number) {
    using enum TapeEntry::Kind;
    const bool has_executed = after.keyed_lines != before.keyed_lines;
    const bool has_resumed =
        !before.was_running && after.activity != Activity::idle && !has_executed;
    const Instruction& line = after.last_keyed;
    if (before.was_keying && has_executed && line.op == op("CLx")) return;
    if (has_resumed && before.prompt != no_register) {
        return tape.add(
            {.kind = answer, .value = before.x, .modes = before.modes, .variable = before.prompt});
    }
    if (before.was_keying && (!after.number || starts_number)) {
        tape.add({input, before.x, before.modes});
    }
    if (!has_executed) return;
    tape.add({.kind = instruction, .op = line.op, .operand = line.operand});
    if (after.machine.stack.x != before.x && after.activity == Activity::idle) {
        tape.add({result, after.machine.stack.x, after.machine.modes});
    }
}

}  // namespace

std::set<Address> moved_lines(const std::set<Address>& lines, const Program& before,
                              const Program& after) {
    std::set<Address> moved;
    Matches matches;
    for (const Address line : lines) {
        if (line == program_top) continue;
        const auto is_same = [&](Address at) {
            return after.is_line(at) && &after.line(at) == &before.line(line);
        };
        Address place = is_same(line) ? line : line + after.last_line() - before.last_line();
        if (!is_same(place)) {
            if (matches.empty()) {
                matches = matching_lines(before.lines.to_vector(), after.lines.to_vector());
            }
            Address known = line;
            while (known > 0 && !matches[known - 1]) --known;
            place = (known == 0 ? 0 : static_cast<Address>(*matches[known - 1]) + 1) +
                    (known == line ? 0 : 1);
        }
        if (after.last_line() > 0) moved.insert(std::min(place, after.last_line()));
    }
    return moved;
}

Session::Session(Calculator calculator, Steps run_limit)
    : kept_{std::move(calculator)}, run_limit_{run_limit} {
    timeline_.record(kept_.calculator);
}

void Session::set_time(Time now) {
    now_ = now;
    for (std::optional<Time>* deadline : {&lit_until_, &paused_until_, &overflow_until_}) {
        if (*deadline && **deadline <= now) deadline->reset();
    }
}

void Session::begin_change() {
    redo_before_change_ = std::exchange(redo_, {});
    undo_.push_back(kept_);
    if (undo_.size() > most_undos) undo_.pop_front();
}

void Session::abandon_change() {
    undo();
    redo_ = std::move(redo_before_change_);
}

void Session::restore(Snapshot snapshot) {
    const Calculator& old = kept_.calculator;
    const bool shares_past = &snapshot.calculator.program() == &old.program() &&
                             steps_of(snapshot.calculator) == steps_of(old);
    snapshot.breakpoints = kept_.breakpoints;
    move_breakpoints(snapshot.breakpoints, old.program(), snapshot.calculator.program());
    kept_ = std::move(snapshot);
    if (kept_.calculator.running()) kept_.calculator.settle();
    overflow_until_.reset();
    if (!shares_past) timeline_.clear();
    timeline_.record(kept_.calculator);
}

void Session::undo() {
    if (undo_.empty()) return complain("Nothing to undo.");
    redo_.push_back(kept_);
    restore(std::move(undo_.back()));
    undo_.pop_back();
}

void Session::redo() {
    if (redo_.empty()) return complain("Nothing to redo.");
    undo_.push_back(kept_);
    restore(std::move(redo_.back()));
    redo_.pop_back();
}

void Session::apply(Snapshot& snapshot, const Word& word) {
    if (word.kind == Word::Kind::space) {
        return snapshot.reader.key_in(snapshot.calculator, word);
    }
    const State& state = snapshot.calculator.state();
    const BeforeWord before{state};
    const bool starts_number = word.kind == Word::Kind::number && snapshot.reader.is_after_number();
    const std::shared_ptr<const Program> program = state.program;
    overflow_until_.reset();
    snapshot.reader.key_in(snapshot.calculator, word);
    put_on_tape(snapshot.tape, before, state, starts_number);
    if (program != state.program) {
        move_breakpoints(snapshot.breakpoints, *program, *state.program);
        snapshot.watch = {};
    }
    if (!word.caution.empty()) {
        complain(fmt::format("Note: {}.", word.caution));
        snapshot.tape.add({.text = notice.text});
    }
    collect(snapshot);
}

void Session::key_in(const Word& word) {
    const State& state = kept_.calculator.state();
    const std::shared_ptr<const Program> program = state.program;
    const Steps keyed_lines = state.keyed_lines;
    if (!kept_.calculator.running()) run_start_ = state.machine.steps;
    const Register prompt = kept_.calculator.running() ? no_register : state.machine.prompt.target;
    apply(kept_, word);
    if (word.kind == Word::Kind::space) return;
    is_on_first_line_ = state.keyed_lines != keyed_lines;
    if (kept_.calculator.running() && is_on_first_line_ && state.last_keyed.op == op("XEQ")) {
        inputs = Inputs{state.program->label_of(state.machine.pc), state.machine};
    } else {
        note_answer(prompt);
    }
    after_change(program);
}

void Session::note_answer(Register prompt) {
    const State& state = kept_.calculator.state();
    if (kept_.calculator.running() && inputs && prompt != no_register &&
        !state.program->is_listed_equation(state.machine.pc)) {
        inputs->answers.emplace_back(prompt, state.machine.stack.x);
    }
}

void Session::take_run(Calculator calculator, bool is_new) {
    const std::shared_ptr<const Program> program = kept_.calculator.state().program;
    const BeforeWord before{kept_.calculator.state()};
    kept_.calculator = std::move(calculator);
    const Machine& machine = kept_.calculator.machine();
    if (is_new) {
        put_on_tape(kept_.tape, before, kept_.calculator.state(), false);
    } else if (before.prompt != no_register) {
        kept_.tape.add({.kind = TapeEntry::Kind::answer,
                        .value = machine.stack.x,
                        .modes = machine.modes,
                        .variable = before.prompt});
    }
    move_breakpoints(kept_.breakpoints, *program, kept_.calculator.program());
    run_start_ = machine.steps;
    is_on_first_line_ = is_new;
    collect(kept_);
    after_change(program);
}

void Session::replace(Calculator calculator) {
    const std::shared_ptr<const Program> program = kept_.calculator.state().program;
    kept_.calculator = std::move(calculator);
    move_breakpoints(kept_.breakpoints, *program, kept_.calculator.program());
    kept_.watch = {};
    after_change(program);
}

void Session::after_change(const std::shared_ptr<const Program>& program_before) {
    if (program_before != kept_.calculator.state().program) timeline_.clear();
    timeline_.record(kept_.calculator);
}

bool Session::preview(std::string_view text) {
    Snapshot trial = kept_;
    while (!text.empty()) {
        const Word word = *trial.reader.read(text, TextEnd::closed, trial.calculator.state());
        if (word.refusal) return false;
        apply(trial, word);
        light(word);
        if (trial.calculator.running()) return false;
        text.remove_prefix(word.length);
    }
    preview_ = std::move(trial);
    return true;
}

/// A shifted function lights the key that it is printed above, not its shift or its menu item.
void Session::light(const Word& word) {
    const Family family = kept_.calculator.model().family;
    const std::vector<Keystroke> presses = word.commands.empty()
                                               ? std::vector<Keystroke>{}
                                               : keystrokes_for(word.commands.back(), family);
    if (presses.empty() && word.kind != Word::Kind::physical) return;
    const bool is_shifted =
        presses.size() > 1 && is_any_of(key_cap(presses[0].key, family).plain.command,
                                        {Control::left_shift, Control::right_shift});
    lit_ = presses.empty() ? word.key : presses[is_shifted ? 1 : 0].key;
    lit_until_ = now_ + 180ms;
}

void Session::collect(Snapshot& snapshot) {
    Calculator& calculator = snapshot.calculator;
    calculator.drain_shown([&](const Shown& shown) {
        snapshot.tape.add({.text = shown.text});
        if (const std::string told = notice_of(shown); !told.empty()) complain(told);
        if (shown.kind == Shown::Kind::warning) overflow_until_ = now_ + 1s;
        if (shown.kind == Shown::Kind::pause) paused_until_ = now_ + 1s;
        if (snapshot.watch.see(shown, calculator.state())) {
            complain(snapshot.watch.tower()->complaint());
        }
    });
    snapshot.watch.follow(calculator.state());
    if (!calculator.paused()) paused_until_.reset();
    if (calculator.error() == Status::ok) return;
    if (std::optional<Notice> explanation = explain_error(calculator)) {
        notice = std::move(*explanation);
    }
}

bool Session::run_to_breakpoint(Steps budget, Steps limit) {
    Calculator& calculator = kept_.calculator;
    const Breakpoints& breakpoints = kept_.breakpoints;
    if (breakpoints.empty()) return advance_within(calculator, budget, limit);
    Variables before = calculator.machine().variables;
    for (; budget > 0; --budget) {
        if (!std::exchange(is_on_first_line_, false) && !advance_within(calculator, 1, limit)) {
            return false;
        }
        if (calculator.state().activity != Activity::running) break;
        if (const std::optional<Arrival> arrival =
                breakpoints.stop_at(before, calculator.machine())) {
            calculator.perform(Control::run_stop);
            notice = {fmt::format(
                "{} at {}. R/S goes on.",
                arrival == Arrival::change ? "A watched variable has changed" : "Breakpoint",
                calculator.program().line_name(calculator.machine().pc))};
            break;
        }
    }
    return true;
}

bool Session::run(Steps budget) {
    Calculator& calculator = kept_.calculator;
    if (!calculator.running() || paused_until_) return true;
    const bool is_within =
        run_to_breakpoint(budget, run_start_ + std::min(run_limit_, no_step_limit - run_start_));
    if (calculator.state().activity != Activity::running) collect(kept_);
    if (!is_within) {
        complain(fmt::format("Stopped at the limit of {} lines. R/S goes on.", run_limit_));
    }
    calculator.running() ? timeline_.pass(calculator, lines_between_copies)
                         : timeline_.record(calculator);
    return is_within;
}

std::optional<Time> Session::due() const {
    if (kept_.calculator.running() && !paused_until_) return now_;
    return sooner(sooner(lit_until_, overflow_until_), paused_until_);
}

}  // namespace hp32
