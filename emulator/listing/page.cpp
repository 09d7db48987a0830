#include "emulator/listing/page.h"

#include <algorithm>

#include "emulator/listing/text.h"

namespace hp32 {

namespace {

bool is_line_end(char32_t character) {
    return character == '\r' || character == '\v' || character == 0x85 || character == 0x2028 ||
           character == 0x2029;
}

bool is_odd_space(char32_t character) {
    return character == '\f' || character == 0xA0 || (character >= 0x2000 && character <= 0x200A) ||
           character == 0x202F || character == 0x205F || character == 0x3000;
}

/// The byte-order mark, soft hyphens, zero-width marks, and the Ctrl-Z that ends a DOS file.
bool is_invisible(char32_t character) {
    return character == 0xFEFF || character == 0xAD || character == 0x200B || character == 0x200E ||
           character == 0x200F || character == 0x2060 || character == 0x1A;
}

}  // namespace

std::optional<Diagnostic> encoding_fault(std::string_view bytes) {
    std::size_t row = 1;
    while (!bytes.empty()) {
        const char32_t character = take_character(bytes);
        if (character == '\n' || (character == '\r' && !bytes.starts_with('\n'))) ++row;
        if (character != bad_byte && character != 0) continue;
        return Diagnostic{.row = row, .message = "this is not UTF-8 text; save it as UTF-8"};
    }
    return std::nullopt;
}

std::string plain_text(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        const auto run = std::ranges::find_if(text, [](char c) { return c < ' ' || c > '~'; });
        plain.append(text.begin(), run);
        text = {run, text.end()};
        if (text.empty()) break;
        const char32_t character = take_character(text);
        if (is_invisible(character) || (character == '\r' && text.starts_with('\n'))) continue;
        append_character(plain, is_line_end(character)    ? U'\n'
                                : is_odd_space(character) ? U' '
                                                          : character);
    }
    return plain;
}

std::vector<Row> split_rows(std::string_view text) {
    std::vector<Row> rows;
    bool after_blank = true;
    for (std::size_t number = 1; !text.empty() && rows.size() <= max_rows; ++number) {
        const std::size_t length = std::min(text.find('\n'), text.size());
        const std::string_view row = trim_end(text.substr(0, length));
        if (!row.empty()) rows.push_back({row, number, after_blank});
        after_blank = row.empty();
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    return rows;
}

std::string as_comment(std::string_view text) {
    std::string spaced{trim_end(text)};
    std::ranges::replace_if(spaced, ascii::is_space, ' ');
    return printable(spaced);
}

}  // namespace hp32
