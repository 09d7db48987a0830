#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/diagnostic.h"

namespace hp32 {

inline constexpr std::size_t max_html_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_html_tags = 200'000;
inline constexpr std::size_t max_html_nesting = 200;
inline constexpr std::size_t max_html_attributes = 200;

bool is_html(std::string_view text);

/// A page as a browser would lay it out: tabs part table cells, and fences stand round `<pre>`.
struct RenderedPage {
    std::string text;
    /// For each row of `text`, the row of the source that it starts in.
    std::vector<std::size_t> source_rows;
    /// Set, with no text, if the page passes a limit.
    std::optional<Diagnostic> fault;
};

RenderedPage render_html(std::string_view html);

}  // namespace hp32
