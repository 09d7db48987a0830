#pragma once

#include <string>
#include <string_view>

namespace hp32 {

/// What stands in plain text for the edge of a code block.
inline constexpr std::string_view fence = "```";

/// Plain text without the marks of Markdown, forums, mail and spreadsheets, row for row: quoting,
/// emphasis and bullets go, table cells are parted by tabs, and each edge of a code block is a
/// `fence`.
std::string strip_markup(std::string_view text);

}  // namespace hp32
