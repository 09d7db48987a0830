#include "emulator/calculator/display/cells.h"

#include <algorithm>
#include <vector>

#include "emulator/text/ascii.h"

namespace hp32 {

namespace {

/// The cursor of a full number needs no cell, and nor does its minus at the left edge.
int spare_cells(const Content& content) {
    if (!content.body.ends_with('_')) return 0;
    return content.prefix.empty() && content.body.starts_with('-') ? 2 : 1;
}

}  // namespace

std::vector<std::string_view> cells_of(std::string_view text) {
    const auto is_mark = [](char c) { return c == '.' || c == ','; };
    std::vector<std::string_view> cells;
    for (std::size_t at = 0, start = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        // In UTF-8 the combining accents start with the byte CC.
        const bool joins = at > 0 && (ascii::is_continuation(text[at]) || byte == 0xCC ||
                                      (is_mark(text[at]) && !is_mark(text[at - 1])));
        if (!joins) {
            cells.emplace_back();
            start = at;
        }
        cells.back() = text.substr(start, at + 1 - start);
    }
    return cells;
}

Window window_on(const Content& content, int scroll) {
    using enum Content::Fit;
    const std::vector<std::string_view> cells = cells_of(content.body);
    const int count = static_cast<int>(cells.size());
    const int room = display_cells - cell_count(content.prefix);
    if (content.fit == whole || count <= room + spare_cells(content)) {
        return {content.prefix + content.body};
    }

    constexpr int seen_after_cursor = 3;
    int end = std::max(count - std::max(content.after_cursor - seen_after_cursor, 0), room);
    if (content.fit == windows) end = count - room * std::clamp(-scroll, 0, (count - 1) / room);
    if (content.fit == from_start) end = std::clamp(room + scroll, room, count);
    const int first = std::max(end - room, 0);
    Window window{content.prefix, first > 0, end < count};
    for (int cell = first; cell < end; ++cell) window.text += cells[cell];
    return window;
}

int cell_count(std::string_view text) { return static_cast<int>(cells_of(text).size()); }

}  // namespace hp32
