#pragma once

#include <cstdint>
#include <variant>

#include "emulator/machine/program.h"
#include "emulator/machine/status.h"
#include "emulator/number/search/integrator.h"
#include "emulator/number/search/solver.h"

namespace hp32 {

using numerical::Integrator;
using numerical::Solver;

/// A SOLVE or ∫ in progress.
struct Search {
    std::variant<std::monostate, Solver, Integrator> method{};
    Register unknown = no_register;
    /// The routine or listed equation that is the function.
    Address function = program_top;
    /// Where the pointer goes at the end.
    Address exit = program_top;
    bool keyed = false;
    /// Prompts and halts happen in the first evaluation only.
    bool repeating = false;
    /// While SOLVE is interrupted the unknown holds the best estimate, and `trial` its own value.
    bool held = false;
    Number trial{};
    /// The evaluation under way is not at the method's x, so its value is to be dropped.
    bool stale = false;
    /// Flag 6, and an overflow still to be announced, as they were before this evaluation.
    bool had_overflow_flag = false;
    bool had_overflow_pending = false;
    /// The first error that SOLVE stepped back from while it had no answer.
    Status avoided = Status::ok;

    [[nodiscard]] bool active() const { return method.index() != 0; }
    [[nodiscard]] bool solving() const { return std::holds_alternative<Solver>(method); }
};

/// The last SOLVE or ∫ that ended, for a front end to draw.
struct Finding {
    enum class Kind : std::uint8_t { none, root, no_root, integral };

    Kind kind = Kind::none;
    Register unknown = no_register;
    Address function = program_top;
    /// The limits of an integral; for SOLVE, both are the best estimate.
    Number from{};
    Number to{};
};

/// What the person has yet to be told about the searches that have ended.
struct Cautions {
    /// A bit for each `Verdict` of SOLVE, and for each `Integrator::Flaw`.
    std::uint8_t verdicts = 0;
    std::uint8_t flaws = 0;
    /// An error that SOLVE stepped back from, and that might stop a real calculator.
    Status avoided = Status::ok;
};

}  // namespace hp32
