#pragma once

#include <cstdint>
#include <string>

namespace hp32 {

/// Something that the user did at the terminal.
struct InputEvent {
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
        /// A paste whose end never came.
        broken_paste,
    };

    Kind kind = Kind::character;
    /// One whole character, the capital letter that was held with Ctrl, or what was pasted.
    std::string text{};
    /// Where a click fell. For a function key, `x` is its number.
    int x = 0;
    int y = 0;

    /// Zero unless one ASCII character was typed.
    [[nodiscard]] char letter() const {
        return kind == Kind::character && text.size() == 1 ? text[0] : '\0';
    }
    [[nodiscard]] bool is_control(char letter) const {
        return kind == Kind::control && text[0] == letter;
    }

    /// How far down it scrolls: a row for an arrow, and `page` rows for a page key.
    [[nodiscard]] int rows_scrolled(int page) const {
        if (kind == Kind::page_down) return page;
        if (kind == Kind::page_up) return -page;
        return kind == Kind::down ? 1 : kind == Kind::up ? -1 : 0;
    }

    friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

}  // namespace hp32
