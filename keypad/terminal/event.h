#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "emulator/text/ascii.h"

namespace hp32 {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;

/// How long a run or a search works before the keyboard is looked at again.
inline constexpr std::chrono::milliseconds work_slice{4};

/// Something that the user did.
struct Event {
    enum class Kind : std::uint8_t {
        character,
        control,
        enter,
        backspace,
        escape,
        tab,
        up,
        down,
        left,
        right,
        page_up,
        page_down,
        home,
        end,
        function,
        click,
        paste,
        resize,
    };

    Kind kind = Kind::resize;
    /// One byte of what was typed, or the capital letter that was held with Ctrl.
    char character = 0;
    /// Where a click fell. For a function key, `x` is its number.
    int x = 0;
    int y = 0;
    std::string pasted{};
    /// It was already waiting when the event before it was read.
    bool is_typed_ahead = false;

    [[nodiscard]] bool is(char typed) const {
        return kind == Kind::character && character == typed;
    }
    [[nodiscard]] bool is_control(char letter) const {
        return kind == Kind::control && character == letter;
    }
};

/// The earlier of two times at which something is due.
inline std::optional<Time> sooner(std::optional<Time> first, std::optional<Time> second) {
    return !first || (second && *second < *first) ? second : first;
}

/// Removes the last character of UTF-8 text, if it has one.
inline void erase_last_character(std::string& text) {
    while (!text.empty() && ascii::is_continuation(text.back())) text.pop_back();
    if (!text.empty()) text.pop_back();
}

}  // namespace hp32
