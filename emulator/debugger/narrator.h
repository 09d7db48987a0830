#pragma once

#include <string>

#include "emulator/machine/machine.h"

namespace hp32 {

/// What the line that took `before` to `after` did, as a sentence with its real values.
std::string narrate(const Machine& before, const Machine& after, const Program& program);

/// The instruction at any address that can execute, a listed equation included.
std::string text_at(const Program& program, Address address);

}  // namespace hp32
