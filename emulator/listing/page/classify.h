#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "emulator/listing/page/source.h"
#include "emulator/listing/syntax/cell.h"
#include "emulator/listing/syntax/line_number.h"

namespace hp32 {

// Stage 2 of the page reader: cuts each row at whatever may be a line number, and reads the cells.
// It looks at one row at a time. A new way to number lines goes here, or in `read_line_number`.

/// The most cells that a page may have, and the most instructions among them.
inline constexpr std::size_t max_cells = 400'000;
inline constexpr std::size_t max_page_instructions = 120'000;

/// What stands before a cell in its row.
enum class Placing : std::uint8_t {
    row_start,
    /// A tab or two spaces.
    after_gap,
    after_space,
    /// No space parts its number from the text before or after it: `GTO G001G003 STO X`.
    fused,
};

/// What a cell is to the routine round it, which stage 3 finds.
enum class Role : std::uint8_t {
    outside,
    /// It stands where a line should, whether or not it can be read as one.
    line,
    /// It goes on with the comment above it.
    wrapped_comment,
    /// Other text between two lines of a routine.
    aside,
    listed_equation,
};

struct PageCell : Cell {
    /// In this stage it is only a candidate: it may as well be a quotation or a checksum.
    std::optional<LineNumber> number{};
    /// The text with its number.
    std::string_view whole{};
    const SourceRow* row = nullptr;
    /// The row that it ends in, which is a later one if it was wrapped.
    const SourceRow* last_row = nullptr;
    Placing placing = Placing::row_start;
    /// What parts it from the cell before it.
    Break before = Break::none;
    /// A comment marker stands before it in its row.
    bool in_comment = false;
    /// Its row started with the keys that enter it, as in the owner's manual.
    bool follows_keys = false;
    Role role = Role::outside;
    /// For the first cell of a table with no line numbers: how many columns were read downwards,
    /// and whether they could as well be read across.
    std::uint8_t columns = 0;
    bool may_read_across = false;

    [[nodiscard]] std::string_view number_text() const { return whole.substr(0, number->length); }
    /// The column at which `part`, a view into its row, starts. Far to the right all are the same.
    [[nodiscard]] std::size_t column_of(std::string_view part) const;
    /// Takes `text` as its whole text, and reads it afresh.
    void read(std::string_view whole_text);
};

/// In the order of the page; nothing if it passes a limit.
std::optional<std::vector<PageCell>> classify(std::span<const SourceRow> rows);

}  // namespace hp32
