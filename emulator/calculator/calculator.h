#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "emulator/calculator/display/display.h"
#include "emulator/calculator/state.h"
#include "emulator/listing/listing.h"

namespace hp32 {

/// Keys go in and a display comes out. A copy is a complete snapshot.
class Calculator {
  public:
    /// Cleared memory.
    explicit Calculator(const Model& model = model_32sii);
    /// Cleared memory but for the listing, which `model` must be able to hold.
    Calculator(const Listing& listing, const Model& model);
    explicit Calculator(State state) : state_{std::move(state)} {}

    void press(Key key);
    /// As the keys for `command` would do. The model must have it.
    /// After a shift, a key's own function stands for that key.
    void perform(const Command& command);
    /// Types plain text into an equation, first opening the list or an equation line if need be.
    void type_equation(std::string_view text);
    /// The same for text in the calculator's own symbols, which is kept exactly as it is.
    void type_exact_equation(std::string_view text);

    /// Left for -1, right for 1. Moves the cursor of an equation that is being keyed, or else a
    /// text that is too long for the display.
    void scroll(int direction);

    /// True during a PSE too. While it is, only R/S and C have an effect.
    [[nodiscard]] bool running() const { return state_.activity != Activity::idle; }
    /// In a PSE: the host should wait a second before it advances.
    [[nodiscard]] bool paused() const { return state_.activity == Activity::paused; }
    /// Runs at most `budget` lines, stopping early at a halt or a PSE.
    void advance(Steps budget);

    /// Stops any run, finishes what is being keyed and closes menus. A prompt stays. Plain text
    /// with two meanings is dropped and not guessed at, so ask about it first.
    void settle();
    /// Settles, and leaves program entry or the equation list.
    void come_to_rest();
    /// Comes to rest, and keys XEQ and the label.
    void start_at(Label label);
    /// Makes the next digit start a new number.
    void end_number() { state_.number.reset(); }
    /// Makes sure that the program is running, as R/S does at rest. After a halt on the last line
    /// it lets the run end, where R/S would start again from the top.
    void resume();

    [[nodiscard]] Display display() const { return display_of(state_); }
    /// The error in the display, or `Status::ok`.
    [[nodiscard]] Status error() const {
        return state_.message ? state_.message->error : Status::ok;
    }

    /// Calls `take(shown)` for each VIEW, PSE, STOP and message since the last call.
    template <class Take>
    void drain_shown(Take&& take) {
        for (const Shown& shown : state_.shown) take(shown);
        state_.shown.clear();
    }

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] const Machine& machine() const { return state_.machine; }
    [[nodiscard]] const Program& program() const { return *state_.program; }
    [[nodiscard]] const Model& model() const { return state_.model(); }

  private:
    void open_equation();

    State state_;
};

}  // namespace hp32
