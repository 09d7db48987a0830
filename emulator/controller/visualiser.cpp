#include "emulator/controller/visualiser.h"

#include "emulator/controller/shipped_programs.h"

namespace hp32 {

Visualiser::Visualiser(Calculator calculator, Puzzle puzzle, Steps step_limit)
    : calculator_{std::move(calculator)},
      step_limit_{step_limit},
      stepper_{HanoiRun{calculator_, puzzle, step_limit}},
      languages_{read_languages(*shipped_file("hanoi-languages.json"))},
      tower_before_{puzzle} {}

void Visualiser::restart(Puzzle puzzle) {
    stepper_ = HanoiStepper{HanoiRun{calculator_, puzzle, step_limit_}};
    player_.pause();
    is_working_ = false;
    flight_.reset();
}

void Visualiser::act(const SetPuzzle& choice) {
    const auto peg = [](int number) { return (std::max(number, 1) - 1) % peg_count + 1; };
    Puzzle puzzle{std::clamp(choice.puzzle.discs, 1, most_discs), peg(choice.puzzle.from),
                  peg(choice.puzzle.to)};
    int& changed = puzzle.from != stepper_.run().tower().puzzle().from ? puzzle.from : puzzle.to;
    if (puzzle.from == puzzle.to) changed = peg(changed + 1);
    restart(puzzle);
}

void Visualiser::act(const SwapMethod& /*swap*/) {
    if (!other_calculator_) {
        const Loaded loaded =
            load_shipped(stepper_.run().is_recursive() ? "hanoi-iterative" : "hanoi");
        other_calculator_.emplace(*loaded.listing, loaded.model);
    }
    std::swap(calculator_, *other_calculator_);
    restart(stepper_.run().tower().puzzle());
}

void Visualiser::act(const StepHanoi& step) {
    if (step.stride != Stride::whole) stride_ = step.stride.value_or(stride_);
    player_.pause();
    start_step(step.stride.value_or(stride_), step.backwards);
}

void Visualiser::act(const Play& play) {
    const bool was_moving = std::exchange(is_working_, false) || player_.is_playing();
    if (stepper_.run().ended() && !play.backwards) restart(stepper_.run().tower().puzzle());
    was_moving ? player_.pause() : player_.play(play.backwards);
}

void Visualiser::start_step(Stride stride, bool backwards) {
    tower_before_ = stepper_.run().tower();
    move_before_ = stepper_.run().last_move();
    stepper_.aim(stride, backwards);
    is_working_ = true;
}

void Visualiser::finish_step(Time now) {
    const HanoiRun& run = stepper_.run();
    is_working_ = false;
    if (run.ended() || stepper_.at_start()) player_.pause();
    const std::uint64_t moves = run.tower().moves();
    if (moves == tower_before_.moves()) return;
    flight_.reset();
    if (moves == tower_before_.moves() + 1) {
        flight_ = Flight{run.last_move().from, run.last_move().to};
    }
    if (moves + 1 == tower_before_.moves() && run.tower().lifted_from() == 0) {
        flight_ = Flight{move_before_.to, move_before_.from};
    }
    // A disc that S= has already lifted goes on from there.
    flight_start_ = now - (tower_before_.lifted_from() != 0 ? flight_time() / 3 : Time{});
}

std::optional<Time> Visualiser::tick(Time now) {
    if (!is_working_ && player_.take_step(now)) start_step(stride_, player_.is_backwards());
    if (is_working_ && stepper_.work()) finish_step(now);
    if (flight_) {
        flight_->progress = std::chrono::duration<double>{now - flight_start_} / flight_time();
    }
    if (flight_ && (flight_->progress >= 1 || !player_.shows_each_step())) flight_.reset();
    constexpr Time flight_frame{16};
    return is_working_ ? now
                       : sooner(flight_ ? std::optional{now + flight_frame} : std::nullopt,
                                player_.due(now));
}

}  // namespace hp32
