#pragma once

#include "emulator/controller/player.h"
#include "emulator/hanoi/languages.h"

namespace hp32 {

/// The disc on top of peg `to`, still on its way there.
struct Flight {
    int from = 0;
    int to = 0;
    /// From 0 to 1: it lifts, travels and drops, a third of the time each.
    double progress = 0;
};

/// A Hanoi listing that is being watched, on a calculator of its own.
class Visualiser {
  public:
    /// `calculator` holds the listing, and has not run it.
    Visualiser(Calculator calculator, Puzzle puzzle, Steps step_limit);

    void act(const StepHanoi& step);
    void act(const SetPuzzle& choice);
    void act(const SetLanguage& choice) { language_ = choice.index % languages_.languages.size(); }
    void act(const SwapMethod& swap);
    void act(const Play& play);
    void act(const ChangePace& change) { player_.change_pace(change.levels); }
    std::optional<Time> tick(Time now);

    [[nodiscard]] const HanoiStepper& stepper() const { return stepper_; }
    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] Stride stride() const { return stride_; }
    [[nodiscard]] bool is_working() const { return is_working_; }
    [[nodiscard]] const std::optional<Flight>& flight() const { return flight_; }
    [[nodiscard]] const Languages& languages() const { return languages_; }
    [[nodiscard]] std::size_t language() const { return language_; }

  private:
    void restart(Puzzle puzzle);
    void start_step(Stride stride, bool backwards);
    void finish_step(Time now);
    [[nodiscard]] Time flight_time() const { return std::min(player_.frame() * 9 / 10, Time{600}); }

    Calculator calculator_;
    /// The one with the other method, once it has been asked for.
    std::optional<Calculator> other_calculator_;
    Steps step_limit_;
    HanoiStepper stepper_;
    Languages languages_;
    std::size_t language_ = 0;
    Stride stride_ = Stride::move;
    Player player_{1};
    bool is_working_ = false;
    /// The tower and its last move before the step under way.
    Tower tower_before_;
    Move move_before_;
    std::optional<Flight> flight_;
    Time flight_start_{};
};

}  // namespace hp32
