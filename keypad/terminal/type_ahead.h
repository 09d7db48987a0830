#pragma once

#include <deque>
#include "keypad/terminal/event.h"

namespace hp32 {

/// Keys that come in one burst with the key that starts a run, as when `XEQ A 5 R/S` is sent whole.
/// They were typed for the halt, so they wait for it as a script's words do. A key that comes
/// later meets the run as it would on the calculator, and so R/S still stops it.
class TypeAhead {
  public:
    /// Gives true if it keeps the event for the halt.
    bool hold(const Event& event, bool is_running);
    /// The oldest event that is held. There must be one.
    Event release();
    void drop() { held_.clear(); }

    [[nodiscard]] bool empty() const { return held_.empty(); }

  private:
    std::deque<Event> held_;
    bool burst_began_at_rest_ = false;
};

}  // namespace hp32
