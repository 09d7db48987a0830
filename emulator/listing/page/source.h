#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hp32 {

// Stage 1 of the page reader: the rows that a person would see, without the marks of HTML,
// Markdown, forums, mail and spreadsheets. It knows no instruction. A new kind of markup goes here.

/// What stands between a row and the one above it. This is a ranking.
enum class Break : std::uint8_t {
    none,
    blank,
    /// The start or end of a code block or of a quotation.
    edge,
};

struct SourceRow {
    /// Not blank. It keeps its indentation, and tabs part the cells of a table.
    std::string_view text{};
    /// The row of the file that it starts in, from 1.
    std::size_t number = 0;
    Break before = Break::none;
    bool in_code = false;
    bool is_quoted = false;
    /// Some of it is struck out or hidden.
    bool is_struck = false;
};

struct Source {
    /// The rows' texts, each followed by a line end.
    std::unique_ptr<std::string> text{};
    std::vector<SourceRow> rows{};
    /// Set, with no rows, if the page passes a limit.
    std::optional<std::string> fault{};
};

/// `text` has one kind of line end and of space, as from `plain_text`.
Source read_source(std::string_view text);

bool is_html(std::string_view text);

/// Gives `add` the rows as a browser would lay them out, blank ones too. The result is why it
/// cannot, if the page passes a limit.
std::optional<std::string> render_html(std::string_view html,
                                       const std::function<void(const SourceRow&)>& add);

/// Says that `text` is underlined from `start` on. That is how some pages write ≤, ≥ and ±.
void underline(std::string& text, std::size_t start);

}  // namespace hp32
