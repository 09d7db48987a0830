#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/listing/diagnostic.h"
#include "emulator/machine/line.h"
#include "emulator/machine/model.h"
#include "emulator/machine/modes.h"
#include "emulator/machine/variables.h"

namespace hp32 {

/// A program as a text gives it. Operands are valid and labels distinct.
struct Listing {
    std::vector<Line> lines;
    /// The row of the text that each line came from; empty if there was no text.
    std::vector<std::size_t> rows;
    /// The equation list, in the calculator's own symbols.
    std::vector<std::string> equations;
    /// The model that the text declares.
    std::optional<Model> model;
    /// What a state file such as a .d32 says besides.
    std::optional<Modes> modes;
    Register function = no_register;
    bool from_d32 = false;
};

}  // namespace hp32
