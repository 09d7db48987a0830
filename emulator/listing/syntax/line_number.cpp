#include "emulator/listing/syntax/line_number.h"

#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::size_t most_number_digits = 6;

/// The digit that a letter is mistaken for, or the character itself.
char digit_meant(char c) { return c == 'O' || c == 'o' ? '0' : c == 'l' || c == 'I' ? '1' : c; }

/// Reads the digits that start `text` into `number`. Letters count only in a word that ends there.
void read_count(std::string_view text, LineNumber& number) {
    std::size_t length = 0;
    while (length < text.size() && length <= most_number_digits &&
           ascii::is_digit(digit_meant(text[length]))) {
        ++length;
    }
    const bool ends_word = length == text.size() || !ascii::is_alphanumeric(text[length]);
    bool has_digit = false;
    for (const char c : text.substr(0, length)) {
        if (!ascii::is_digit(c) && (!ends_word || number.label == no_label)) break;
        has_digit |= ascii::is_digit(c);
        number.misspelt |= !ascii::is_digit(c);
        number.count = 10 * number.count + (digit_meant(c) - '0');
        ++number.digits;
    }
    if (!has_digit) number.digits = 0;
}

}  // namespace

std::optional<LineNumber> read_line_number(std::string_view text) {
    if (text.empty()) return std::nullopt;
    LineNumber number;
    std::size_t at = 0;
    std::uint32_t hundreds = 0;
    if (ascii::is_letter(text[0])) {
        number.label = label_named(ascii::upper(text[at++]));
        hundreds = text.substr(1).starts_with('.') ? 1 : text.substr(1).starts_with(',') ? 2 : 0;
        at += hundreds > 0 ? 1 : 0;
    }
    read_count(text.substr(at), number);
    const std::size_t fewest = number.label == no_label ? 1 : 2;
    if (number.digits < fewest || number.digits > (hundreds > 0 ? 2 : most_number_digits)) {
        return {};
    }
    number.count += 100 * hundreds;
    at += number.digits;

    // After a letter, a dash is the instruction.
    const std::string_view rest = text.substr(at);
    const std::string_view closings = number.label == no_label ? ".:-)" : ".:)";
    if (!rest.empty() && closings.find(rest[0]) != std::string_view::npos &&
        (rest.size() == 1 || !ascii::is_digit(rest[1]))) {
        number.closing = text[at++];
    }
    number.length = static_cast<std::uint8_t>(at);
    return number;
}

}  // namespace hp32
