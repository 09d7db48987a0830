#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/debugger/debugger.h"
#include "keypad/terminal/drawing/canvas.h"
#include "keypad/terminal/pace.h"

namespace hp32 {

/// Steps any program in either direction, showing what each line does.
class DebuggerScreen {
  public:
    DebuggerScreen(Calculator& calculator, Timeline& timeline, Breakpoints& breakpoints);

    /// False once it is closed.
    bool handle(const Event& event);
    std::optional<Time> tick();
    void draw(Canvas& canvas);

  private:
    /// What the next characters are for.
    enum class Asking : std::uint8_t { nothing, variable, label, value };

    void handle_answer(const Event& event);
    void handle_letter(Operand letter);
    void take_value();
    void handle_listing_key(const Event& event);
    void draw_title(Canvas& canvas, Rect row) const;
    void handle_command(const Event& event);
    void move_cursor(int by);
    void start(Goal goal);
    void arrive(Arrival arrival);
    void draw_calls(Canvas& canvas, Rect pane);
    [[nodiscard]] std::string status() const;

    Calculator* calculator_;
    Timeline* timeline_;
    Breakpoints* breakpoints_;
    Debugger debugger_;
    bool is_working_ = false;
    /// While playing: backwards or not, and when the next step is due.
    std::optional<bool> playing_backwards_;
    Time due_{};
    Pace pace_{2};
    Arrival arrival_ = Arrival::goal;
    Address cursor_ = program_top;
    Asking asking_ = Asking::nothing;
    std::string value_;
    /// Why the last value was not taken.
    std::string refusal_;
    Rect listing_;
    std::vector<Address> listing_rows_;
};

}  // namespace hp32
