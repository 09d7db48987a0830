#pragma once

#include <array>

#include "emulator/number/digits.h"

// The compiler works these out in integers, so they owe nothing to a maths library.
namespace hp32::filter {

inline constexpr double ln_two = 0.6931471805599453094;
inline constexpr double ln_ten = 2.3025850929940456840;
inline constexpr double half_turn = 3.1415926535897932385;

inline constexpr int log_bits = 8;
/// ln(1 + row ÷ 256), less ln 2 in the upper half of the rows.
extern const std::array<double, 1 << log_bits> logs;

inline constexpr int decade_bits = 9;
/// 10^11 × 10^((row + ½) ÷ 512)
extern const std::array<double, 1 << decade_bits> antilogs;

inline constexpr int turn_bits = 9;
inline constexpr int quarter_rows = 1 << (turn_bits - 2);
/// The sine of row ÷ 512 of a turn. A fifth quarter serves the cosines.
extern const std::array<double, std::size_t{5} * quarter_rows> sines;

inline constexpr int angle_scales = 19;
/// For each angle mode, the turns in an angle of 10^-row, with 128 bits after the point.
extern const std::array<std::array<Unsigned128, angle_scales>, 3> turn_fractions;

inline constexpr int slope_rows = 256;
/// atan(row ÷ 256)
extern const std::array<double, slope_rows + 1> arcs;

}  // namespace hp32::filter
