#include "emulator/listing/page/markup.h"

#include <algorithm>

#include "emulator/listing/syntax/line_number.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

bool is_fence_row(std::string_view row) {
    return (row.starts_with(fence) && row.find('`', 4) == std::string_view::npos) ||
           row.starts_with("~~~") || is_spelt(row, "[CODE]") || is_spelt(row, "[/CODE]");
}

/// A `>` alone is the second key of a test if `x?0` or `x?y` stands above it.
std::string_view without_quoting(std::string_view row, std::string_view above) {
    const bool ends_test = above.size() >= 3 && above[above.size() - 2] == '?';
    while (row.starts_with("> ") || row.starts_with(">>") || (row == ">" && !ends_test)) {
        row.remove_prefix(row.starts_with("> ") ? 2 : 1);
    }
    return row;
}

void append_unmarked(std::string& text, std::string_view row) {
    const bool is_table = trim_start(row).starts_with('|');
    const bool has_emphasis = row.find("**") != row.rfind("**");
    if (is_table) row = trim_start(trim_start(row).substr(1));
    while (!row.empty()) {
        const auto is_mark = [](char c) {
            return c == '*' || c == '[' || c == '\\' || c == '`' || c == '|';
        };
        const std::size_t length = std::ranges::find_if(row, is_mark) - row.begin();
        text += row.substr(0, length);
        row.remove_prefix(length);
        if (row.empty()) break;
        if (has_emphasis && take_prefix(row, "**")) continue;
        if (row[0] == '[' && (take_prefix(row, "[CODE]") || take_prefix(row, "[/CODE]"))) continue;
        if (row.starts_with("\\*") || row.starts_with("\\-") || row.starts_with("\\+") ||
            row.starts_with("\\<") || row.starts_with("\\>")) {
            row.remove_prefix(1);
        }
        if (row[0] != '`') text += is_table && row[0] == '|' ? '\t' : row[0];
        row.remove_prefix(1);
    }
}

/// A spreadsheet's row, `A01,"Cn,r",choose`: gives the comma or semicolon that parts its cells.
char cell_separator(std::string_view row) {
    const bool is_quoted = take_prefix(row, "\"");
    const std::optional<LineNumber> number = read_line_number(row);
    if (!number || number->label == no_label) return 0;
    row.remove_prefix(number->length);
    if (is_quoted) take_prefix(row, "\"");
    return row.size() > 1 && (row[0] == ',' || row[0] == ';') && row[1] != ' ' ? row[0] : '\0';
}

void append_cells(std::string& text, std::string_view row, char separator) {
    bool in_quotes = false;
    for (const char c : row) {
        in_quotes = in_quotes != (c == '"');
        if (c != '"') text += c == separator && !in_quotes ? '\t' : c;
    }
}

/// Removes the letter of `A 01` or `A-01` with the gap after it, and gives the letter.
std::string_view take_parted_letter(std::string_view& row) {
    const std::string_view start = trim_start(row);
    const bool is_parted = start.size() > 5 && ascii::is_upper(start[0]) &&
                           (start[1] == ' ' || start[1] == '-') && ascii::is_digit(start[2]) &&
                           ascii::is_digit(start[3]) && ascii::is_space(start[4]);
    if (!is_parted) return {};
    row = start.substr(2);
    return start.substr(0, 1);
}

/// Removes the letter of `A2` and gives `A0`, in a routine that opened with `A1 LBL A`.
std::string take_short_number(std::string_view& row, char& routine) {
    const std::string_view start = trim_start(row);
    if (start.size() < 4 || !ascii::is_upper(start[0]) || !ascii::is_digit(start[1]) ||
        !ascii::is_space(start[2])) {
        return {};
    }
    if (start[1] == '1' && trim_start(start.substr(2)).starts_with("LBL")) routine = start[0];
    if (start[0] != routine) return {};
    if (start[1] == '9') routine = 0;
    row = start.substr(1);
    return {start[0], '0'};
}

/// `- ` could be a subtraction, so only a list that opens with a label has bullets.
bool opens_bulleted_listing(std::string_view row) {
    return (take_prefix(row, "- ") || take_prefix(row, "* ")) &&
           (take_prefix(row, "LBL ") || take_prefix(row, "`LBL "));
}

}  // namespace

std::string strip_markup(std::string_view text) {
    std::string plain;
    plain.reserve(text.size() + 1);
    std::string_view above;
    std::string_view bullet;
    char short_numbered = 0;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find('\n'), text.size());
        std::string_view row = without_quoting(trim_end(text.substr(0, length)), above);
        text.remove_prefix(std::min(length + 1, text.size()));
        if (!row.empty()) above = row;

        if (!row.starts_with(bullet)) bullet = {};
        if (opens_bulleted_listing(row)) bullet = row.substr(0, 2);
        row.remove_prefix(bullet.size());
        if (is_fence_row(trim_start(row))) {
            plain += fence;
        } else if (const char separator = cell_separator(row); separator != 0) {
            append_cells(plain, row, separator);
        } else {
            plain += take_parted_letter(row);
            plain += take_short_number(row, short_numbered);
            append_unmarked(plain, row);
        }
        plain += '\n';
    }
    return plain;
}

}  // namespace hp32
