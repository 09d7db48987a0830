#include "emulator/text/escapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "emulator/text/text.h"

namespace hp32 {

namespace {

struct Escape {
    char32_t character = 0;
    std::string_view text{};
};

constexpr auto named_escapes = std::to_array<Escape>({{U'×', "\\mul;"},
                                                      {U'÷', "\\div;"},
                                                      {U'π', "\\pi;"},
                                                      {U'²', "\\sqr;"},
                                                      {U'ˣ', "\\powx;"},
                                                      {U'√', "\\sqrt;"},
                                                      {U'↓', "\\down;"},
                                                      {U'↑', "\\up;"},
                                                      {U'≤', "\\le;"},
                                                      {U'≥', "\\ge;"},
                                                      {U'≠', "\\neq;"},
                                                      {U'→', "\\rarr;"},
                                                      {U'θ', "\\theta;"},
                                                      {U'Σ', "\\Sig;"},
                                                      {U'∫', "\\integ;"},
                                                      {U'(', "\\blpar;"},
                                                      {U')', "\\brpar;"}});

Escape leading_escape(std::string_view text) {
    constexpr std::size_t longest = 9;
    if (!text.starts_with('\\')) return {};
    text = text.substr(0, text.substr(0, longest).find(';') + 1);
    const auto* named = std::ranges::find(named_escapes, text, &Escape::text);
    if (named != named_escapes.end()) return *named;
    if (!text.starts_with("\\x")) return {};
    std::uint32_t number = 0;
    const char* end = std::from_chars(text.data() + 2, &text.back(), number, 16).ptr;
    return end == &text.back() && number >= ' ' && number < bad_byte ? Escape{number, text}
                                                                     : Escape{};
}

}  // namespace

std::size_t escape_length(std::string_view text) { return leading_escape(text).text.size(); }

std::string unescape(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const Escape found = leading_escape(text);
        if (found.text.empty()) {
            plain += text.front();
        } else {
            append_character(plain, found.character);
        }
        text.remove_prefix(std::max<std::size_t>(found.text.size(), 1));
    }
    return plain;
}

std::string escape(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        const auto* named = std::ranges::find(named_escapes, character, &Escape::character);
        if (character < 0x80 && character != '\\') {
            escaped += static_cast<char>(character);
        } else if (named != named_escapes.end()) {
            escaped += named->text;
        } else {
            escaped += fmt::format("\\x{:X};", static_cast<std::uint32_t>(character));
        }
    }
    return escaped;
}

bool has_named_escapes(std::string_view text) {
    return escape(text).find("\\x") == std::string::npos;
}

}  // namespace hp32
