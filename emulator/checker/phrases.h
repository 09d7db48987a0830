#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>
#include <string>
#include <vector>

#include "emulator/instructions/lookup.h"

// Parts of sentences that the reports share.

namespace hp32 {

/// `A`, `A and B`, `A, B and C`.
inline std::string listed_in_words(const std::vector<std::string>& items) {
    if (items.size() < 2) return items.empty() ? "" : items[0];
    return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

/// Each line whole and in backquotes, with commas between.
inline std::string quoted_lines(std::span<const Line> lines) {
    std::string text;
    for (const Line& line : lines) {
        text += (text.empty() ? "`" : ", `") + instruction_text(line) + '`';
    }
    return text;
}

}  // namespace hp32
