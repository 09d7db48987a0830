#pragma once

#include <optional>
#include "emulator/hanoi/tower.h"

namespace hp32 {

/// Follows a run of Hanoi that is made on the keys, where nobody announces the puzzle.
class TowerWatch {
  public:
    /// Takes each thing shown, in `state`. Gives true if it is the run's first illegal move.
    bool see(const Shown& shown, const State& state);
    /// Takes the state after each key and each halt.
    void follow(const State& state);

    /// Nothing until the first move. It stays after the run, until the next prompt.
    [[nodiscard]] const std::optional<Tower>& tower() const { return tower_; }

  private:
    std::optional<Tower> tower_;
    bool is_run_over_ = false;
};

}  // namespace hp32
