#include "emulator/listing/syntax/written_number.h"

#include <algorithm>
#include <array>
#include <string>

#include "emulator/text/look_alikes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Folding the whole text would also join `1 2` and flatten `10²`.
std::string with_plain_exponent(std::string text) {
    for (const std::string_view typed : {"EEX", "ᴇ", " E", "E "}) {
        if (const auto at = text.find(typed); at != std::string::npos) {
            text.replace(at, typed.size(), "E");
        }
    }
    return text;
}

/// True for `12,345,678`, where `separator` is the comma.
bool has_thousands(std::string_view whole, char separator) {
    if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
    if (whole.size() % 4 == 0 || whole.starts_with('0')) return false;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        if ((whole[at] == separator) != ((whole.size() - at) % 4 == 0)) return false;
    }
    return true;
}

bool may_be_number(std::string_view text) {
    const auto is_foreign = [](char c) {
        return ascii::is_letter(c) && c != 'e' && c != 'E' && c != 'X';
    };
    return !text.empty() && !ascii::is_letter(text.front()) &&
           std::ranges::any_of(text, ascii::is_digit) && std::ranges::none_of(text, is_foreign);
}

}  // namespace

std::optional<ParsedNumber> read_number_strictly(std::string_view text, RadixMark mark) {
    if (!may_be_number(text) || text.back() == ',') return std::nullopt;
    const bool is_point = mark == RadixMark::point;
    if (const auto plain = is_point ? parse_number(text) : std::nullopt) return plain;
    const std::string plain = with_plain_exponent(with_plain_signs(text));
    const std::size_t end = std::min(plain.find_first_of(is_point ? ".eE" : ",eE"), plain.size());
    std::string whole = plain.substr(0, end);
    if (const auto at = whole.find_first_of(",. "); at != std::string::npos) {
        const char separator = whole[at];
        if (!has_thousands(whole, separator)) return std::nullopt;
        std::erase(whole, separator);
    }
    std::string rest = plain.substr(end);
    if (rest.starts_with(',')) rest[0] = '.';
    return parse_number(whole + rest);
}

std::optional<ParsedNumber> read_number(std::string_view text, RadixMark mark) {
    const RadixMark other = mark == RadixMark::point ? RadixMark::comma : RadixMark::point;
    const std::optional<ParsedNumber> number = read_number_strictly(text, mark);
    return number ? number : read_number_strictly(text, other);
}

}  // namespace hp32
