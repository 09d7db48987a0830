#include "emulator/hanoi/tower_watch.h"

namespace hp32 {

namespace {

/// Z counts the moves, and only the first finds the puzzle still standing in A, B and C.
bool is_first_move(const Shown& shown, const State& state) {
    return shown.variable == variable_named('S') &&
           state.machine.variables[variable_named('Z')].is_zero() && plays_hanoi(*state.program);
}

}  // namespace

bool TowerWatch::see(const Shown& shown, const State& state) {
    if (!shown.from_run) return false;
    if (is_first_move(shown, state)) {
        *this = {};
        if (const std::optional<Puzzle> puzzle = puzzle_in(state.machine.variables)) {
            tower_.emplace(*puzzle);
        }
    }
    if (!tower_ || tower_->is_broken() || is_run_over_) return false;
    tower_->watch(shown);
    return tower_->is_broken();
}

void TowerWatch::follow(const State& state) {
    if (state.prompting()) tower_.reset();
    if (state.halt == Status::finished) is_run_over_ = true;
}

}  // namespace hp32
