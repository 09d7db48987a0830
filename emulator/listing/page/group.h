#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "emulator/listing/page/classify.h"

namespace hp32 {

// Stage 3 of the page reader: puts the cells in reading order and finds where each routine starts
// and ends. It judges nothing: what lies inside a routine is for stage 5 to load or refuse. A new
// arrangement of lines on a page goes here.

enum class Numbering : std::uint8_t {
    none,
    /// `01`, `001-` or `1.`
    plain,
    /// `A01`, as on the 32S and 32SII.
    two_digits,
    /// `A001`, as on the 35s.
    three_digits,
    /// `A0001`, as on the 33s.
    four_digits,
};

enum class BlockKind : std::uint8_t {
    routine,
    /// The lines before the first label.
    lead_in,
    /// Numbered lines that follow no others: the lines before them are lost, or they are quoted.
    orphan,
    /// Lines with no label, such as the keys of an example.
    snippet,
    /// A snippet that ends as a routine does, so that it may have lost its label.
    headless,
    /// Lines that could as well be part of the routine next to them as a snippet.
    doubtful,
    equation_list,
};

using LabelSet = std::bitset<letter_count + 1>;

/// The cells from `first` up to `end`.
struct Block {
    BlockKind kind = BlockKind::routine;
    std::size_t first = 0;
    std::size_t end = 0;
    Numbering numbering = Numbering::none;
    /// How many of its cells stand for lines.
    std::size_t lines = 0;
    /// The labels that its lines define, and those that they name.
    LabelSet labels{};
    LabelSet targets{};
    bool has_unreadable_line = false;
    bool has_foreign_line = false;
};

struct Grouping {
    /// In reading order. A cell has a number only if that numbers a line.
    std::vector<PageCell> cells;

    std::vector<Block> blocks{};
    /// The row that declares the model, if there is one.
    const PageCell* declaration = nullptr;

    /// Extends the latest block to the cell `at`. The cells that it passes are asides.
    void take(std::size_t at, Role role);

    [[nodiscard]] const PageCell& top_of(const Block& block) const { return cells[block.first]; }
    [[nodiscard]] std::span<const PageCell> cells_of(const Block& block) const {
        return std::span{cells}.subspan(block.first, block.end - block.first);
    }
    /// True if text or the edge of a code block stands between two blocks.
    [[nodiscard]] bool is_parted(const Block& above, const Block& below) const;
    /// `rows 2 to 9`, for the cells from `first` up to `end`.
    [[nodiscard]] std::string rows_text(std::size_t first, std::size_t end) const;
};

/// With `renumber`, wrong line numbers part no lines.
Grouping group(std::vector<PageCell> cells, bool renumber);

/// Keeps the candidates that number lines, and joins the other cells to the text before them.
std::vector<PageCell> follow_line_numbers(std::vector<PageCell> cells);

/// Puts columns that stand side by side below each other.
std::vector<PageCell> stack_columns(std::vector<PageCell> cells);

/// True for a LBL, be it garbled or another calculator's.
bool is_any_label(const Cell& cell);

}  // namespace hp32
