#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "emulator/controller/actions.h"
#include "keypad/terminal/input/event.h"

namespace hp32 {

/// Turns a terminal's bytes into events. ncurses would hand over a sequence that it does not know
/// as Esc and some characters, which would press C; here such a sequence does nothing.
class Decoder {
  public:
    /// An Esc that nothing follows within `escape_delay` is the Esc key.
    explicit Decoder(Time escape_delay) : escape_delay_{escape_delay} {}

    /// The events that are complete once `bytes` have come, which may be none.
    std::vector<InputEvent> decode(std::string_view bytes, Time now);
    /// When to call again even if nothing more has come.
    [[nodiscard]] std::optional<Time> due() const;

  private:
    std::size_t take_paste(std::string_view bytes, std::vector<InputEvent>& events);

    Time escape_delay_;
    /// The start of a sequence or a character, and when its last byte came.
    std::string unfinished_;
    Time last_byte_{};
    std::optional<std::string> paste_;
};

}  // namespace hp32
