#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hp32 {

inline constexpr int display_cells = 12;

/// The display's text before it is cut to 12 cells.
struct Content {
    /// Which part of a long body is seen: all, its start, its end, or 12 bits from the right.
    enum class Fit : std::uint8_t { whole, from_start, to_end, windows };

    /// Stays in place while the body scrolls.
    std::string prefix{};
    std::string body{};
    Fit fit = Fit::whole;
    bool right_aligned = false;
    /// The sign of the value's excess over the fraction shown.
    int fraction_excess = 0;
    /// With `to_end`, the cells right of a cursor. Only the nearest of them need be seen.
    int after_cursor = 0;
};

struct Window {
    std::string text;
    bool more_left = false;
    bool more_right = false;
};

/// As much of the content as fits, moved by `scroll`.
Window window_on(const Content& content, int scroll);

/// A radix mark, a separator or an accent shares the cell before it.
std::vector<std::string_view> cells_of(std::string_view text);
int cell_count(std::string_view text);

}  // namespace hp32
