#include "emulator/listing/page/source.h"

#include <algorithm>
#include <set>
#include <utility>

#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/line_number.h"
#include "emulator/listing/syntax/words.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr auto nowhere = std::string_view::npos;

bool is_fence(std::string_view row) {
    const bool has_tildes = row.starts_with("~~~") && !contains(row, " ");
    return has_tildes ||
           (row.starts_with("```") && row.find('`', row.find_first_not_of('`')) == nowhere);
}

/// Removes the `> ` of mail. A `>` alone is the second key of a test if `x?0` stands above it.
bool take_quoting(std::string_view& row, bool follows_test) {
    const std::size_t length = row.size();
    while (row.starts_with("> ") || row.starts_with(">>") || (row == ">" && !follows_test)) {
        row.remove_prefix(row.starts_with("> ") ? 2 : 1);
    }
    return row.size() < length;
}

/// `- ` could be a subtraction, so only a list that opens with a label has bullets. For a row with
/// a label this gives its bullet, which may be empty.
std::optional<std::string_view> bullet_of_label(std::string_view row) {
    std::string_view item = row;
    for (const std::string_view bullet : {"- ", "* ", "• "}) {
        if (take_prefix(item, bullet)) break;
    }
    const std::string_view bullet = row.substr(0, row.size() - item.size());
    if (const auto number = read_line_number(item)) item.remove_prefix(number->length);
    if (!is_spelt(trim_start(item).substr(0, 4), "LBL ")) return std::nullopt;
    return bullet;
}

/// A spreadsheet's row, `A01,"Cn,r",choose`: gives the character that parts its cells.
char spreadsheet_separator(std::string_view row) {
    const bool is_quoted = take_prefix(row, "\"");
    const std::optional<LineNumber> number = read_line_number(row);
    if (!number || !number->is_lettered() || number->is_unusual) return 0;
    row.remove_prefix(number->length);
    if (is_quoted) take_prefix(row, "\"");
    if (row.size() < 2) return 0;
    const bool is_separator =
        row[0] == ',' || (row[0] == ';' && row[1] != ' ') || (row[0] == '\t' && is_quoted);
    return is_separator ? row[0] : '\0';
}

/// Text copied from a terminal may have its colour codes: an escape, then `[1;32m` or the like.
/// What follows a `;` is a comment, and stays as it is.
std::string without_colours(std::string_view text) {
    std::string plain;
    bool in_comment = false;
    while (!text.empty()) {
        const bool may_be_code = !in_comment && text.starts_with("\x1B[");
        const std::size_t end = may_be_code ? text.find_first_not_of("0123456789;", 2) : nowhere;
        if (end != nowhere && text[end] == 'm') {
            text.remove_prefix(end + 1);
            continue;
        }
        in_comment = text[0] == ';' || (in_comment && text[0] != '\n');
        plain += text[0];
        text.remove_prefix(1);
    }
    return plain;
}

/// True if `text` starts with `mark` and has it again soon. As in Markdown, stars and tildes must
/// touch the words between them, which those of `A ** 2 + B ** 2` do not.
bool opens_emphasis(std::string_view text, std::string_view mark) {
    constexpr std::size_t longest_emphasis = 400;
    const std::size_t end = text.substr(0, longest_emphasis).find(mark, mark.size() + 1);
    if (end == nowhere) return false;
    const bool ends_word = end + 2 >= text.size() || !ascii::is_alphanumeric(text[end + 2]);
    return mark == "`" ||
           (ends_word && !ascii::is_space(text[mark.size()]) && !ascii::is_space(text[end - 1]));
}

/// A forum's tag: `[b]`, `[/b]` or `[quote="Ann"]`.
struct Tag {
    std::string_view name;
    std::size_t length = 0;
    bool closes = false;
};

std::optional<Tag> tag_at(std::string_view text) {
    constexpr std::size_t longest_tag = 300;
    Tag tag{{}, text.substr(0, longest_tag).find(']') + 1, text.starts_with("[/")};
    if (tag.length == 0) return std::nullopt;
    text.remove_prefix(tag.closes ? 2 : 1);
    tag.name = {text.begin(), std::ranges::find_if_not(text, ascii::is_letter)};
    const bool is_whole = !tag.name.empty() && contains("]= :", text.substr(tag.name.size(), 1));
    return is_whole ? std::optional{tag} : std::nullopt;
}

/// Takes the marks out of one row after another.
class Unmarker {
  public:
    /// `[i]` and `[B]` are also keys, so a tag counts only if the page closes one of its name.
    explicit Unmarker(std::string_view text) {
        source_.text->reserve(text.size() + 1);
        source_.rows.reserve(most_rows_in(text));
        for (auto at = text.find("[/"); at != nowhere; at = text.find("[/", at + 2)) {
            constexpr std::size_t most_tags = 100;
            const std::optional<Tag> tag = tag_at(text.substr(at));
            if (tag && closed_tags_.size() < most_tags) closed_tags_.insert(tag->name);
        }
    }

    void add(const SourceRow& row) {
        add_break(row.before);
        row_ = row;
        std::string_view text = trim_end(row.text);
        row_.is_quoted |= take_quoting(text, follows_test_);
        if (!text.empty()) follows_test_ = text.size() >= 3 && text[text.size() - 2] == '?';
        if (is_fence(trim_start(text))) return set_code(!in_code_);
        has_tag_ = false;
        if (const char separator = spreadsheet_separator(text); separator != 0) {
            write_spreadsheet_row(text, separator);
        } else {
            write_unmarked(text);
        }
        // A row of nothing but tags is no blank row.
        if (!has_tag_ || !trimmed(text_).empty()) end_row();
        text_.clear();
    }

    Source finish() && {
        if (source_.rows.size() > max_rows) return {.fault = too_many_rows()};
        std::string_view text = *source_.text;
        for (SourceRow& row : source_.rows) {
            row.text = text.substr(0, row.text.size());
            text.remove_prefix(row.text.size() + 1);
        }
        return std::move(source_);
    }

  private:
    void write_spreadsheet_row(std::string_view text, char separator) {
        bool in_quotes = false;
        for (const char c : text) {
            in_quotes = in_quotes != (c == '"');
            if (c != '"') text_ += c == separator && !in_quotes ? '\t' : c;
        }
    }

    void write_unmarked(std::string_view text) {
        const bool has_edge = trim_start(text).starts_with('|');
        // A row's first bar is no cell's edge if it stands in a comment or an equation.
        const std::size_t bar =
            std::min(text.find(" | "), text.ends_with(" |") ? text.size() : nowhere);
        const bool is_table = has_edge || (bar < text.find(';') && bar < text.find("EQN:"));
        if (has_edge) text = trim_start(trim_start(text).substr(1));
        in_comment_ = false;
        closing_ = {};
        while (!text.empty()) {
            const auto is_mark = [](char c) {
                return c == '*' || c == '~' || c == '[' || c == '\\' || c == '`' || c == '|' ||
                       c == ';';
            };
            const std::string_view plain{text.begin(), std::ranges::find_if(text, is_mark)};
            write(plain);
            text.remove_prefix(plain.size());
            if (text.empty() || take_tag(text) || take_markdown(text)) continue;
            in_comment_ |= text[0] == ';' && !is_table && closing_.empty() && !text_.ends_with('`');
            write(is_table && text[0] == '|' ? "\t" : text.substr(0, 1));
            text.remove_prefix(1);
        }
    }

    void write(std::string_view text) {
        text_ += text;
        row_.is_struck |= (in_struck_tag_ || closing_ == "~~") && !trimmed(text).empty();
    }

    /// Emphasis, backquotes and escapes. What follows a `;` is a comment, and stays as it is.
    bool take_markdown(std::string_view& text) {
        if (!closing_.empty() && take_prefix(text, closing_)) {
            closing_ = {};
            return true;
        }
        if (in_comment_) return false;
        if (text.size() > 1 && text[0] == '\\' && contains("*-+<>[]_!#.", text.substr(1, 1))) {
            write(text.substr(1, 1));
            text.remove_prefix(2);
            return true;
        }
        const std::string_view mark = text.substr(0, text[0] == '`' ? 1 : 2);
        const std::string_view start = std::string_view{text_}.substr(0, 24);
        if (mark == "`" && contains(start, "EQN:") && !text_.ends_with("EQN: ")) return false;
        // The stars of `A**2+B**2` are powers: emphasis starts a word, and no message.
        const bool starts_word =
            text_.empty() || (ascii::is_space(text_.back()) && !text_.ends_with("EQN: "));
        const bool opens = closing_.empty() &&
                           (mark == "`" || ((mark == "**" || mark == "~~") && starts_word)) &&
                           opens_emphasis(text, mark);
        if (opens) closing_ = mark;
        if (opens || mark == "`") text.remove_prefix(mark.size());
        return opens || mark == "`";
    }

    bool take_tag(std::string_view& text) {
        const std::optional<Tag> tag = text[0] == '[' ? tag_at(text) : std::nullopt;
        if (!tag) return false;
        const bool is_code = is_spelt(tag->name, "CODE") || is_spelt(tag->name, "PRE");
        const bool is_quote = is_spelt(tag->name, "QUOTE");
        const bool is_kept = in_comment_ && in_code_ && !(is_code && tag->closes);
        if (is_kept || (!is_code && !is_quote && !closed_tags_.contains(tag->name))) return false;
        text.remove_prefix(tag->length);
        has_tag_ = true;
        if (is_spelt(tag->name, "S")) in_struck_tag_ = !tag->closes;
        if (is_spelt(tag->name, "U") && tag->closes) underline(text_, underlined_);
        if (is_spelt(tag->name, "U")) underlined_ = text_.size();
        if (is_spelt(tag->name, "SUP") && !tag->closes) write("^");
        if (is_spelt(tag->name, "IMG") && !tag->closes) write("[picture] ");
        if (!is_code && !is_quote) return true;
        end_row();
        in_comment_ = false;
        if (is_quote) quotes_ = std::max(quotes_ + (tag->closes ? -1 : 1), 0);
        set_code(is_code ? !tag->closes : in_code_);
        return true;
    }

    void set_code(bool in_code) {
        in_code_ = in_code;
        add_break(Break::edge);
    }

    void end_row() {
        std::string_view text = text_;
        if (const auto bullet = bullet_of_label(text)) bullet_ = *bullet;
        take_prefix(text, bullet_);
        text = trim_end(text);
        if (text.empty()) add_break(Break::blank);
        if (!text.empty() && source_.rows.size() <= max_rows) {
            source_.text->append(text).push_back('\n');
            source_.rows.push_back({text, row_.number, std::exchange(pending_, Break::none),
                                    row_.in_code || in_code_, row_.is_quoted || quotes_ > 0,
                                    row_.is_struck});
        }
        text_.clear();
    }

    void add_break(Break kind) { pending_ = std::max(pending_, kind); }

    /// Until it is finished, only the lengths of its rows' texts are right.
    Source source_{.text = std::make_unique<std::string>()};
    Break pending_ = Break::blank;
    std::set<std::string_view> closed_tags_;
    bool follows_test_ = false;
    std::string bullet_;
    int quotes_ = 0;
    bool in_code_ = false;
    bool in_struck_tag_ = false;

    /// The row that is being written, and the mark that will end its open emphasis.
    SourceRow row_;
    std::string text_;
    std::string_view closing_;
    bool in_comment_ = false;
    bool has_tag_ = false;
    /// Where in its text the latest underlining starts.
    std::size_t underlined_ = 0;
};

}  // namespace

void underline(std::string& text, std::size_t start) {
    if (text.size() != start + 1) return;
    if (text.back() == '<' || text.back() == '>') text += '=';
    if (text.back() == '+') text += "/-";
}

Source read_source(std::string_view text) {
    const bool has_escapes = contains(text, "\x1B");
    const std::string uncoloured = has_escapes ? without_colours(text) : "";
    if (has_escapes) text = uncoloured;
    Unmarker unmarker{text};
    if (is_html(text)) {
        auto fault = render_html(text, [&](const SourceRow& row) { unmarker.add(row); });
        return fault ? Source{.fault = std::move(fault)} : std::move(unmarker).finish();
    }
    for (const Row& row : split_rows(text)) {
        unmarker.add({row.text, row.number, row.after_blank ? Break::blank : Break::none});
    }
    return std::move(unmarker).finish();
}

}  // namespace hp32
