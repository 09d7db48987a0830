#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "emulator/listing/syntax/comment.h"
#include "emulator/listing/syntax/phrase.h"

namespace hp32 {

// A cell is a stretch of a row that may hold one program line with its comment: the whole row, or
// the text from one line number to the next. Here it is read by itself, without its neighbours.

enum class CellKind : std::uint8_t {
    empty,
    /// One instruction, perhaps with a comment.
    line,
    /// Nothing but instructions: `2 STO A RTN`, or `LBL A; x²; RTN`.
    several_lines,
    /// Another calculator's instruction.
    foreign,
    /// Probably a line, but one that cannot be read.
    garbled,
    /// A word or two, which may be a caption or an unknown instruction.
    fragment,
    /// It starts with `;`, `//`, `#` or `!`.
    comment,
    /// A size or a checksum.
    claim,
    /// A page number or a rule.
    furniture,
    prose,
};

/// The texts are views into what was read.
struct Cell {
    CellKind kind = CellKind::empty;
    Gap gap = Gap::no_comment;
    Likeness likeness = Likeness::none;
    /// It could also be a shorter line and more after one space: `RCL C swap`, `1 - n-1`, `10 x`.
    bool may_end_sooner = false;
    /// Also kept for prose or a claim that could be a line: `Enter the rate.`
    std::vector<Phrase> phrases{};
    std::string_view text{};
    /// The part that was meant as the instruction.
    std::string_view code{};
    /// Without its marker.
    std::string_view comment{};

    /// Its first line, if it has phrases.
    [[nodiscard]] const Line& line() const { return phrases[0].line; }
    [[nodiscard]] bool has_lines() const {
        return kind == CellKind::line || kind == CellKind::several_lines;
    }
    [[nodiscard]] bool is_unreadable() const {
        return kind == CellKind::foreign || kind == CellKind::garbled || kind == CellKind::fragment;
    }
    /// True for lines that leave no doubt where they end.
    [[nodiscard]] bool is_firm() const { return has_lines() && gap != Gap::space; }
    /// True for an equation with no `EQN:` before it.
    [[nodiscard]] bool is_bare_equation() const;
    /// The label that its first line defines, or `no_label`.
    [[nodiscard]] Label label() const;
};

/// A cell after a line number holds at most one line, so less is in doubt there.
Cell read_cell(std::string_view text, bool is_numbered);

/// True if `above` is an equation that may have been wrapped, and go on in the cell.
bool may_end_equation(const Cell& above, const Cell& cell);

/// The cell as a message in capitals, such as follows `SF 10`; nothing if it may be an instruction.
std::optional<Cell> read_message(const Cell& cell, bool is_numbered);

/// True for a line with a comment after one space that could as well be prose: `2 discs`,
/// `+ more`, `XEQ A to start it.`
bool is_slight(const Cell& cell);

}  // namespace hp32
