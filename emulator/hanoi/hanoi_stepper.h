#pragma once

#include <vector>

#include "emulator/debugger/history.h"
#include "emulator/hanoi/hanoi_run.h"

namespace hp32 {

/// How far one step of the visualiser goes.
enum class Stride : std::uint8_t { move, call, line, whole };

/// The latest moves and calls, oldest first.
struct HanoiLog {
    std::vector<Move> moves;
    std::vector<HanoiCall> calls;
};

/// Steps a Hanoi run in either direction, a slice at a time.
class HanoiStepper {
  public:
    explicit HanoiStepper(HanoiRun start) : run_{std::move(start)} { history_.record(run_); }

    void aim(Stride stride, bool backwards);
    /// Does a few thousand lines of work. Gives true once it has arrived, or can go no further.
    bool work();

    [[nodiscard]] const HanoiRun& run() const { return run_; }
    [[nodiscard]] bool at_start() const {
        return steps_of(run_) <= history_.earliest() && !run_.ended();
    }
    /// Replays enough to hold all of a six-disc run.
    [[nodiscard]] HanoiLog log() const;

  private:
    [[nodiscard]] bool is_stop(const HanoiRun& run) const;

    HanoiRun run_;
    History<HanoiRun> history_;
    Stride stride_ = Stride::move;
    bool backwards_ = false;
    Steps searched_ = 0;
};

}  // namespace hp32
