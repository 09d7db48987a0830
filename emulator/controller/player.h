#pragma once

#include <algorithm>
#include <array>

#include "emulator/controller/actions.h"

namespace hp32 {

/// Play, pause, pace and direction, for the debugger and the visualiser alike.
class Player {
  public:
    explicit Player(int pace) : pace_{pace} {}

    void play(bool backwards) {
        is_playing_ = true;
        is_backwards_ = backwards;
        due_ = {};
    }
    void pause() { is_playing_ = false; }
    void change_pace(int levels) {
        pace_ = std::clamp(pace_ + levels, 0, static_cast<int>(rates.size()) - 1);
    }

    /// True if a step is due, which then counts as taken. At high rates several share a frame.
    bool take_step(Time now) {
        if (is_playing_ && now >= due_) {
            due_ = now + frame();
            steps_left_ = std::max(per_second() / frames_a_second, 1);
        }
        return is_playing_ && steps_left_ > 0 && steps_left_-- > 0;
    }

    [[nodiscard]] std::optional<Time> due(Time now) const {
        return is_playing_ ? std::optional{steps_left_ > 0 ? now : due_} : std::nullopt;
    }
    [[nodiscard]] bool is_playing() const { return is_playing_; }
    [[nodiscard]] bool is_backwards() const { return is_backwards_; }
    [[nodiscard]] int per_second() const { return rates[pace_]; }
    [[nodiscard]] bool shows_each_step() const { return per_second() <= frames_a_second; }
    [[nodiscard]] Time frame() const {
        return Time{1000} / std::min(per_second(), frames_a_second);
    }

  private:
    static constexpr int frames_a_second = 40;
    static constexpr std::array rates{1, 2, 4, 8, 16, 40, 200, 1000, 10'000};

    int pace_;
    bool is_playing_ = false;
    bool is_backwards_ = false;
    int steps_left_ = 0;
    Time due_{};
};

}  // namespace hp32
