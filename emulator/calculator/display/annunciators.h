#pragma once

#include <bitset>
#include <string_view>
#include "emulator/calculator/state.h"

namespace hp32 {

enum class Annunciator : std::uint8_t {
    down,
    up,
    left_shift,
    right_shift,
    program,
    equation,
    flag_0,
    flag_1,
    flag_2,
    flag_3,
    radians,
    grads,
    hexadecimal,
    octal,
    binary,
    more_left,
    more_right,
    letters,
    warning,
};
inline constexpr std::size_t annunciator_count = 19;

/// `PRGM`, `RAD`, `A..Z`.
std::string_view annunciator_name(Annunciator annunciator);

class Annunciators {
  public:
    [[nodiscard]] bool is_lit(Annunciator which) const {
        return lit_[static_cast<std::size_t>(which)];
    }
    /// Never puts one out.
    void light(Annunciator which, bool on = true) {
        if (on) lit_.set(static_cast<std::size_t>(which));
    }

    [[nodiscard]] const std::bitset<annunciator_count>& bits() const { return lit_; }

  private:
    std::bitset<annunciator_count> lit_;
};

/// Those that follow from the modes. The arrows that depend on the text are the display's own.
Annunciators annunciators_for(const State& state);

}  // namespace hp32
