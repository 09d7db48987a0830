#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "emulator/calculator/keyboard/menus.h"

namespace hp32 {

// What the keys, menus and letters are called in a key script. Any spelling will do.

/// A key or a menu that is no instruction.
struct KeyName {
    Command command;
    bool is_on_32s = false;
    bool is_on_32sii = false;

    [[nodiscard]] bool is_on(Family family) const {
        return family == Family::hp32s ? is_on_32s : is_on_32sii;
    }
};

/// Null if no model has such a key.
const KeyName* key_named(std::string_view word);

/// True if more characters could make `text` the spelling of an instruction.
bool starts_longer_spelling(std::string_view text);

/// `A` to `Z` in either case, `i` or `(i)`.
std::optional<Operand> letter_named(std::string_view word);
/// `[√x]`, or by the letter beside it, `[A]`. `[C]` and `[E]` are the keys with those legends.
std::optional<Key> bracketed_key(std::string_view word, Family family);
std::optional<Command> item_named(std::string_view word, const Menu& menu);
/// The word for a physical key: `[STO]`, `[LS]`.
std::string key_word(Key key, Family family);
/// Every name that can be typed, in its plain ASCII spelling, for completion and help.
std::vector<std::string> key_names(Family family);

}  // namespace hp32
