#pragma once

#include "emulator/controller/controller.h"

// `check` and `shrink` for the programs in memory, as text to be read.

namespace hp32 {

Report check_report_view(const Controller& controller);

/// It proposes the smaller program, if there is one.
Report shrink_report_view(const Controller& controller);

}  // namespace hp32
