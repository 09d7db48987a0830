#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "emulator/listing/syntax/entry.h"

namespace hp32 {

// A cell is a part of a row that a tab or two spaces set off. With no line numbers, only what the
// cells hold can tell further instructions from a comment.

/// Views into `text`. A row with far more cells than a table has gives only its first ones.
std::vector<std::string_view> split_cells(std::string_view text);

/// The phrases of a row that has several, all parted alike: by single spaces or by wide gaps.
std::vector<Phrase> phrases_in_row(std::string_view code);

/// True for a RTN or an instruction with an operand, which no picture of the stack looks like.
bool is_unlike_comment(const Line& line);

/// What the unmarked text after an instruction looks like.
enum class Likeness : std::uint8_t {
    /// Words that are no instructions.
    remark,
    /// Nothing, or the same instruction again.
    neutral,
    /// Numbers or instructions that could also picture the stack, such as `1/x`.
    doubtful,
    /// Instructions, one of which has an operand or is a RTN.
    code,
};

/// Unless the listing `is_lower_case`, a word in lower case is taken for prose.
Likeness judge_comment(const Entry& entry, bool is_lower_case);

/// True if the entry's comment may be the rest of a number, as in `- 1`, `1 000 times` or `2 x A`.
bool may_continue_number(const Entry& entry);

/// True if a comment after one space starts as more of the program would: `STO C VIEW C show it`.
bool may_continue_code(const Entry& entry);

/// How many instructions with an operand stand among the words of a comment.
std::size_t count_buried_instructions(std::string_view text);

/// True for a LBL, be it that of another calculator.
bool starts_with_label(std::string_view text);

/// `Enter the rate` starts like an instruction.
bool reads_as_sentence(std::string_view text);

/// True if `text` starts with a word in capitals that is nearly an instruction.
bool is_misspelt(std::string_view text);

/// `FROB A now` may be an instruction that is not known, while `NOTE:` heads a remark.
bool starts_in_capitals(std::string_view cell);

/// A mark for lines left out.
bool is_ellipsis(std::string_view cell);

}  // namespace hp32
