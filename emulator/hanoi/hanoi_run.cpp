#include "emulator/hanoi/hanoi_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/debugger/timeline.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/table.h"
#include "emulator/text/wording.h"

namespace hp32 {

namespace {

bool calls_routine(const Instruction& line) {
    return line.op == op("XEQ") && as_label(line.operand) == hanoi_routine;
}

bool has_recursion(const Program& program) {
    const Address start = program.labels[hanoi_routine];
    return start != program_top &&
           std::any_of(&code_of(program).instructions[start],
                       &code_of(program).instructions[program.end_of(hanoi_routine)],
                       calls_routine);
}

std::string discs_text(Number count) {
    return fmt::format("{} disc{}", to_text(count), count == one ? "" : "s");
}

std::string superscript(int number) {
    constexpr std::array<std::string_view, 10> digits{"⁰", "¹", "²", "³", "⁴",
                                                      "⁵", "⁶", "⁷", "⁸", "⁹"};
    return fmt::format("{}{}", number < 10 ? "" : digits[number / 10], digits[number % 10]);
}

}  // namespace

std::string HanoiCall::text() const {
    return fmt::format("M({}, {}, {})", to_text(n), to_text(from), to_text(to));
}

HanoiRun::HanoiRun(Calculator calculator, Puzzle puzzle, Steps step_limit)
    : calculator_{std::move(calculator)},
      tower_{puzzle},
      step_limit_{step_limit},
      is_recursive_{has_recursion(calculator_.program())} {
    calculator_.start_at(label_named('H'));
    if (calculator_.error() != Status::ok) end(Ending::error);
}

void HanoiRun::note(Event event) { event_ = last_event_ = event; }

void HanoiRun::end(Ending ending) {
    ending_ = ending;
    note(Event::end);
}

void HanoiRun::answer_prompt() {
    const Puzzle& puzzle = tower_.puzzle();
    const Register asked = calculator_.machine().prompt.target;
    if (asked > variable_named('C')) return end(Ending::strange_prompt);
    const int value = asked == variable_named('A')   ? puzzle.discs
                      : asked == variable_named('B') ? puzzle.from
                                                     : puzzle.to;
    for (const Command& key : number_commands(std::to_string(value))) calculator_.perform(key);
}

void HanoiRun::follow_calls(const Instruction& line) {
    const Machine& machine = calculator_.machine();
    HanoiCall* innermost = frame_count_ == 0 ? nullptr : &frames_[frame_count_ - 1];
    if (innermost != nullptr && machine.returns.depth < innermost->depth) {
        --frame_count_;
        note(Event::leave);
    } else if (calls_routine(line) &&
               frame_count_ < static_cast<std::size_t>(machine.returns.depth)) {
        if (innermost != nullptr) ++innermost->children;
        // The level is counted, not read from U, which a seventh frame overwrites.
        const int level = static_cast<int>(frame_count_) + 1;
        const auto argument = [&](int offset) {
            return machine.variables[static_cast<Register>(
                std::min<int>(frame_start(level) + offset, last_register))];
        };
        frames_[frame_count_++] = {argument(0), argument(1), argument(2),
                                   static_cast<std::uint8_t>(level),
                                   static_cast<std::uint8_t>(machine.returns.depth)};
        ++calls_;
        note(Event::call);
    } else if (innermost != nullptr && line.op == op("GTO") &&
               innermost->depth == machine.returns.depth && innermost->n == one) {
        note(Event::base_case);
    }
}

void HanoiRun::advance(Steps budget) {
    if (ended()) return;
    event_ = Event::none;
    const Machine& machine = calculator_.machine();
    for (const Steps start = machine.steps;
         event_ == Event::none && machine.steps - start < budget;) {
        const Steps before = machine.steps;
        if (before >= step_limit_) return end(Ending::step_limit);
        const Instruction& line = code_of(calculator_.program()).instructions[next_line(machine)];
        calculator_.resume();
        calculator_.advance(
            is_recursive_ ? 1 : std::min(budget - (before - start), step_limit_ - before));
        if (is_recursive_ && machine.steps != before) follow_calls(line);
        if (calculator_.running() && !calculator_.paused()) continue;

        calculator_.drain_shown([&](const Shown& shown) {
            const std::optional<Move> move = tower_.watch(shown);
            move_ = move.value_or(move_);
            if (move) note(Event::move);
        });
        if (tower_.is_broken()) return end(Ending::illegal_move);
        if (calculator_.error() != Status::ok) return end(Ending::error);
        if (calculator_.state().halt == Status::finished) return end(Ending::finished);
        if (calculator_.state().prompting()) answer_prompt();
    }
}

std::string HanoiRun::call_sentence() const {
    const HanoiCall& call = frames_[frame_count_ - 1];
    const std::string task =
        fmt::format("from peg {} to peg {}", to_text(call.from), to_text(call.to));
    const int place = frame_count_ > 1 ? frames_[frame_count_ - 2].children : 0;
    const std::string discs = discs_text(call.n);
    if (place == 1) {
        return fmt::format("Call {}: move {} out of the way, {}.", call.text(), discs, task);
    }
    if (place == 2) {
        return fmt::format("Call {}: move the disc that is now free, {}.", call.text(), task);
    }
    if (place == 3) {
        return fmt::format("Call {}: move {} back on top of it, {}.", call.text(), discs, task);
    }
    return fmt::format("Call {}: move {} {}.", call.text(), discs, task);
}

std::string HanoiRun::ending_sentence() const {
    const Puzzle& puzzle = tower_.puzzle();
    const Machine& machine = calculator_.machine();
    const std::string line = calculator_.program().line_name(machine.pc);
    const int levels = calculator_.model().return_levels;
    if (solved()) {
        return fmt::format("Solved: {} in {}{}. The fewest possible is 2{} − 1 = {}.",
                           counted(puzzle.discs, "disc"), counted(tower_.moves(), "move"),
                           calls_ == 0 ? "" : ", from " + counted(calls_, "call"),
                           superscript(puzzle.discs), puzzle.fewest_moves());
    }
    if (ending_ == Ending::illegal_move) return tower_.complaint();
    if (ending_ == Ending::step_limit) {
        return fmt::format("The listing has not ended after the limit of {} lines.", step_limit_);
    }
    if (ending_ == Ending::strange_prompt) {
        return fmt::format("{} asks for {}, but only A, B and C have answers.", line,
                           register_name(machine.prompt.target));
    }
    if (ending_ == Ending::finished) {
        return fmt::format(
            "The tower is unfinished: the listing ends after {} with {} of {} on peg {}.",
            counted(tower_.moves(), "move"), tower_.discs_on(puzzle.to).size(),
            counted(puzzle.discs, "disc"), puzzle.to);
    }
    const std::string error = fmt::format("{} at {}", message_of(calculator_.error()), line);
    if (calculator_.error() != Status::call_overflow) return error + ".";
    return fmt::format(
        "{}: the calculator has {} return slots, {} of M fill them, and this {} call has none.",
        error, levels, counted(frame_count_, "pending call"), levels == 7 ? "eighth" : "further");
}

std::string HanoiRun::sentence() const {
    const Puzzle& puzzle = tower_.puzzle();
    switch (last_event_) {
        case Event::call: return call_sentence();
        case Event::base_case:
            return fmt::format("Base case: {} has one disc, so it just moves it.",
                               frames_[frame_count_ - 1].text());
        case Event::move:
            return fmt::format("Move {}: disc {} from peg {} to peg {}.", move_.number, move_.disc,
                               move_.from, move_.to);
        case Event::leave:
            return fmt::format(
                "Return: {} is done, back to {}.", frames_[frame_count_].text(),
                frame_count_ == 0 ? "the main routine" : frames_[frame_count_ - 1].text());
        case Event::end: return ending_sentence();
        default:
            return fmt::format("Start: XEQ H, for {} from peg {} to peg {}.",
                               counted(puzzle.discs, "disc"), puzzle.from, puzzle.to);
    }
}

bool replay(HanoiRun& run, Steps steps) {
    while (steps_of(run) < steps && !run.ended()) run.advance(steps - steps_of(run));
    return steps_of(run) >= steps;
}

}  // namespace hp32
