#pragma once

#include <span>
#include <string>
#include <vector>

#include "emulator/listing/page/marks.h"

namespace hp32 {

/// Marks that count up one by one, and so number a run of program lines.
struct Chain {
    std::vector<MarkIndex> marks;
    bool has_key_codes = false;
    /// Its first number follows nothing: lines before it are missing, or it is a quotation.
    bool is_orphan = false;
    /// For an orphan, the mark of the line that it should have followed, if there is one.
    std::optional<MarkIndex> after{};
};

/// Follows the expected numbers from each label's first line, through prose, comments and columns,
/// and sets `used` on the marks that it takes. Gives nothing for a page with far too many.
std::optional<std::vector<Chain>> follow_chains(std::span<Mark> marks, std::span<const Row> rows);

}  // namespace hp32
