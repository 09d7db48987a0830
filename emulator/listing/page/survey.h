#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "emulator/listing/page/group.h"

namespace hp32 {

// For stage 3 alone: what stands round each cell, and where a routine therefore ends.

/// True for a cell that parts nothing: the lines round it follow each other.
bool is_transparent(const Cell& cell);

/// True for a line that prose is unlikely to look like: not `2 discs`, `A=B+C` or `XEQ A to start.`
bool is_clear_line(const Cell& cell);
bool heads_equation_list(const Cell& cell);

/// What comes from a cell on, up to the next routine. A run is lines with no prose between them.
struct Outlook {
    /// The next clear line, numbered cell or start of a block.
    std::size_t next = 0;
    /// The next numbered cell or start of a block.
    std::size_t next_numbered = 0;
    /// The run comes to a RTN or GTO.
    bool run_closes = false;

    /// It has an XEQ or FN=, or several keys in a row, as the steps of an example do.
    bool run_calls = false;
    /// The label that the first of those names.
    Label run_callee = no_label;
    /// It has more than numbers.
    bool run_has_instruction = false;
    /// This run or a later one comes to a RTN, a GTO or a label.
    bool finishes = false;
    bool run_meets_label = false;
};

/// What parts two lines.
struct Interruption {
    Break widest = Break::none;
    std::size_t prose_rows = 0;
    /// The last row of prose.
    std::string_view words{};
    /// `To round it, you could add`, or so much text that it may be another person's.
    bool may_suggest = false;

    [[nodiscard]] bool is_blank_at_most() const { return prose_rows == 0 && widest != Break::edge; }
    [[nodiscard]] bool is_none() const { return prose_rows == 0 && widest == Break::none; }
    /// `Example:` or `To run it, press`.
    [[nodiscard]] bool introduces_usage() const;
    /// `Shorter:`, but not `Now for the rest of it:`.
    [[nodiscard]] bool introduces_something_else() const;
};

class Survey {
  public:
    /// Makes prose of the labels that only speak of a routine.
    explicit Survey(Grouping& page);

    std::span<const PageCell> cells;
    /// By cell, whether it starts a routine.
    std::vector<bool> opens;
    /// By cell, and one for the end of the page.
    std::vector<Outlook> ahead;
    bool has_label = false;
    /// The text has no prose, so all of it was meant as program.
    bool is_bare_listing = false;

    /// True at a routine, an equation list and the end of the page.
    [[nodiscard]] bool starts_block(std::size_t at) const;
    /// True if a clear or numbered line stands right under the cell.
    [[nodiscard]] bool has_line_below(std::size_t at) const;
    [[nodiscard]] Interruption between(std::size_t end, std::size_t next) const;
    [[nodiscard]] std::size_t past_comments(std::size_t at) const;

  private:
    void look_ahead();
};

struct RoutineEnd {
    /// The number of its last line.
    std::uint32_t count = 0;
    /// The cell at which it may or may not go on.
    std::optional<std::size_t> doubtful{};
};

/// Extends the page's latest block, which is still empty, to the end of the routine that it starts.
RoutineEnd follow_routine(Grouping& page, const Survey& survey, bool renumber);

}  // namespace hp32
