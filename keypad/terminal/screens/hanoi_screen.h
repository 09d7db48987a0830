#pragma once

#include <optional>

#include "emulator/hanoi/hanoi_player.h"
#include "keypad/commands/languages.h"
#include "keypad/terminal/pace.h"
#include "keypad/terminal/panes/tower_pane.h"

namespace hp32 {

/// The visualiser: a Hanoi listing running on a calculator of its own.
class HanoiScreen {
  public:
    /// `calculator` holds the listing, and has not run it.
    HanoiScreen(Calculator calculator, Puzzle puzzle, Steps step_limit);

    /// False once it is closed.
    bool handle(const Event& event);
    std::optional<Time> tick();
    void draw(Canvas& canvas);

    /// The run on the screen has ended without solving the puzzle.
    [[nodiscard]] bool has_failed() const {
        return player_.run().ended() && !player_.run().solved();
    }

  private:
    void restart(Puzzle puzzle);
    void swap_method();
    void start_step(Stride stride, bool backwards);
    void finish_step();
    bool handle_step_key(const Event& event);
    void handle_choice(const Event& event);
    [[nodiscard]] Clock::duration flight_time() const;
    void draw_title(Canvas& canvas, Rect row) const;
    void draw_panes(Canvas& canvas, Rect area);

    Calculator calculator_;
    /// The listing that `i` swaps in.
    std::optional<Calculator> other_calculator_;
    Steps step_limit_;
    HanoiPlayer player_;
    Languages languages_ = read_languages();
    std::size_t language_ = 0;
    /// On a small screen, the tree and the moves take turns with the code.
    bool shows_tree_ = false;

    Stride stride_ = Stride::move;
    Pace pace_{1};
    bool is_playing_ = false;
    bool is_working_ = false;
    Time due_{};
    /// The tower and its last move before the step under way.
    Tower tower_before_;
    Move move_before_;
    std::optional<Flight> flight_;
    Time flight_start_{};
};

}  // namespace hp32
