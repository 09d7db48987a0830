#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "emulator/listing/syntax/phrase.h"

namespace hp32 {

// What follows an instruction on its row: a comment, or more instructions.

/// What stands between an instruction and its comment.
enum class Gap : std::uint8_t {
    no_comment,
    /// `;`, `//` or `#`.
    marker,
    /// A tab, two spaces, or an opening bracket.
    wide,
    /// One space, perhaps with `!`, `'`, `:` or a dash.
    space,
};

/// How much an unmarked comment looks like more of the program. This is a ranking.
enum class Likeness : std::uint8_t {
    /// Nothing, or another name for the same instruction.
    none,
    /// The very same text, which may be the key for the line or a second press of it.
    echo,
    /// Words that are no instructions.
    remark,
    /// Values that could also picture the stack, such as `2` or `1/x`.
    picture,
    /// Instructions in lower case, which are also words: `input n`.
    lower_case_code,
    code,
    /// Instructions amid other words, as when a listing has lost its line ends.
    paragraph,
    /// It may be the rest of the same line: `5 !`, `x squared`, `RCL B - 3`.
    continuation,
};

struct Comment {
    Gap gap = Gap::no_comment;
    Likeness likeness = Likeness::none;
    /// Without its marker.
    std::string_view text{};
};

/// Reads the `rest` of a cell after its `line`, which was written as `code`.
Comment read_comment(std::string_view rest, std::string_view code, const Line& line);

/// The text of a row that starts with `;`, `//`, `#` or `!`, without that and one space.
std::optional<std::string_view> marked_comment(std::string_view text);

/// `text` up to a comment that starts with `;`, `//` or `#`.
std::string_view before_marker(std::string_view text);

/// `text` up to its first tab or double space.
std::string_view first_field(std::string_view text);

/// True for `x3`, `3 times` or `twice`, after a key that people press several times.
bool is_repeat_count(std::string_view text, const Line& line);

/// True for a number or a lone letter, which prose is full of.
bool is_value(const Phrase& phrase);

/// True for what could also name a value on the stack: `2`, `x`, `π`, `1/x`, `Σxy`.
bool pictures_a_value(const Phrase& phrase);

/// True for `STO A` or `RTN`, which no picture of the stack looks like.
bool is_unlike_comment(const Line& line);

/// The phrases of `2 STO A RTN`; empty unless all of `text` is phrases, parted alike.
std::vector<Phrase> read_spaced(std::string_view text);

/// Removes those of `LBL A; x²; RTN`, or with commas, as far as they go. With none, `text` stays.
std::vector<Phrase> take_punctuated(std::string_view& text);

/// `(right shift) STO + A` has five.
inline constexpr int most_phrase_words = 5;

}  // namespace hp32
