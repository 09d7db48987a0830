#pragma once

#include <cstdint>
#include <variant>

#include "emulator/machine/program.h"
#include "emulator/number/integrator.h"
#include "emulator/number/solver.h"

namespace hp32 {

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

}  // namespace hp32
