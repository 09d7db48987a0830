#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "emulator/listing/syntax/phrase.h"

namespace hp32 {

/// A phrase and its comment, as a page sets them out.
struct Entry {
    Phrase phrase{};
    /// A view into the text that was read, without the comment's marker.
    std::string_view comment{};
    bool is_marked = false;
    /// Nothing but one space parts the phrase from its comment, so the cut is a judgement.
    bool is_loose = false;
};

/// Finds where the instruction ends and the comment begins.
std::optional<Entry> read_entry(std::string_view text);

/// The same, but text that is no instruction may be an equation with no `EQN:` before it.
std::optional<Entry> read_entry_or_equation(std::string_view text);

/// `text` up to its first tab, double space or `;`.
std::string_view first_cell(std::string_view text);

/// The first cell, up to anything that marks a comment: what was meant as the instruction.
std::string_view code_part(std::string_view text);

/// The text of a row that starts with a comment marker: `;`, `#`, `//` or `!`.
std::optional<std::string_view> marked_comment(std::string_view text);

/// The phrases of `2 STO A RTN`; empty unless all of `text` is phrases.
std::vector<Phrase> read_sequence(std::string_view text);

/// Likewise those of `LBL A; x²; RTN`, or with commas.
std::vector<Phrase> read_punctuated(std::string_view text);

/// The column at which `part`, a view into `row`, starts.
std::size_t column_of(std::string_view row, std::string_view part);

}  // namespace hp32
