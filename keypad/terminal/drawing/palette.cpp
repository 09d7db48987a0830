#include "keypad/terminal/drawing/palette.h"

#include <array>

namespace hp32 {

namespace {

/// For 256 colours, for 8, and for none.
struct Inks {
    Ink rich;
    Ink basic;
    Emphasis plain;
};

// clang-format off
Inks inks_of(Style style) {
    using enum Emphasis;
    enum : short { own = -1, black, red, green, yellow, blue, magenta, cyan, white };
    constexpr short face = 235;
    constexpr short glass = 151;
    switch (style) {
        case Style::dim:          return {{244, own},        {own, own, dim},         dim};
        case Style::heading:      return {{172, own, bold},  {yellow, own, bold},     bold};
        case Style::strong:       return {{own, own, bold},  {own, own, bold},        bold};
        case Style::marked:       return {{16, 222},         {black, yellow},         reverse};
        case Style::cursor:       return {{231, 24},         {white, blue},           underline};
        case Style::changed:      return {{16, 114},         {black, green},          reverse};
        case Style::comment:      return {{66, own},         {cyan, own},             dim};
        case Style::error:        return {{167, own, bold},  {red, own, bold},        bold};
        case Style::good:         return {{71, own, bold},   {green, own, bold},      bold};
        case Style::bar:          return {{252, 238},        {white, blue},           reverse};
        case Style::bar_key:      return {{222, 238, bold},  {yellow, blue, bold},    reverse_bold};
        case Style::body:         return {{245, face},       {white, black},          none};
        case Style::body_edge:    return {{face, own},       {black, own},            dim};
        case Style::brand:        return {{223, face, bold}, {white, black, bold},    bold};
        case Style::lcd:          return {{233, glass, bold}, {black, green},         reverse_bold};
        case Style::lcd_faint:    return {{238, glass},      {black, green},          reverse};
        case Style::key:          return {{231, 239, bold},  {black, white},          reverse};
        case Style::key_edge:     return {{237, face},       {black, black},          dim};
        case Style::key_lit:      return {{16, 229, bold},   {white, red, bold},      bold};
        case Style::left_key:     return {{16, 208, bold},   {black, yellow},         reverse};
        case Style::right_key:    return {{16, 74, bold},    {black, cyan},           reverse};
        case Style::left_legend:  return {{208, face},       {yellow, black},         none};
        case Style::right_legend: return {{74, face},        {cyan, black},           underline};
        case Style::letter:       return {{250, face},       {white, black},          dim};
        case Style::curve:        return {{208, own},        {yellow, own},           bold};
        case Style::area:         return {{67, own},         {cyan, own},             dim};
        default: break;
    }
    if (style < Style::disc) return {};
    constexpr std::array<short, disc_colours> rich{203, 215, 221, 114, 75, 141, 211};
    constexpr std::array<short, disc_colours> basic{red, yellow, green, cyan, blue, magenta, white};
    const auto colour = (static_cast<std::size_t>(style) - static_cast<std::size_t>(Style::disc)) % disc_colours;
    if (style < Style::disc_label) return {{rich[colour], own}, {basic[colour], own}, none};
    return {{16, rich[colour]}, {black, basic[colour]}, reverse};
}
// clang-format on

}  // namespace

Ink ink_for(Style style, int colours) {
    const Inks inks = inks_of(style);
    return colours >= 256 ? inks.rich : colours >= 8 ? inks.basic : Ink{.emphasis = inks.plain};
}

}  // namespace hp32
