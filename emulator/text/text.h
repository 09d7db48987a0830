#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/text/ascii.h"

namespace hp32 {

/// Valid UTF-8 with no control characters: each of those, and each bad byte, becomes U+FFFD.
std::string printable(std::string_view text);

/// The text with one kind of line end, one kind of space, and no invisible characters.
std::string plain_text(std::string_view text);

/// The text in ASCII, with stand-ins for the calculator's symbols and `?` for the rest.
std::string to_ascii(std::string_view text);

/// Someone's text in backquotes for a message: printable, and cut short if it is long.
std::string excerpt(std::string_view text);

/// What `take_character` gives for a byte that is not UTF-8.
inline constexpr char32_t bad_byte = 0x110000;

/// Removes the first character of `text`, which must not be empty.
char32_t take_character(std::string_view& text);
/// The same, but gives its bytes.
std::string_view take_character_text(std::string_view& text);
/// Does nothing to empty text.
void erase_last_character(std::string& text);
void append_character(std::string& text, char32_t character);
/// The plain letters and marks that a character stands for: `²` is `2`, and `ȳ` is `y` and a bar.
std::u32string decompose(char32_t character);
inline bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
}

/// The columns that `text` takes, with a tab stop at every eighth.
std::size_t text_width(std::string_view text);

inline std::string_view trim_start(std::string_view text) {
    while (!text.empty() && ascii::is_space(text.front())) text.remove_prefix(1);
    return text;
}

inline std::string_view trim_end(std::string_view text) {
    while (!text.empty() && ascii::is_space(text.back())) text.remove_suffix(1);
    return text;
}

inline std::string_view trimmed(std::string_view text) { return trim_end(trim_start(text)); }

/// Removes the first word of `text` and the space before it. Empty when there is none.
inline std::string_view take_word(std::string_view& text) {
    text = trim_start(text);
    std::size_t length = 0;
    while (length < text.size() && !ascii::is_space(text[length])) ++length;
    const std::string_view word = text.substr(0, length);
    text.remove_prefix(length);
    return word;
}

std::vector<std::string_view> words_of(std::string_view text);

/// True if `text` is `capitals` in either case.
inline bool is_spelt(std::string_view text, std::string_view capitals) {
    if (text.size() != capitals.size()) return false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (ascii::upper(text[at]) != capitals[at]) return false;
    }
    return true;
}

/// If `text` starts with `capitals` in either case, removes them.
inline bool take_prefix(std::string_view& text, std::string_view capitals) {
    if (!is_spelt(text.substr(0, capitals.size()), capitals)) return false;
    text.remove_prefix(capitals.size());
    return true;
}

}  // namespace hp32
