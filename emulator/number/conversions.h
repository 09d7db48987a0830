#pragma once

#include "emulator/number/number.h"

namespace hp32 {

Outcome to_hours(Number x);
Outcome to_hours_minutes_seconds(Number x);
Outcome to_degrees(Number x);
Outcome to_radians(Number x);
Outcome to_kilograms(Number x);
Outcome to_pounds(Number x);
Outcome to_celsius(Number x);
Outcome to_fahrenheit(Number x);
Outcome to_centimetres(Number x);
Outcome to_inches(Number x);
Outcome to_litres(Number x);
Outcome to_gallons(Number x);

}  // namespace hp32
