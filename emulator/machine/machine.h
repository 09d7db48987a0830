#pragma once

#include <cstdint>
#include <type_traits>

#include "emulator/machine/modes.h"
#include "emulator/machine/program.h"
#include "emulator/machine/return_stack.h"
#include "emulator/machine/search.h"
#include "emulator/machine/stack.h"
#include "emulator/machine/variables.h"
#include "emulator/number/probability.h"

namespace hp32 {

/// A count of executed lines.
using Steps = std::uint64_t;

/// An INPUT or an equation that is waiting for a value.
struct Prompt {
    /// Where the answer goes; `no_register` when nothing is asked.
    Register target = no_register;
    /// How many of an equation's variables have been dealt with.
    std::uint8_t answered = 0;
};

/// What the display shows in place of X.
struct View {
    enum class Kind : std::uint8_t { none, variable, message, integral };

    Kind kind = Kind::none;
    Register variable = no_register;
    /// The equation line that is the message.
    Address line = program_top;
};

/// All that a running program can change. A copy is a complete snapshot.
struct Machine {
    Stack stack{};
    Modes modes{};
    Variables variables{};
    ReturnStack returns{};
    /// The next line to execute.
    Address pc = program_top;
    Steps steps = 0;
    Seed seed{};
    /// The label chosen by FN=.
    Label function = no_label;
    Prompt prompt{};
    View view{};
    /// An overflow has happened and has not been announced yet.
    bool overflow_pending = false;
    /// Where the pointer was when the keyboard started a listed equation.
    Address home = program_top;
    /// The listed equation was started by ENTER, and so assigns.
    bool assigning = false;
    Search search{};
    Finding finding{};
    Cautions cautions{};
};

static_assert(std::is_trivially_copyable_v<Machine>);

/// The line that will execute next: a run from PRGM TOP starts with the first.
inline Address next_line(const Machine& machine) {
    return machine.pc == program_top ? 1 : machine.pc;
}

/// The program pointer as the user sees it: a line or PRGM TOP.
Address pointer(const Machine& machine, const Program& program);

/// Ends a halted run for good: forgets its returns, its prompt and any SOLVE or ∫.
void end_run(Machine& machine, const Program& program);

/// Forgets every address, before another program takes the place of this one.
void leave_program(Machine& machine, const Program& program);

}  // namespace hp32
