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
    bool has_true_digit = false;
    for (const char c : text.substr(0, length)) {
        if (!ascii::is_digit(c) && (!ends_word || number.label == no_label)) break;
        has_true_digit |= ascii::is_digit(c);
        number.misspelt |= !ascii::is_digit(c);
        number.count = 10 * number.count + (digit_meant(c) - '0');
        ++number.digits;
    }
    if (!has_true_digit) number.digits = 0;
}

/// `A004*` with nothing after it is a multiplication.
bool has_star(std::string_view rest) {
    if (rest.starts_with("*LBL")) return true;
    if (!rest.starts_with('*') || rest.size() < 3 || !ascii::is_space(rest[1])) return false;
    rest = trim_start(rest.substr(1));
    return !rest.empty() && !rest.starts_with(';');
}

}  // namespace

std::optional<LineNumber> read_line_number(std::string_view text) {
    if (text.size() < 2) return std::nullopt;
    LineNumber number;
    std::size_t at = text[0] == '*' && ascii::is_upper(text[1]) ? 1 : 0;
    std::uint32_t hundreds = 0;
    if (ascii::is_letter(text[at])) {
        number.label = label_named(ascii::upper(text[at++]));
        const char mark = at < text.size() ? text[at] : '\0';
        hundreds = mark == '.' ? 1 : mark == ',' ? 2 : 0;
        number.is_unusual = mark == ' ' || mark == '-' || mark == '\t';
        at += hundreds > 0 || number.is_unusual ? 1 : 0;
    }
    read_count(text.substr(at), number);
    if (number.digits == 0 || number.digits > most_number_digits) return std::nullopt;
    // A spreadsheet may have the letter and the count in cells of their own.
    if ((hundreds > 0 || number.is_unusual) && number.digits != 2 && text[1] != '\t') {
        return std::nullopt;
    }
    number.is_unusual |= number.is_lettered() && number.digits == 1;
    number.is_padded = number.digits > 1 && text[at] == '0';
    number.count += 100 * hundreds;
    at += number.digits;

    // After a letter, a dash is the instruction.
    const std::string_view rest = text.substr(at);
    const std::string_view closings = number.is_lettered() ? ".:)" : ".:-)";
    if (!rest.empty() && closings.find(rest[0]) != std::string_view::npos &&
        (rest.size() == 1 || !ascii::is_digit(rest[1]))) {
        number.closing = text[at++];
    } else if (has_star(rest) && (number.is_lettered() || number.is_padded)) {
        ++at;
    }
    number.length = static_cast<std::uint8_t>(at);
    return number;
}

}  // namespace hp32
