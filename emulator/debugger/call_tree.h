#pragma once

#include <string>
#include <vector>

#include "emulator/debugger/timeline.h"

namespace hp32 {

/// A call of a routine, or of the function of SOLVE or ∫.
struct Call {
    /// The line that made it, with its name: `M04 XEQ B`.
    std::string site;
    /// How many returns were pending once it was made.
    int depth = 0;
    /// It has not returned yet.
    bool pending = true;
};

/// The pending calls, outermost first. They come from the return stack and not from labels,
/// because routines jump and fall into each other.
std::vector<Call> call_stack(const Machine& machine, const Program& program);

/// The call tree in the order of calling: the calls in the last few thousand lines before `now`,
/// under those that were already pending then.
std::vector<Call> call_tree(const Timeline& timeline, const Calculator& now);

}  // namespace hp32
