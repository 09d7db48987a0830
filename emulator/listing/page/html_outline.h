#pragma once

#include <gumbo.h>

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace hp32 {

// What the HTML parser is given of a page. It takes long over each character, and its time grows
// with the square of the nesting and of a tag's attributes. So the limits are checked first, the
// text is set aside, and what does nothing to the layout is left out.

/// Plain text has no form feed, so one can stand for a space that must not collapse.
constexpr char no_break_space = '\f';

/// What a tag does to the text.
enum class Layout : std::uint8_t {
    box,
    raised,
    lowered,
    struck,
    underlined,
    row,
    cell,
    line_break,
    picture,
    hidden,
    none
};

Layout layout_of(GumboTag tag);

/// A stretch of text. The parser sees one character for all those between two tags.
struct TextRun {
    std::string_view text;
    /// The row of the file that it starts in.
    std::size_t row = 0;
    /// Where its character stands among the tags.
    std::size_t offset = 0;
    /// That of a tag before it which the parser need not see, as nothing is nested in it.
    Layout opening = Layout::none;
};

struct HtmlOutline {
    /// For the parser.
    std::string tags = "<body>";
    /// In the order of the page. They are views into it, or into `entities`.
    std::vector<TextRun> runs{};
    std::unordered_map<std::string_view, std::string> entities{};
    /// The limit that the page passes: `more than 4 MB`.
    std::optional<std::string> fault{};
};

HtmlOutline outline_of(std::string_view html);

/// A tree is many small parts, which are quicker to make and to drop all together.
using Arena = std::pmr::monotonic_buffer_resource;

/// The tree points into both arguments.
const GumboNode& parse_html(std::string_view html, Arena& arena);

std::span<const GumboNode* const> children_of(const GumboNode& element);

}  // namespace hp32
