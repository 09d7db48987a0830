#pragma once

#include <cstddef>

#include "emulator/machine/modes.h"
#include "emulator/machine/stack.h"
#include "emulator/machine/variables.h"
#include "emulator/number/probability.h"

namespace hp32 {

/// What a DM32's state file holds beside its programs and equations.
struct SavedState {
    Stack stack{};
    Variables variables{};
    Modes modes{};
    Seed seed{};
    /// The label chosen by FN=.
    Label function = no_label;
    /// The program line and the listed equation that are shown, from 1. Zero is the top.
    std::size_t line = 0;
    std::size_t equation = 0;

    friend bool operator==(const SavedState&, const SavedState&) = default;
};

}  // namespace hp32
