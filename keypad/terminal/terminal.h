#pragma once

#include <cstdio>

#include "keypad/terminal/drawing/canvas.h"
#include "keypad/terminal/input/decoder.h"

namespace hp32 {

/// By a clock that never goes back.
Time terminal_time();

/// The only user of ncurses. While it lives, the terminal is in full-screen mode.
class Terminal {
  public:
    /// Throws `Failure` if there is no terminal that can do it.
    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    [[nodiscard]] Canvas blank_canvas() const;
    void show(const Canvas& canvas) const;

    /// Sleeps until something is typed, `until` has come, or there is a signal. Gives all that has
    /// come together.
    std::vector<InputEvent> next_events(std::optional<Time> until);
    [[nodiscard]] bool has_more() const { return wait(Time{}); }
    /// The terminal has gone, or a signal has asked the program to end.
    [[nodiscard]] bool must_end() const;

  private:
    /// True if there is something to read.
    [[nodiscard]] bool wait(std::optional<Time> until) const;

    std::FILE* input_ = nullptr;
    Decoder decoder_;
    int colours_ = 0;
    bool unicode_ = false;
    bool hung_up_ = false;
};

}  // namespace hp32
