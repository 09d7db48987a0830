#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hp32 {

/// The most rows of text that are read, not counting blank ones.
inline constexpr std::size_t max_rows = 300'000;

/// A row of text that is not blank.
struct Row {
    /// With its indentation, but no space at its end.
    std::string_view text{};
    /// In the file, from 1.
    std::size_t number = 0;
    bool after_blank = false;
};

/// Views into plain text. It stops one row past `max_rows`.
std::vector<Row> split_rows(std::string_view text);

/// Text made fit to be a comment: no tabs, control characters or space at its end.
std::string as_comment(std::string_view text);

}  // namespace hp32
