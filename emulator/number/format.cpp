#include "emulator/number/format.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "emulator/number/rounding.h"

namespace hp32 {
namespace {

/// The significant digits of a size, without trailing zeros, and the exponent of the first.
class Figures {
  public:
    explicit Figures(Decimal value) {
        const auto written = std::to_chars(digits_.data(), digits_.data() + digits_.size(),
                                           magnitude(value.coefficient));
        count_ = static_cast<int>(written.ptr - digits_.data());
        exponent_ = value.coefficient == 0 ? 0 : value.scale + count_ - 1;
        while (count_ > 1 && digits_[count_ - 1] == '0') --count_;
    }

    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] int exponent() const { return exponent_; }
    /// The digits before and after the point when there is no exponent.
    [[nodiscard]] int wholes() const { return std::max(exponent_ + 1, 1); }
    [[nodiscard]] int decimals() const { return std::max(count_ - 1 - exponent_, 0); }

    /// The digit that counts 10^place.
    [[nodiscard]] char at(int place) const {
        const int index = exponent_ - place;
        return index >= 0 && index < count_ ? digits_[index] : '0';
    }

  private:
    std::array<char, Number::digits + 1> digits_{};
    int count_ = 0;
    int exponent_ = 0;
};

/// Where the point goes, and how many digits follow it.
struct Layout {
    Figures figures;
    int decimals = 0;
    std::optional<int> exponent{};
};

struct Marks {
    char radix = '.';
    std::optional<char> separator{};
    bool always_radix = false;
};

void append_layout(std::string& text, bool negative, const Layout& layout, Marks marks) {
    std::array<char, 40> buffer{};
    char* end = buffer.data();
    if (negative) *end++ = '-';
    const int units = layout.exponent.value_or(0);
    for (int place = std::max(layout.figures.exponent() - units, 0); place >= 0; --place) {
        *end++ = layout.figures.at(units + place);
        if (marks.separator && place > 0 && place % 3 == 0) *end++ = *marks.separator;
    }
    if (layout.decimals > 0 || marks.always_radix) *end++ = marks.radix;
    for (int place = 1; place <= layout.decimals; ++place) {
        *end++ = layout.figures.at(units - place);
    }
    if (layout.exponent) {
        *end++ = 'E';
        end = std::to_chars(end, buffer.data() + buffer.size(), units).ptr;
    }
    text.append(buffer.data(), end - buffer.data());
}

Decimal to_significant(Number x, int count) {
    return rounded_at(decimal(x), exponent_of(x) + 1 - count);
}

int exponent_cells(int exponent) {
    return (exponent < 0 ? 2 : 1) + std::max(digit_count(magnitude(exponent)), 1);
}

/// SCI or ENG with `count` significant digits, or as many as fit. ALL drops trailing zeros.
Layout with_exponent(Number x, Notation notation, int count, int cells) {
    const Figures figures{to_significant(x, count)};
    const int extra_wholes = notation == Notation::eng ? (figures.exponent() % 3 + 3) % 3 : 0;
    const int exponent = figures.exponent() - extra_wholes;
    const int shown = notation == Notation::all ? figures.count() : count;
    if (count > 1 && shown + exponent_cells(exponent) > cells) {
        return with_exponent(x, notation, count - 1, cells);
    }
    return {figures, std::max(shown - 1 - extra_wholes, 0), exponent};
}

/// FIX, unless x is too large or would show as zero.
std::optional<Layout> with_fixed_point(Number x, int places, int cells) {
    const int room = cells - std::max(exponent_of(x) + 1, 1);
    if (room < 0 || exponent_of(x) >= Number::digits) return std::nullopt;
    const Decimal shown = rounded_at(decimal(x), -std::min(places, room));
    const Figures figures{shown};
    if (figures.wholes() > cells || (shown.coefficient == 0 && !x.is_zero())) return std::nullopt;
    return Layout{figures, std::min(places, cells - figures.wholes())};
}

Layout display_layout(Number x, DisplayFormat format, int cells) {
    const int places = std::min<int>(format.places, Number::digits - 1);
    if (format.notation == Notation::all) {
        const Figures figures{decimal(x)};
        const int length = figures.wholes() + figures.decimals();
        if (length <= std::min(cells, Number::digits)) return {figures, figures.decimals()};
        // What would stand plain in the whole display is rounded to fit beside a name.
        const auto plain = length <= Number::digits && figures.exponent() >= -1
                               ? with_fixed_point(x, Number::digits, cells)
                               : std::nullopt;
        if (plain) return {plain->figures, plain->figures.decimals()};
        return with_exponent(x, Notation::all, Number::digits, cells);
    }
    if (format.notation == Notation::fix) {
        if (const auto layout = with_fixed_point(x, places, cells)) return *layout;
    }
    return with_exponent(x, format.notation, places + 1, cells);
}

}  // namespace

std::string format_number(Number x, DisplayFormat format, int cells) {
    const Layout layout = display_layout(x, format, cells);
    const Marks marks{format.comma_radix ? ',' : '.', format.comma_radix ? '.' : ',',
                      format.notation != Notation::all || layout.exponent.has_value()};
    std::string text;
    append_layout(text, x.is_negative(), layout, marks);
    return text;
}

Outcome round_to_display(Number x, DisplayFormat format) {
    if (format.notation == Notation::all) return {x};
    if (format.notation == Notation::fix) return rounded(rounded_at(decimal(x), -format.places));
    return rounded(to_significant(x, format.places + 1));
}

std::string mantissa_digits(Number x) {
    if (x.is_zero()) return std::string(Number::digits, '0');
    return std::to_string(magnitude(normalized(x).coefficient));
}

std::string to_text(Number x) {
    std::string text;
    append_text(text, x);
    return text;
}

void append_text(std::string& text, Number x) {
    if (x.is_small_integer()) {
        std::array<char, Number::digits + 1> digits{};
        const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), x.word()).ptr;
        text.append(digits.data(), end - digits.data());
        return;
    }
    const Figures figures{decimal(x)};
    const bool is_plain = figures.exponent() < Number::digits &&
                          (figures.exponent() >= -4 || figures.decimals() < Number::digits);
    append_layout(text, x.is_negative(),
                  is_plain ? Layout{figures, figures.decimals()}
                           : Layout{figures, figures.count() - 1, figures.exponent()},
                  Marks{});
}

}  // namespace hp32
