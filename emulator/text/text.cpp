#include "emulator/text/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace hp32 {

namespace {

struct StandIn {
    char32_t symbol;
    std::string_view text;
};

constexpr auto stand_ins = std::to_array<StandIn>(
    {{U'×', "*"},     {U'÷', "/"},     {U'−', "-"},     {U'–', "-"},    {U'—', "-"},
     {U'²', "^2"},    {U'ˣ', "^x"},    {U'√', "sqrt"},  {U'π', "PI"},   {U'Σ', "SUM"},
     {U'σ', "sdevp"}, {U'θ', "theta"}, {U'∫', "INTEG"}, {U'→', "->"},   {U'←', "<-"},
     {U'↓', "v"},     {U'↑', "^"},     {U'▼', "v"},     {U'▲', "^"},    {U'↔', "<>"},
     {U'≠', "!="},    {U'≤', "<="},    {U'≥', ">="},    {U'±', "+/-"},  {U'°', ""},
     {U'·', "."},     {U'•', "*"},     {U'■', "#"},     {U'‘', "'"},    {U'’', "'"},
     {U'“', "\""},    {U'”', "\""},    {U'«', "<<"},    {U'»', ">>"},   {U'Γ', "Gamma"},
     {U'ȳ', "ybar"},  {U'ŷ', "yhat"},  {0x304, "bar"},  {0x302, "hat"}, {U'ⁿ', "^n"}});

/// Marks that reorder text count as control characters: they could disguise a line.
bool is_control(char32_t character) {
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069) || character == bad_byte;
}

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

/// Moves the start of `text` that needs no care to `copy`. False if that was all of it.
bool copy_visible_ascii(std::string_view& text, std::string& copy) {
    std::size_t length = 0;
    while (length < text.size() && text[length] >= ' ' && text[length] <= '~') ++length;
    copy += text.substr(0, length);
    text.remove_prefix(length);
    return !text.empty();
}

void append_ascii(std::string& text, char32_t character) {
    const auto stand_in = std::ranges::find(stand_ins, character, &StandIn::symbol);
    if (stand_in != stand_ins.end()) {
        text += stand_in->text;
        return;
    }
    const std::size_t before = text.size();
    for (const char32_t part : decompose(character)) {
        if (part < 0x80) text += static_cast<char>(part);
    }
    if (text.size() == before) text += '?';
}

}  // namespace

char32_t take_character(std::string_view& text) {
    utf8proc_int32_t character = static_cast<unsigned char>(text.front());
    const utf8proc_ssize_t length =
        character < 0x80 ? 1
                         : utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                            std::ssize(text), &character);
    text.remove_prefix(length > 0 ? length : 1);
    return length > 0 ? static_cast<char32_t>(character) : bad_byte;
}

std::string_view take_character_text(std::string_view& text) {
    const std::string_view whole = text;
    take_character(text);
    return whole.substr(0, whole.size() - text.size());
}

void erase_last_character(std::string& text) {
    while (!text.empty() && ascii::is_continuation(text.back())) text.pop_back();
    if (!text.empty()) text.pop_back();
}

void append_character(std::string& text, char32_t character) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length =
        utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    for (utf8proc_ssize_t at = 0; at < length; ++at) text += static_cast<char>(bytes[at]);
}

std::u32string decompose(char32_t character) {
    std::array<utf8proc_int32_t, 4> parts{};
    const utf8proc_ssize_t count = utf8proc_decompose_char(
        static_cast<utf8proc_int32_t>(character), parts.data(), parts.size(),
        static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT), nullptr);
    if (count < 0 || count > std::ssize(parts)) return {character};
    return {parts.begin(), parts.begin() + count};
}

std::size_t text_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const auto character = static_cast<utf8proc_int32_t>(take_character(text));
        width += character == '\t'  ? 8 - width % 8
                 : character < 0x80 ? 1
                                    : utf8proc_charwidth(character);
    }
    return width;
}

std::string printable(std::string_view text) {
    std::string safe;
    while (copy_visible_ascii(text, safe)) {
        const char32_t character = take_character(text);
        append_character(safe, is_control(character) ? U'\uFFFD' : character);
    }
    return safe;
}

std::string plain_text(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    while (copy_visible_ascii(text, plain)) {
        const char32_t character = take_character(text);
        if (is_invisible(character) || (character == '\r' && text.starts_with('\n'))) continue;
        append_character(plain, is_line_end(character)    ? U'\n'
                                : is_odd_space(character) ? U' '
                                : character == bad_byte   ? U'\uFFFD'
                                                          : character);
    }
    return plain;
}

std::string to_ascii(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if (character < 0x80) {
            plain += static_cast<char>(character);
        } else {
            append_ascii(plain, character);
        }
    }
    return plain;
}

std::string excerpt(std::string_view text) {
    constexpr int most_characters = 40;
    text = trimmed(text);
    std::string_view rest = text;
    for (int count = 0; count < most_characters && !rest.empty(); ++count) take_character(rest);
    std::string start{text.substr(0, text.size() - rest.size())};
    std::ranges::replace_if(start, ascii::is_space, ' ');
    return "`" + printable(start) + (rest.empty() ? "`" : "...`");
}

std::vector<std::string_view> words_of(std::string_view text) {
    std::vector<std::string_view> words;
    for (auto word = take_word(text); !word.empty(); word = take_word(text)) words.push_back(word);
    return words;
}

}  // namespace hp32
