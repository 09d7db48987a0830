#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hp32 {

// What can be said of text that stands where a program line should, and is none.

/// Why `text` is no phrase, with a suggestion if there is a safe one.
std::string explain_phrase(std::string_view text);

/// Why a line cannot run here, if it needs something that only an HP 35s has. Where
/// `is_for_35s`, `(I)` is one such thing; elsewhere it is (i) in capitals.
std::optional<std::string> explain_35s_feature(std::string_view text, bool is_for_35s);

/// True for an instruction that only other HP calculators have, such as `LBL "NAME"` or `STO 01`.
bool is_foreign_phrase(std::string_view text);

/// True for text that was probably meant as a line: `SQTR`, `STO plus B`, `square root`, `...`.
bool resembles_phrase(std::string_view text);

/// True for `x?0?`, `STO□ A` or `Ã—`: a symbol was lost or changed in copying.
bool is_damaged(std::string_view text);

/// True for `LBK A` or a bare `LBL`.
bool is_garbled_label(std::string_view text);

/// True if `text` had a byte that is not UTF-8.
bool has_bad_byte(std::string_view text);

}  // namespace hp32
