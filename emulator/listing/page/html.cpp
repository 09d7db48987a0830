#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "emulator/listing/page/html_outline.h"
#include "emulator/listing/page/source.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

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
        if (layout == Layout::cell && std::exchange(line_breaks_, 0) > 1) {
            end_row();
            before_ = Break::edge;
        }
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

std::optional<std::string> render_html(std::string_view html,
                                       const std::function<void(const SourceRow&)>& add) {
    const HtmlOutline page = outline_of(html);
    if (page.fault) return fmt::format("this HTML has {}; save the page as text", *page.fault);
    Arena arena;
    Renderer{page.runs, add}.render(parse_html(page.tags, arena));
    return std::nullopt;
}

}  // namespace hp32
