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

std::string_view trim_start(std::string_view text);
std::string_view trim_end(std::string_view text);
std::string_view trimmed(std::string_view text);

/// Removes the first word of `text` and the space before it. Empty when there is none.
std::string_view take_word(std::string_view& text);
std::vector<std::string_view> words_of(std::string_view text);

/// If `text` starts with `capitals` in either case, removes them.
bool take_prefix(std::string_view& text, std::string_view capitals);
/// True if `text` is `capitals` in either case.
bool is_spelt(std::string_view text, std::string_view capitals);

}  // namespace hp32
