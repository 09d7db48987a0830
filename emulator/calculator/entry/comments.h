#pragma once

#include "emulator/machine/program.h"

// Deleting a line does not delete what its author wrote about it. The comments wait above the next
// line, ending in a row such as `(deleted STO A) the total`, until that line is keyed there again.

namespace hp32 {

Program with_line_deleted(const Program& program, Address at);

/// The new line gets the address `at`.
Program with_line_added(const Program& program, Address at, Line line);

}  // namespace hp32
