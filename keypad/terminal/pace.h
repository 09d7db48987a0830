#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>

#include "keypad/terminal/event.h"

namespace hp32 {

/// How fast something plays, in steps a second.
class Pace {
  public:
    explicit Pace(std::size_t level) : level_{level} {}

    /// Takes + and -, and gives false for any other key.
    bool adjust(const Event& event) {
        const bool faster = event.is('+') || event.is('=');
        if (faster) level_ = std::min(level_ + 1, rates.size() - 1);
        if (event.is('-') && level_ > 0) --level_;
        return faster || event.is('-');
    }

    [[nodiscard]] int per_second() const { return rates[level_]; }
    /// At high rates several steps share one frame.
    [[nodiscard]] int steps_a_frame() const { return std::max(per_second() / frames_a_second, 1); }
    [[nodiscard]] Clock::duration frame() const {
        return Clock::duration{std::chrono::seconds{1}} / std::min(per_second(), frames_a_second);
    }

  private:
    static constexpr int frames_a_second = 40;
    static constexpr std::array rates{1, 2, 4, 8, 16, 40, 200, 1000, 10'000};

    std::size_t level_;
};

}  // namespace hp32
