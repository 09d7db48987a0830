#pragma once

#include <string>

#include "emulator/checker/checker.h"

namespace hp32 {

/// One sentence for someone who only wants to use the program: the calculators that it runs on,
/// whether its checksums match, where to start it and what it will ask.
std::string summary_of(const CheckReport& report);

}  // namespace hp32
