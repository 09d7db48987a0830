#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "emulator/listing/diagnostic.h"
#include "emulator/machine/line.h"

namespace hp32 {

// A phrase is the text of one program line, without its number and its comment.

struct Phrase {
    Line line{};
    /// What had to be decided or changed to read it; empty if nothing.
    std::string repair{};
    Severity severity = Severity::note;
};

/// An instruction, a number or an `EQN:` line. Beyond `parse_instruction` it takes any
/// numeral, spelled-out shifts and menus, and a branch to a label's first line.
std::optional<Phrase> read_phrase(std::string_view text);

/// The instruction that `meant` spells, with a note that `text` was read so.
std::optional<Phrase> repaired(std::string_view text, std::string_view meant,
                               std::string_view reason = {});

/// An equation with nothing to mark it as one, if it is valid and has an operator.
std::optional<Phrase> read_bare_equation(std::string_view text);

/// What follows `EQN:`, in the calculator's own symbols. Quoted text is taken as it stands.
std::optional<std::string> read_equation(std::string_view text);

/// Why `text` is no phrase, with a suggestion if there is one.
std::string explain_phrase(std::string_view text);

/// True for text that is no phrase but was probably meant as one.
bool resembles_phrase(std::string_view text);

/// True for `LBK A` or a bare `LBL`.
bool is_garbled_label(std::string_view text);

/// True for an instruction that only other HP calculators have, such as `LBL "NAME"` or `STO 01`.
bool is_foreign_phrase(std::string_view text);

/// Where the `;` that starts a comment stands, or the size of `text`. Those of escapes and of a
/// quoted equation do not count.
std::size_t find_semicolon(std::string_view text);

}  // namespace hp32
