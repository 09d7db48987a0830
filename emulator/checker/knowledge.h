#pragma once

#include <array>
#include <optional>
#include <vector>

#include "emulator/machine/machine.h"
#include "emulator/machine/status.h"

namespace hp32 {

/// A number, or nothing if it depends on the inputs.
using Known = std::optional<Number>;

/// What is certain of the machine at some point of a run, whatever the inputs were.
struct Knowledge {
    /// X, Y, Z, T and LASTx.
    std::array<Known, 5> stack{};
    std::array<Known, last_register + 1> variables{};
    std::array<std::optional<bool>, model_32sii.last_flag + 1> flags{};

    // These are always known: a run is followed once for each value that they may start with.
    Address pc = program_top;
    ReturnStack returns{};
    bool lift_enabled = true;
    AngleMode angle = AngleMode::degrees;
    Base base = Base::decimal;

    /// Keeps only the values that `other` has too. Gives true if any is lost.
    bool meet(const Knowledge& other);
};

/// All that may come of one line.
struct Prospects {
    /// It may also fail, unless these are none and it must.
    std::vector<Knowledge> next{};
    /// The error, if it must fail.
    Status failure = Status::ok;
    bool may_prompt = false;
    /// It may end the run or show something, or it is a SOLVE or ∫, which are not followed.
    bool may_deliver = false;
};

/// Carries out the line at `before.pc`, as far as its operands are known.
Prospects prospects_of(const Knowledge& before, const Program& program);

}  // namespace hp32
