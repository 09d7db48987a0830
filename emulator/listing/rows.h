#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/diagnostic.h"

namespace hp32 {

// The rows of a text, and what became of each.

/// The most rows of text that are read, not counting blank ones.
inline constexpr std::size_t max_rows = 300'000;

std::string too_many_rows();

/// A row of text that is not blank.
struct Row {
    /// With its indentation, but no space at its end.
    std::string_view text{};
    /// In the file, from 1.
    std::size_t number = 0;
    bool after_blank = false;
};

/// How many `split_rows` can give.
std::size_t most_rows_in(std::string_view text);

/// Views into plain text. It stops one row past `max_rows`.
std::vector<Row> split_rows(std::string_view text);

/// Text made fit to be a comment: no tabs, control characters or space at its end.
std::string as_comment(std::string_view text);

/// What became of a row of text. A row with several parts has the highest-ranking fate among them,
/// which is the last here.
enum class Fate : std::uint8_t {
    /// Text round the program, and markup.
    prose,
    /// It looks like program, but is no part of this one.
    skipped,
    comment,
    /// A published size or checksum.
    claim,
    /// One or more program lines, or an equation of the list.
    line,
    /// The text is refused because of it.
    refused,
};

constexpr std::string_view fate_name(Fate fate) {
    constexpr std::array<std::string_view, 6> names{"prose", "skipped", "comment",
                                                    "claim", "line",    "refused"};
    return names.at(static_cast<std::size_t>(fate));
}

struct RowFate {
    /// The row of the text, from 1.
    std::size_t row = 0;
    Fate fate = Fate::prose;
    /// The program lines on the row: `A02`, or `A02-A09` for the first and last of several.
    std::string line{};
    /// Why it was skipped or refused, or how it was repaired. It holds no control characters.
    std::string cause{};
};

/// One fate for each row, from those of the rows' parts and from what was reported on them.
std::vector<RowFate> fates_by_row(std::span<const Row> rows, std::vector<RowFate> parts,
                                  const std::vector<Diagnostic>& diagnostics);

/// The text that was loaded, with each row's fate beside it and its cause below.
std::string print_fates(std::string_view bytes, std::span<const RowFate> fates);

}  // namespace hp32
