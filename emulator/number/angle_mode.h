#pragma once

#include <cstdint>

namespace hp32 {

enum class AngleMode : std::uint8_t { degrees, radians, grads };

}  // namespace hp32
