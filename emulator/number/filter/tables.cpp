#include "emulator/number/filter/tables.h"

#include "emulator/number/method/rotation.h"

namespace hp32::filter {
namespace {

/// A value with 61 bits after the point. Products must stay below 32.
using Fixed = Int128;
constexpr Fixed fixed_one = Fixed{1} << 61;

constexpr Fixed times(Fixed left, Fixed right) { return left * right / fixed_one; }
constexpr double from_fixed(Fixed value) { return static_cast<double>(value) * 0x1p-61; }

enum class Curve : std::int8_t { circle = -1, hyperbola = 1 };

/// atan or atanh of top ÷ bottom, by Euler's series.
constexpr Fixed arc_series(Fixed top, Fixed bottom, Curve curve) {
    const Fixed square = -static_cast<int>(curve) * top * top;
    const Fixed norm = bottom * bottom + square;
    Fixed sum = 0;
    Fixed term = fixed_one * top * bottom / norm;
    for (int n = 2; term != 0; n += 2) {
        sum += term;
        term = term * square * n / (norm * (n + 1));
    }
    return sum;
}

constexpr Fixed log_series(int top, int bottom) {
    return 2 * arc_series(top - bottom, top + bottom, Curve::hyperbola);
}

constexpr Fixed exponential_series(Fixed x) {
    Fixed sum = 0;
    for (Fixed term = fixed_one, n = 1; term != 0; term = times(term, x) / n++) sum += term;
    return sum;
}

constexpr Fixed sine_series(Fixed x) {
    Fixed sum = 0;
    for (Fixed term = x, n = 2; term != 0; n += 2) {
        sum += term;
        term = -times(times(term, x), x) / (n * (n + 1));
    }
    return sum;
}

/// top ÷ bottom, which is below 1, with 128 bits after the point.
constexpr Unsigned128 binary_fraction(Unsigned128 top, Unsigned128 bottom) {
    Unsigned128 bits = 0;
    for (int left = 128; left > 0; --left) {
        top *= 2;
        bits = 2 * bits + top / bottom;
        top %= bottom;
    }
    return bits;
}

constexpr auto decimal_powers = powers_of<Unsigned128, 31>(10);
constexpr Fixed fixed_ln_ten = 3 * log_series(2, 1) + log_series(5, 4);
constexpr Fixed fixed_right_angle =
    static_cast<Fixed>(binary_fraction(method::fine_turn, 8 * decimal_powers[30]) >> (128 - 62));

/// Requires a turn × 10^30.
consteval auto fractions_of(Unsigned128 turn) {
    return table_of<angle_scales>(
        [turn](int row) { return binary_fraction(decimal_powers[30 - row], turn); });
}

}  // namespace

constexpr std::array<double, 1 << log_bits> logs = table_of<1 << log_bits>([](int row) {
    constexpr int rows = 1 << log_bits;
    return from_fixed(log_series(rows + row, row < rows / 2 ? rows : 2 * rows));
});

constexpr std::array<double, 1 << decade_bits> antilogs = table_of<1 << decade_bits>([](int row) {
    return from_fixed(least_coefficient *
                      exponential_series(fixed_ln_ten * (2 * row + 1) >> (decade_bits + 1)));
});

constexpr std::array<double, std::size_t{5}* quarter_rows> sines =
    table_of<std::size_t{5} * quarter_rows>([](int row) {
        const int in_half = row % (2 * quarter_rows);
        const int from_axis = std::min(in_half, 2 * quarter_rows - in_half);
        const Fixed size = sine_series(fixed_right_angle * from_axis / quarter_rows);
        return from_fixed(row / (2 * quarter_rows) == 1 ? -size : size);
    });

constexpr std::array<std::array<Unsigned128, angle_scales>, 3> turn_fractions{
    fractions_of(360 * decimal_powers[30]), fractions_of(method::fine_turn),
    fractions_of(400 * decimal_powers[30])};

constexpr std::array<double, slope_rows + 1> arcs = table_of<slope_rows + 1>(
    [](int row) { return from_fixed(arc_series(row, slope_rows, Curve::circle)); });

}  // namespace hp32::filter
