#include "emulator/listing/saving/file_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/phrase.h"
#include "emulator/machine/program.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

std::string take_front(std::string_view& text, std::size_t length) {
    std::string front{text.substr(0, length)};
    text.remove_prefix(front.size());
    return front;
}

/// Takes spaces of any kind, invisible marks, and any of `others`.
std::string take_padding(std::string_view& text, std::string_view others) {
    std::string_view rest = text;
    for (std::string_view next = rest; !next.empty(); rest = next) {
        take_character(next);
        const std::string plain = plain_text(rest.substr(0, rest.size() - next.size()));
        if (!trimmed(plain).empty() && others.find(plain) == std::string_view::npos) break;
    }
    return take_front(text, text.size() - rest.size());
}

/// The fewest words that spell `line`, or for a spelling that only its page explains, a cell.
std::size_t code_length(std::string_view text, const Line& line) {
    const std::size_t semicolon = find_semicolon(text);
    for (std::size_t end = 1; end <= semicolon; ++end) {
        std::string_view rest = text.substr(end);
        if (end < semicolon && take_padding(rest, "|").empty()) continue;
        const std::optional<Phrase> phrase = read_phrase(plain_text(text.substr(0, end)));
        if (phrase && same_step(phrase->line, line)) return end;
    }
    return trim_end(text.substr(0, std::min({semicolon, text.find("  "), text.find('\t')}))).size();
}

/// Where the comment starts in what follows the code. The row may hold only its first words.
std::size_t comment_start(std::string_view text, std::string_view comment) {
    if (comment.empty()) return std::string_view::npos;
    const std::size_t whole = text.rfind(comment);
    return whole != std::string_view::npos ? whole : text.find(take_word(comment));
}

std::size_t marker_column(const LineRow& row) {
    const std::size_t spaces = row.marker.size() - trim_start(row.marker).size();
    return text_width(row.margin + row.number + row.gap + row.code + row.marker.substr(0, spaces));
}

void move_marker(LineRow& row, std::size_t column) {
    if (!row.marker.starts_with(' ')) return;
    row.marker = std::string{trim_start(row.marker)};
    // Two spaces are all the mark that some comments have.
    const std::size_t fewest = row.marker.empty() ? 2 : 1;
    row.marker.insert(0, std::max(column, marker_column(row) + fewest) - marker_column(row), ' ');
}

}  // namespace

std::vector<FileRow> file_rows(std::string_view text) {
    std::vector<FileRow> rows;
    while (!text.empty()) {
        FileRow& row = rows.emplace_back();
        while (!text.empty() && row.end.empty()) {
            const std::string_view from = text;
            const char32_t character = take_character(text);
            if (character == '\r' && text.starts_with('\n')) text.remove_prefix(1);
            const std::string_view bytes = from.substr(0, from.size() - text.size());
            const bool is_plain = character >= ' ' && character <= '~';
            (!is_plain && plain_text(bytes) == "\n" ? row.end : row.text) += bytes;
        }
        row.plain = trimmed(plain_text(row.text));
    }
    return rows;
}

std::string patched_text(const std::vector<FileRow>& rows) {
    const std::string usual_end = rows[0].end.empty() ? "\n" : rows[0].end;
    std::string text;
    std::string_view end;
    bool is_blank = false;
    bool follows_gap = false;
    const auto write = [&](const std::string& row, const std::string& row_end) {
        // The blank rows on either side of a routine that has gone become one.
        if (std::exchange(follows_gap, false) && is_blank && row.empty()) return;
        text.append(end).append(row);
        end = row_end.empty() ? usual_end : row_end;
        is_blank = row.empty();
    };
    for (const FileRow& row : rows) {
        for (const std::string& added : row.above) write(added, usual_end);
        if (!row.is_dropped) write(row.text, row.end);
        follows_gap |= row.is_dropped;
        for (const std::string& added : row.below) write(added, usual_end);
    }
    return rows.back().end.empty() ? text : text.append(end);
}

std::string LineRow::text() const { return margin + number + gap + code + marker + comment + tail; }

void LineRow::set_code(std::string text) {
    const std::size_t column = marker_column(*this);
    code = std::move(text);
    if (marker.starts_with("  ")) move_marker(*this, column);
}

void LineRow::set_comment(std::string text, const LineRow& pattern) {
    if (text.empty()) {
        marker.clear();
    } else if (marker.empty()) {
        marker = pattern.marker;
        if (marker.starts_with("  ")) move_marker(*this, marker_column(pattern));
        if (trim_start(tail).starts_with(';')) tail.clear();
    }
    comment = std::move(text);
}

void LineRow::set_number(Label label, std::size_t count) {
    const std::optional<LineNumber> old = read_line_number(number);
    if (!old || (old->label == label && old->count == count)) return;
    const std::size_t start = number.starts_with('*') ? 1 : 0;
    const std::size_t end = number.size() - (old->closing != 0 || number.ends_with('*') ? 1 : 0);
    const bool is_padded =
        old->is_lettered() || old->is_padded || (old->closing == 0 && old->digits > 1);
    std::string name = fmt::format("{:0{}}", count, is_padded ? old->digits : 1);
    if (label != no_label) {
        // The third digit of `A300` is no padding.
        const bool is_calculators =
            !old->is_unusual && (old->digits == 2 || (old->digits == 3 && old->count >= 300));
        // `A 01` and `A-01` have a mark after the letter.
        const std::string mark =
            number.substr(start + 1, old->is_unusual && old->digits == 2 ? 1 : 0);
        name =
            is_calculators ? line_name(label, count) : std::string{label_name(label)} + mark + name;
    }
    if (ascii::is_lower(number[start])) name[0] = ascii::lower(name[0]);
    number.replace(start, end - start, name);
}

LineRow cut_line_row(std::string_view row, const Line& line, bool is_numbered) {
    LineRow parts{.margin = take_padding(row, ">|")};
    if (const std::optional<LineNumber> number = read_line_number(row)) {
        std::string_view rest = row.substr(number->length);
        std::string gap = take_padding(rest, "|");
        const bool has_code = !rest.empty() && !rest.starts_with(';') && !rest.starts_with("//");
        const bool stands_apart = !gap.empty() || number->label != no_label || number->closing != 0;
        if (has_code && stands_apart && (is_numbered || is_label(line))) {
            parts.number = row.substr(0, number->length);
            parts.gap = std::move(gap);
            row = rest;
        }
    }
    parts.code = take_front(row, code_length(row, line));
    if (const std::size_t start = comment_start(row, line.comment); start < row.size()) {
        parts.marker = take_front(row, start);
        parts.comment = take_front(
            row, row.starts_with(line.comment) ? line.comment.size() : trim_end(row).size());
    }
    parts.tail = row;
    return parts;
}

}  // namespace hp32
