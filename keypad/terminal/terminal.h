#pragma once

#include <cstdio>
#include <deque>
#include <optional>

#include "keypad/terminal/drawing/canvas.h"
#include "keypad/terminal/event.h"

namespace hp32 {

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

    /// Sleeps until there is an event, `until` has come, or the program has to end.
    std::optional<Event> next_event(std::optional<Time> until);
    /// More had already been typed when the last event was read.
    [[nodiscard]] bool has_more() const { return has_more_; }
    /// The terminal has gone, or a signal has asked the program to end.
    [[nodiscard]] bool must_end() const;

  private:
    std::optional<Event> read_event(std::optional<Time> until);
    void wait(std::optional<Time> until);
    std::string read_paste();

    std::FILE* input_ = nullptr;
    std::deque<Event> clicks_;
    int colours_ = 0;
    bool unicode_ = false;
    bool hung_up_ = false;
    bool has_more_ = false;
};

}  // namespace hp32
