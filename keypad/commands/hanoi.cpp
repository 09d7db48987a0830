#include "keypad/commands/hanoi.h"

#include <fmt/compile.h>

#include "emulator/number/arithmetic.h"
#include "keypad/commands/workbench.h"
#include "keypad/host/failure.h"

namespace hp32 {

namespace {

/// Plays the run until `is_over`, and calls `on_event` after each event.
template <class IsOver, class OnEvent>
void play_events(HanoiRun& run, IsOver is_over, OnEvent on_event) {
    while (!run.ended() && !is_over()) {
        run.advance(no_step_limit);
        on_event();
    }
}

void print_words(HanoiRun& run, Output& output) {
    output.write_row(run.sentence());
    play_events(
        run, [] { return false; },
        [&] {
            // A call and its return stand one level further out than what happens between them.
            const std::size_t level =
                run.ended() ? 0
                            : run.frames().size() - (run.event() == HanoiRun::Event::call ? 1 : 0);
            output.write(std::string(2 * level, ' '));
            output.write_row(run.sentence());
        });
}

/// The run is played once for its moves and again for its calls, so that neither is kept in memory.
void print_json(HanoiRun& run, Output& output) {
    HanoiRun again = run;
    output.write(R"({"moves":[)");
    play_events(
        run, [] { return false; },
        [&] {
            if (run.event() != HanoiRun::Event::move) return;
            const Move& move = run.last_move();
            output.write(fmt::format(
                FMT_COMPILE(R"({}{{"number":{},"disc":{},"from":{},"to":{}}})"),
                move.number > 1 ? "," : "", move.number, move.disc, move.from, move.to));
        });
    output.write(R"(],"calls":[)");
    play_events(
        again, [&] { return again.calls() == run.calls(); },
        [&] {
            if (again.event() != HanoiRun::Event::call) return;
            const HanoiCall& call = again.frames().back();
            output.write(fmt::format(R"({}{{"n":{},"from":{},"to":{},"depth":{}}})",
                                     again.calls() > 1 ? "," : "", truncated(call.n),
                                     truncated(call.from), truncated(call.to), call.level));
        });
    output.write_row(fmt::format(R"(],"solved":{}}})", run.solved()));
}

}  // namespace

Calculator hanoi_calculator(const HanoiRequest& request, const Options& options) {
    if (request.puzzle.from == request.puzzle.to) {
        throw Failure{"hp32: --from and --to have to be different pegs"};
    }
    if (options.state) {
        throw Failure{"hp32: hanoi plays on a calculator of its own, and takes no --state"};
    }
    return open_workbench(options, request.listing).calculator;
}

ExitStatus print_hanoi(const HanoiRequest& request, const Options& options, Output& output) {
    HanoiRun run{hanoi_calculator(request, options), request.puzzle, options.step_limit()};
    options.json ? print_json(run, output) : print_words(run, output);
    output.flush();
    if (run.solved()) return ExitStatus::done;
    tell(located(request.listing, {.message = run.sentence()}));
    return ExitStatus::fault;
}

}  // namespace hp32
