#pragma once

#include <string>
#include <string_view>

namespace hp32 {

// The DM32 writes each symbol as a backslash, a name and a semicolon: `\mul;` is ×. A character
// that has no name is written here by its number in hex, which a DM32 does not read: `\xE9;` is é.

/// The length of the escape that starts `text`, or zero.
std::size_t escape_length(std::string_view text);

/// Replaces each escape by its character.
std::string unescape(std::string_view text);

/// ASCII that `unescape` turns back into `text`.
std::string escape(std::string_view text);

}  // namespace hp32
