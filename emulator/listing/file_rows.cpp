#include "emulator/listing/file_rows.h"

#include <utility>

#include "emulator/text/text.h"

namespace hp32 {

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

}  // namespace hp32
