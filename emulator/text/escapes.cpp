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
    std::string_view text;
    std::string_view symbol;
};

/// Those that stand for ASCII are read but never written.
constexpr auto named_escapes = std::to_array<Escape>(
    {{"\\mul;", "×"},  {"\\div;", "÷"},  {"\\pi;", "π"},    {"\\sqr;", "²"},   {"\\powx;", "ˣ"},
     {"\\sqrt;", "√"}, {"\\down;", "↓"}, {"\\up;", "↑"},    {"\\rarr;", "→"},  {"\\le;", "≤"},
     {"\\ge;", "≥"},   {"\\neq;", "≠"},  {"\\theta;", "θ"}, {"\\Sig;", "Σ"},   {"\\integ;", "∫"},
     {"\\sig;", "σ"},  {"\\xbar;", "x̄"}, {"\\ybar;", "ȳ"},  {"\\xhat;", "x̂"},  {"\\yhat;", "ŷ"},
     {"\\deg;", "°"},  {"\\dots;", "…"}, {"\\block;", "■"}, {"\\blpar;", "("}, {"\\brpar;", ")"},
     {"\\exp;", "E"},  {"\\neg;", "-"}});

struct Unescaped {
    /// That of the escape; zero if there is none.
    std::size_t length = 0;
    std::string symbol{};
};

Unescaped leading_escape(std::string_view text) {
    constexpr std::size_t longest = 9;
    if (!text.starts_with('\\')) return {};
    text = text.substr(0, text.substr(0, longest).find(';') + 1);
    const auto named = std::ranges::find(named_escapes, text, &Escape::text);
    if (named != named_escapes.end()) return {text.size(), std::string{named->symbol}};
    if (!text.starts_with("\\x")) return {};
    std::uint32_t number = 0;
    const char* end = std::from_chars(text.data() + 2, &text.back(), number, 16).ptr;
    if (end != &text.back() || number < ' ' || number >= bad_byte) return {};
    Unescaped found{text.size()};
    append_character(found.symbol, number);
    return found;
}

}  // namespace

std::size_t escape_length(std::string_view text) { return leading_escape(text).length; }

std::string unescape(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const Unescaped found = leading_escape(text);
        if (found.length == 0) plain += text.front();
        plain += found.symbol;
        text.remove_prefix(std::max<std::size_t>(found.length, 1));
    }
    return plain;
}

std::string escape(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const auto named = std::ranges::find_if(named_escapes, [&](const Escape& each) {
            return each.symbol.size() > 1 && each.symbol[0] == text[0] &&
                   text.starts_with(each.symbol);
        });
        if (named != named_escapes.end()) {
            escaped += named->text;
            text.remove_prefix(named->symbol.size());
        } else if (const char32_t character = take_character(text);
                   character < 0x80 && character != '\\') {
            escaped += static_cast<char>(character);
        } else {
            escaped += fmt::format("\\x{:X};", static_cast<std::uint32_t>(character));
        }
    }
    return escaped;
}

}  // namespace hp32
