#include <fmt/format.h>
#include <gumbo.h>

#include <algorithm>
#include <array>
#include <memory_resource>
#include <span>
#include <unordered_map>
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

bool can_nest(Layout layout) {
    return layout == Layout::box || layout == Layout::raised || layout == Layout::lowered ||
           layout == Layout::struck || layout == Layout::underlined;
}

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

/// The parser supplies the end tag of a cell, or of a row that another follows, in less time than
/// it reads one. `rest` is the text after the tag's name.
bool is_implied(GumboTag tag, std::string_view rest) {
    if (layout_of(tag) != Layout::row || !take_prefix(rest, ">"))
        return layout_of(tag) == Layout::cell;
    rest = trim_start(rest);
    return take_prefix(rest, "<") && take_tag_name(rest) == tag;
}

/// A tree is many small parts, which are quicker to make and to drop all together.
using Arena = std::pmr::monotonic_buffer_resource;

const GumboNode& parse(std::string_view html, Arena& arena) {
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

/// The text of `&times;` or the like.
std::string decoded(std::string_view entity) {
    Arena arena;
    const std::string html = "<body>" + std::string{entity};
    const GumboNode& body = *children_of(parse(html, arena)).back();
    std::string_view text = children_of(body).front()->v.text.text;
    return take_prefix(text, "\u00A0") ? no_break_space + plain_text(text) : plain_text(text);
}

/// A stretch of text. The parser sees one character for all those between two tags.
struct TextRun {
    std::string_view text;
    /// The row of the file that it starts in.
    std::size_t row = 0;
    /// Where its character stands in what the parser reads.
    std::size_t offset = 0;
    /// That of a tag before it which the parser need not see, as nothing is nested in it.
    Layout opening = Layout::none;
};

/// The parser takes long over each character, and its time grows with the square of the nesting and
/// of a tag's attributes. This pass checks the limits, sets the text aside, and leaves out the tags
/// and attributes that do nothing to the layout.
class Simplifier {
  public:
    explicit Simplifier(std::string_view html) {
        if (html.size() > max_html_bytes)
            fault = fmt::format("more than {} MB", max_html_bytes >> 20);
        while (!html.empty() && !fault) {
            const char* start = html.data();
            if (take_prefix(html, "<")) {
                read_tag(html);
            } else {
                read_text(html);
            }
            row_ += std::count(start, html.data(), '\n');
        }
    }

    std::string simple = "<body>";
    std::vector<TextRun> runs;
    std::optional<std::string> fault;

  private:
    void write(std::string_view text, Layout opening = Layout::none) {
        if (simple.ends_with('>')) simple += ' ';
        if (!trim_start(text).empty()) simple.back() = 'x';
        runs.push_back({text, row_, simple.size() - 1, opening});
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
        const auto [entity, is_new] = entities_.try_emplace(text);
        if (is_new) entity->second = decoded(text);
        write(entity->second);
        if (entities_.size() > max_html_entities) {
            fault = fmt::format("more than {} different entities", max_html_entities);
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
        if (++tags_ > max_html_tags) fault = fmt::format("more than {} tags", max_html_tags);
        if (can_nest(layout)) nest(tag, closes);
        if (layout == Layout::picture) {
            skip(html, attributes_length(html));
            simple.append("<").append(start, html.data());
            return;
        }
        const bool follows_plain_cell =
            layout == Layout::cell && !closes && simple.ends_with("<td>x");
        if (layout == Layout::line_break || follows_plain_cell) {
            write("", layout);
        } else if (layout != Layout::hidden && layout != Layout::none &&
                   !(closes && is_implied(tag, html))) {
            simple.append(closes ? "</" : "<").append(gumbo_normalized_tagname(stand_in(tag))) +=
                '>';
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
        const bool is_greek = tag == GUMBO_TAG_FONT ? has_any_word(attributes, {"SYMBOL"})
                                                    : contains(attributes, "family:Symbol");
        if (is_hidden || contains(attributes, "line-through")) write("", Layout::struck);
        if (contains(attributes, "overline")) write("¯");
        skip(html, attributes.size());
        if (is_greek) read_greek_letter(html);
    }

    /// Old pages get Σ from an S in the Symbol font.
    void read_greek_letter(std::string_view& html) {
        constexpr auto letters = std::to_array<std::pair<char, std::string_view>>(
            {{'S', "Σ"}, {'s', "σ"}, {'p', "π"}, {'q', "θ"}});
        for (const auto& [latin, greek] : letters) {
            if (!html.starts_with(latin) || !html.substr(1).starts_with('<')) continue;
            write(greek);
            return html.remove_prefix(1);
        }
    }

    void nest(GumboTag tag, bool closes) {
        if (!closes) open_.push_back(tag);
        if (open_.size() > max_html_nesting) {
            fault = fmt::format("elements nested more than {} deep", max_html_nesting);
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
        for (std::size_t count = 0; at < html.size() && html[at] != '>' && !fault; ++at) {
            const bool is_quote = html[at] == '"' || html[at] == '\'';
            if (is_quote && trim_end(html.substr(0, at)).ends_with('=')) {
                at = std::min(html.find(html[at], at + 1), html.size() - 1);
            } else if (at > 0 && !ascii::is_space(html[at]) &&
                       partings.find(html[at - 1]) != std::string_view::npos &&
                       ++count > max_html_attributes) {
                fault = fmt::format("a tag with more than {} attributes", max_html_attributes);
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

    std::size_t row_ = 1;
    std::unordered_map<std::string_view, std::string> entities_;
    std::vector<GumboTag> open_;
    std::size_t tags_ = 0;
};

class Renderer {
  public:
    Renderer(std::span<const TextRun> runs, const std::function<void(const SourceRow&)>& add)
        : runs_{runs}, add_{add} {}

    void render(const GumboNode& root) {
        visit(root);
        end_row();
    }

  private:
    void visit(const GumboNode& node) {
        if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE) write(node.v.text);
        if (node.type != GUMBO_NODE_ELEMENT) return;
        const GumboElement& element = node.v.element;
        const Layout layout = fills_cell(node) ? Layout::none : layout_of(element.tag);
        open(layout);
        if (layout == Layout::picture) {
            const GumboAttribute* words = gumbo_get_attribute(&element.attributes, "alt");
            // It may stand for a symbol, so it must not vanish from a line.
            write(words != nullptr ? plain_text(words->value) : "[picture]");
        }
        const std::size_t start = text_.size();
        count_nesting(element.tag, 1);
        for (const GumboNode* child : children_of(node)) visit(*child);
        if (layout == Layout::box || layout == Layout::row) end_row();
        if (layout == Layout::underlined) underline(text_, start);
        count_nesting(element.tag, -1);
    }

    /// Word processors wrap the text of each cell in a paragraph, which then starts no row.
    static bool fills_cell(const GumboNode& node) {
        const GumboTag tag = node.v.element.tag;
        const auto is_other = [&](const GumboNode* sibling) {
            return sibling != &node && sibling->type != GUMBO_NODE_WHITESPACE;
        };
        return (tag == GUMBO_TAG_P || tag == GUMBO_TAG_DIV) &&
               layout_of(node.parent->v.element.tag) == Layout::cell &&
               std::ranges::none_of(children_of(*node.parent), is_other);
    }

    void open(Layout layout) {
        if (layout == Layout::line_break) {
            put('\n');
            ++line_breaks_;
        }
        if (layout == Layout::raised) put('^');
        // A subscript is part of a name such as Cn,r, but never of a number.
        if (layout == Layout::lowered && !at_row_start() && ascii::is_digit(text_.back())) put('_');
        // A cell of several rows is a column, and the next one does not go on from its last row.
        if (layout == Layout::cell && std::exchange(line_breaks_, 0) > 1) end_row();
        if (layout == Layout::cell && !at_row_start()) put('\t');
        if (layout == Layout::box || layout == Layout::row) end_row();
    }

    void count_nesting(GumboTag tag, int step) {
        if (tag >= GUMBO_TAG_H1 && tag <= GUMBO_TAG_H6) before_ = std::max(before_, Break::blank);
        if (tag == GUMBO_TAG_PRE || tag == GUMBO_TAG_BLOCKQUOTE) before_ = Break::edge;
        preformatted_ += tag == GUMBO_TAG_PRE ? step : 0;
        quoted_ += tag == GUMBO_TAG_BLOCKQUOTE ? step : 0;
        struck_ += layout_of(tag) == Layout::struck ? step : 0;
    }

    void write(const GumboText& node) {
        const std::size_t start = node.start_pos.offset;
        for (auto run = std::ranges::lower_bound(runs_, start, {}, &TextRun::offset);
             run != runs_.end() && run->offset < start + node.original_text.length; ++run) {
            source_row_ = run->row;
            strikes_next_ |= run->opening == Layout::struck;
            open(run->opening);
            write(run->text);
        }
    }

    void write(std::string_view text) {
        for (const char c : text) {
            if (preformatted_ > 0 || !ascii::is_space(c)) {
                put(c == no_break_space ? ' ' : c);
            } else if (!at_row_start() && !ascii::is_space(text_.back())) {
                put(' ');
            }
            if (c == '\n') ++source_row_;
        }
    }

    void put(char c) {
        if (at_row_start()) {
            row_ = {.number = source_row_, .in_code = preformatted_ > 0, .is_quoted = quoted_ > 0};
        }
        if ((strikes_next_ || struck_ > 0) && !ascii::is_space(c)) {
            row_.is_struck = true;
            strikes_next_ = false;
        }
        if (c != '\n') return text_.push_back(c);
        row_.text = text_;
        row_.before = std::exchange(before_, Break::none);
        add_(row_);
        text_.clear();
    }

    void end_row() {
        if (!at_row_start()) put('\n');
    }

    [[nodiscard]] bool at_row_start() const { return text_.empty(); }

    std::span<const TextRun> runs_;
    const std::function<void(const SourceRow&)>& add_;
    Break before_ = Break::none;
    /// The row that is being written.
    SourceRow row_;
    std::string text_;
    std::size_t source_row_ = 1;
    /// Since the latest cell started.
    std::size_t line_breaks_ = 0;
    int preformatted_ = 0;
    int quoted_ = 0;
    int struck_ = 0;
    bool strikes_next_ = false;
};

}  // namespace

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

std::optional<std::string> render_html(std::string_view html,
                                       const std::function<void(const SourceRow&)>& add) {
    const Simplifier page{html};
    if (page.fault) return fmt::format("this HTML has {}; save the page as text", *page.fault);
    Arena arena;
    Renderer{page.runs, add}.render(parse(page.simple, arena));
    return std::nullopt;
}

}  // namespace hp32
