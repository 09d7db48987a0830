#pragma once

#include <string>
#include <vector>

#include "emulator/checker/reach.h"
#include "emulator/listing/listing.h"

namespace hp32 {

/// A place where a person starts the program.
struct EntryPoint {
    /// `no_label` for the lines before the first label.
    Label label = no_label;
    Reach reach;
};

/// The labels that a worked example starts, in the examples' order, and then those that no other
/// routine leads to. Of routines that only lead to each other, the first counts.
std::vector<EntryPoint> entries_of(const Program& program, const Modes& modes = {},
                                   Label function = no_label);

/// True if the routine is meant to go on into the next. Many authors end a routine with STOP, and
/// do not mean it to.
bool runs_on(const Routine& routine);

/// `XEQ H`, or `R/S at PRGM TOP`.
std::string start_text(Label label);

/// `A`, `i`, `(i)`.
std::vector<std::string> variable_names(const std::vector<Operand>& variables);
std::vector<std::string> variable_names(const Operands& variables);
std::vector<int> flag_numbers(const Operands& flags);

/// `XEQ H asks for A and B; reads A U; writes A B U; tests flag 1; changes flags 1, 2`.
std::string entry_text(const EntryPoint& entry);

}  // namespace hp32
