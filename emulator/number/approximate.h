#pragma once

#include "emulator/number/number.h"

// To and from `double`, for estimates and plots. Both give the same result on every platform.
namespace hp32 {

/// The value within two roundings, and within one for sizes from 1E-11 to 1E34. A size outside
/// the range of normal doubles gives the greatest or the least of them, so only zero gives zero.
double to_double(Number x);
/// Rounds to 12 digits. An infinity gives the largest number, and NaN gives zero.
Number nearest_number(double value);

}  // namespace hp32
