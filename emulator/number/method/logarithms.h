#pragma once

#include "emulator/number/method/long.h"

namespace hp32::method {

/// Each requires a positive argument.
Long natural_log(Long x);
Long common_log(Long x);
/// ln(1 + x). Requires -1 < x.
Long log_of_one_plus(Long x);

}  // namespace hp32::method
