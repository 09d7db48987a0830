#include "emulator/text/look_alikes.h"

#include <array>

#include "emulator/text/text.h"

namespace hp32 {
namespace {

struct LookAlikes {
    std::u32string_view symbols;
    std::string_view folded;
};

// The last few rows hold Greek and Cyrillic letters that pass for Latin ones.
constexpr auto look_alikes = std::to_array<LookAlikes>({{U"×✕✖⨯·∙⋅•∗", "*"},
                                                        {U"÷∕⁄", "/"},
                                                        {U"−–—‐‑‒", "-"},
                                                        {U"→⟶➔➝⇒►▶", "->"},
                                                        {U"↔⇆⇄⇔⟷≷", "<>"},
                                                        {U"≠", "!="},
                                                        {U"≤⩽≦", "<="},
                                                        {U"≥⩾≧", ">="},
                                                        {U"↑⬆▲ˆ", "^"},
                                                        {U"↓⬇▼", "↓"},
                                                        {U"Σ∑Ʃ", "Σ"},
                                                        {U"πΠ∏", "π"},
                                                        {U"θΘϑØø", "θ"},
                                                        {U"°º\u00A0\u200C\u200D\uFE0F", ""},
                                                        {U"\u0305¯‾", "\u0304"},
                                                        {U"χΧхХ", "X"},
                                                        {U"уУΥ", "Y"},
                                                        {U"АаΑ", "A"},
                                                        {U"ВΒ", "B"},
                                                        {U"Сс", "C"},
                                                        {U"ЕеΕ", "E"},
                                                        {U"НΗ", "H"},
                                                        {U"КΚ", "K"},
                                                        {U"МΜ", "M"},
                                                        {U"ОоΟο", "O"},
                                                        {U"РрΡ", "P"},
                                                        {U"ТΤ", "T"}});

}  // namespace

std::optional<std::string_view> look_alike_of(char32_t character) {
    if (character < 0x80) return std::nullopt;
    for (const LookAlikes& group : look_alikes) {
        if (group.symbols.find(character) != std::u32string_view::npos) return group.folded;
    }
    return std::nullopt;
}

std::string with_plain_signs(std::string_view text) {
    if (is_ascii(text)) return std::string{text};
    std::string plain;
    while (!text.empty()) {
        std::string_view character = take_character_text(text);
        const std::string_view whole = character;
        const std::string_view sign = look_alike_of(take_character(character)).value_or("");
        plain += sign == "-" || sign == "*" || sign == "/" ? sign : whole;
    }
    return plain;
}

}  // namespace hp32
