#include "emulator/listing/page/html_outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "emulator/listing/page/source.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::size_t max_html_bytes = std::size_t{4} << 20;
constexpr std::size_t max_html_tags = 200'000;
constexpr std::size_t max_html_nesting = 200;
constexpr std::size_t max_html_attributes = 200;
constexpr std::size_t max_html_entities = 20'000;

bool can_nest(Layout layout) {
    return layout == Layout::box || layout == Layout::raised || layout == Layout::lowered ||
           layout == Layout::struck || layout == Layout::underlined;
}

/// A tag with the same layout and simpler rules. The parser would copy an unclosed <s> or <u> into
/// each later paragraph, and take the tags in a <textarea> as text.
GumboTag stand_in(GumboTag tag) {
    if (tag == GUMBO_TAG_TEXTAREA || tag == GUMBO_TAG_XMP) return GUMBO_TAG_PRE;
    if (layout_of(tag) == Layout::struck) return GUMBO_TAG_DEL;
    return layout_of(tag) == Layout::underlined ? GUMBO_TAG_INS : tag;
}

/// Removes a tag's name from the start of `text`.
GumboTag take_tag_name(std::string_view& text) {
    const auto end = std::ranges::find_if_not(text, ascii::is_alphanumeric);
    const auto length = static_cast<unsigned>(end - text.begin());
    const GumboTag tag = length > 0 ? gumbo_tagn_enum(text.data(), length) : GUMBO_TAG_UNKNOWN;
    text.remove_prefix(length);
    return tag;
}

/// Whether the text after a `<` is a tag. Old pages leave the `<` of `x<y?`, of `; if a<b swap` and
/// of `<ROLL DOWN>` unescaped, and a parser would drop every line up to the next `>`.
bool is_tag(std::string_view text) {
    constexpr std::size_t farthest = 300;
    const bool closes = take_prefix(text, "/");
    text = text.substr(0, farthest);
    const auto take_name = [&] {
        const std::string_view name{text.begin(), std::ranges::find_if_not(text, [](char c) {
                                        return ascii::is_alphanumeric(c) || c == '-' || c == ':';
                                    })};
        text = trim_start(text.substr(name.size()));
        return name;
    };
    std::string_view name = take_name();
    if (name.empty() || !ascii::is_letter(name[0])) return false;
    const std::string_view rest{name.data() + name.size(), text.data() + text.size()};
    const auto end =
        std::ranges::find_if(rest, [](char c) { return c == '<' || c == '>' || c == '\n'; });
    const bool is_closed =
        (end != rest.end() && *end == '>') || text.starts_with('>') || text.starts_with("/>");
    const bool is_known = closes || name.find_first_of("-:") != std::string_view::npos ||
                          take_tag_name(name) != GUMBO_TAG_UNKNOWN;
    return (is_known && is_closed) || (take_name().size() > 1 && text.starts_with('='));
}

/// The parser supplies the end tag of a cell, or of a row that another follows or that ends a cell,
/// in less time than it reads one. `rest` is the text after the tag's name.
bool is_implied(GumboTag tag, std::string_view rest) {
    if (layout_of(tag) == Layout::cell) return true;
    if (layout_of(tag) != Layout::row || !take_prefix(rest, ">")) return false;
    rest = trim_start(rest);
    return take_prefix(rest, "</TD>") || (take_prefix(rest, "<") && take_tag_name(rest) == tag);
}

/// The text of `&times;` or the like.
std::string decoded(std::string_view entity) {
    Arena arena;
    const std::string html = "<body>" + std::string{entity};
    const GumboNode& body = *children_of(parse_html(html, arena)).back();
    std::string_view text = children_of(body).front()->v.text.text;
    return take_prefix(text, "\u00A0") ? no_break_space + plain_text(text) : plain_text(text);
}

class Outliner {
  public:
    HtmlOutline read(std::string_view html) && {
        if (html.size() > max_html_bytes) refuse("more than {} MB", max_html_bytes >> 20);
        outline_.runs.reserve(std::min<std::size_t>(std::ranges::count(html, '<'), max_html_tags));
        while (!html.empty() && !outline_.fault) {
            const char* start = html.data();
            if (take_prefix(html, "<")) {
                read_tag(html);
            } else {
                read_text(html);
            }
            row_ += std::count(start, html.data(), '\n');
        }
        return std::move(outline_);
    }

  private:
    void refuse(fmt::format_string<std::size_t&> excess, std::size_t limit) {
        outline_.fault = fmt::format(excess, limit);
    }

    void write(std::string_view text, Layout opening = Layout::none) {
        if (outline_.tags.ends_with('>')) outline_.tags += ' ';
        if (!trim_start(text).empty()) outline_.tags.back() = 'x';
        outline_.runs.push_back({text, row_, outline_.tags.size() - 1, opening});
    }

    void read_text(std::string_view& html) {
        const bool is_entity = html.starts_with('&');
        auto end = std::find_if(html.begin() + 1, html.end(), [&](char c) {
            return is_entity ? !ascii::is_alphanumeric(c) && c != '#' : c == '<' || c == '&';
        });
        if (is_entity && end != html.end() && *end == ';') ++end;
        const std::string_view text{html.begin(), end};
        html.remove_prefix(text.size());
        if (!is_entity) return write(text);
        const auto [entity, is_new] = outline_.entities.try_emplace(text);
        if (is_new) entity->second = decoded(text);
        write(entity->second);
        if (outline_.entities.size() > max_html_entities) {
            refuse("more than {} different entities", max_html_entities);
        }
    }

    void read_tag(std::string_view& html) {
        if (html.starts_with('!') || html.starts_with("?xml")) {
            const std::string_view closing = html.starts_with("!--") ? "-->" : ">";
            skip(html, std::min(html.find(closing), html.size()) + closing.size());
        } else if (is_tag(html)) {
            read_element(html);
        } else {
            write("<");
        }
    }

    static void skip(std::string_view& html, std::size_t length) {
        html.remove_prefix(std::min(length, html.size()));
    }

    void read_element(std::string_view& html) {
        const char* start = html.data();
        const bool closes = take_prefix(html, "/");
        const GumboTag tag = take_tag_name(html);
        const bool is_custom = html.starts_with('-') || html.starts_with(':');
        const Layout layout = is_custom ? Layout::none : layout_of(tag);
        if (++tag_count_ > max_html_tags) refuse("more than {} tags", max_html_tags);
        if (can_nest(layout)) nest(tag, closes);
        if (layout == Layout::picture) {
            skip(html, attributes_length(html));
            outline_.tags.append("<").append(start, html.data());
            return;
        }
        const bool follows_plain_cell =
            layout == Layout::cell && !closes && outline_.tags.ends_with("<td>x");
        if (layout == Layout::line_break || follows_plain_cell) {
            write("", layout);
        } else if (layout != Layout::hidden && layout != Layout::none &&
                   !(closes && is_implied(tag, html))) {
            const char* name = gumbo_normalized_tagname(stand_in(tag));
            outline_.tags.append(closes ? "</" : "<").append(name).append(">");
        }
        read_attributes(html, tag);
        if (layout == Layout::hidden && !closes) skip(html, find_closing(html, tag));
    }

    /// Leaves them out. A style's end is not kept, so only the text that it starts with shows it.
    void read_attributes(std::string_view& html, GumboTag tag) {
        const std::string_view attributes = html.substr(0, attributes_length(html));
        // Only a span counts, as a hidden box may be a whole listing that a click would show.
        const bool is_hidden =
            tag == GUMBO_TAG_SPAN && !html.substr(attributes.size()).starts_with('<') &&
            (contains(attributes, "display:none") || contains(attributes, "display: none"));
        const bool is_symbol = tag == GUMBO_TAG_FONT ? has_any_word(attributes, {"SYMBOL"})
                                                     : contains(attributes, "family:Symbol");
        if (is_hidden || contains(attributes, "line-through")) write("", Layout::struck);
        if (contains(attributes, "overline")) write("¯");
        skip(html, attributes.size());
        if (is_symbol) read_symbol(html);
    }

    /// Old pages get Σ from an S in the Symbol font.
    void read_symbol(std::string_view& html) {
        constexpr auto symbols =
            std::to_array<std::pair<std::string_view, std::string_view>>({{"S<", "Σ"},
                                                                          {"s<", "σ"},
                                                                          {"p<", "π"},
                                                                          {"q<", "θ"},
                                                                          {"´<", "×"},
                                                                          {"¸<", "÷"},
                                                                          {"£<", "≤"},
                                                                          {"³<", "≥"},
                                                                          {"¹<", "≠"},
                                                                          {"Ö<", "√"},
                                                                          {"®<", "→"},
                                                                          {"¯<", "↓"}});
        for (const auto& [written, symbol] : symbols) {
            if (!html.starts_with(written)) continue;
            write(symbol);
            return html.remove_prefix(written.size() - 1);
        }
    }

    void nest(GumboTag tag, bool closes) {
        if (!closes) open_.push_back(tag);
        if (open_.size() > max_html_nesting) {
            refuse("elements nested more than {} deep", max_html_nesting);
        }
        for (auto inner = open_.rbegin(); closes && inner != open_.rend(); ++inner) {
            if (*inner == tag) return open_.resize(open_.rend() - inner - 1);
            if (*inner == GUMBO_TAG_TABLE || layout_of(tag) != Layout::box) return;
        }
    }

    /// With the `>` that ends the tag.
    std::size_t attributes_length(std::string_view html) {
        constexpr std::string_view partings = " \t\n/\"'";
        std::size_t at = 0;
        for (std::size_t count = 0; at < html.size() && html[at] != '>' && !outline_.fault; ++at) {
            const bool is_quote = html[at] == '"' || html[at] == '\'';
            if (is_quote && trim_end(html.substr(0, at)).ends_with('=')) {
                at = std::min(html.find(html[at], at + 1), html.size() - 1);
            } else if (at > 0 && !ascii::is_space(html[at]) &&
                       partings.find(html[at - 1]) != std::string_view::npos &&
                       ++count > max_html_attributes) {
                refuse("a tag with more than {} attributes", max_html_attributes);
            }
        }
        return at + 1;
    }

    static std::size_t find_closing(std::string_view html, GumboTag tag) {
        std::size_t end = html.find("</");
        for (; end != std::string_view::npos; end = html.find("</", end + 2)) {
            std::string_view name = html.substr(end + 2);
            if (take_tag_name(name) == tag) break;
        }
        return end;
    }

    HtmlOutline outline_;
    std::size_t row_ = 1;
    std::vector<GumboTag> open_;
    std::size_t tag_count_ = 0;
};

}  // namespace

Layout layout_of(GumboTag tag) {
    // clang-format off
    switch (tag) {
        case GUMBO_TAG_DIV: case GUMBO_TAG_PRE: case GUMBO_TAG_TABLE: case GUMBO_TAG_UL:
        case GUMBO_TAG_OL: case GUMBO_TAG_DL: case GUMBO_TAG_BLOCKQUOTE: case GUMBO_TAG_CENTER:
        case GUMBO_TAG_SECTION: case GUMBO_TAG_ARTICLE: case GUMBO_TAG_TEXTAREA: case GUMBO_TAG_XMP:
        case GUMBO_TAG_H1: case GUMBO_TAG_H2: case GUMBO_TAG_H3: case GUMBO_TAG_H4:
        case GUMBO_TAG_H5: case GUMBO_TAG_H6: case GUMBO_TAG_HEADER: case GUMBO_TAG_FOOTER:
            return Layout::box;
        case GUMBO_TAG_P: case GUMBO_TAG_TR: case GUMBO_TAG_LI: case GUMBO_TAG_DT:
        case GUMBO_TAG_DD: case GUMBO_TAG_HR:
            return Layout::row;
        case GUMBO_TAG_TD: case GUMBO_TAG_TH: return Layout::cell;
        case GUMBO_TAG_SUP: return Layout::raised;
        case GUMBO_TAG_SUB: return Layout::lowered;
        case GUMBO_TAG_DEL: case GUMBO_TAG_S: case GUMBO_TAG_STRIKE: return Layout::struck;
        case GUMBO_TAG_U: case GUMBO_TAG_INS: return Layout::underlined;
        case GUMBO_TAG_BR: return Layout::line_break;
        case GUMBO_TAG_IMG: return Layout::picture;
        case GUMBO_TAG_SCRIPT: case GUMBO_TAG_STYLE: case GUMBO_TAG_TITLE: return Layout::hidden;
        default: return Layout::none;
    }
    // clang-format on
}

const GumboNode& parse_html(std::string_view html, Arena& arena) {
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    options.userdata = &arena;
    options.allocator = [](void* from, std::size_t size) {
        return static_cast<Arena*>(from)->allocate(size);
    };
    options.deallocator = [](void*, void*) {};
    return *gumbo_parse_with_options(&options, html.data(), html.size())->root;
}

std::span<const GumboNode* const> children_of(const GumboNode& element) {
    const GumboVector& children = element.v.element.children;
    return {reinterpret_cast<const GumboNode* const*>(children.data), children.length};
}

HtmlOutline outline_of(std::string_view html) { return Outliner{}.read(html); }

bool is_html(std::string_view text) {
    std::string_view start = trim_start(text);
    // A listing may have HTML in its comments.
    if (start.starts_with(';') || is_spelt(start.substr(0, 6), "[CODE]")) return false;
    if (take_prefix(start, "<") && (start.starts_with('!') || start.starts_with('?') ||
                                    take_tag_name(start) != GUMBO_TAG_UNKNOWN)) {
        return true;
    }
    constexpr std::array<std::string_view, 4> signs{"</pre>", "</PRE>", "</html>", "</td>"};
    return text.find("<br") != text.rfind("<br") || std::ranges::any_of(signs, [&](auto sign) {
               return text.find(sign) != std::string_view::npos;
           });
}

}  // namespace hp32
