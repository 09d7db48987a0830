#pragma once

#include <string>
#include <vector>

#include "emulator/listing/listing.h"

namespace hp32 {

/// A row of a sheet for keying a program into a real calculator.
struct SheetRow {
    /// `A01`; empty for a row that is no program line.
    std::string line{};
    /// The instruction, or what the keys are for.
    std::string purpose{};
    /// The physical keys, as a key script: `[LS] [+] [√x]`.
    std::string keys{};
    /// What each press but a shift means at the time: `LBL A`.
    std::string legends{};
};

struct Sheet {
    std::vector<SheetRow> rows;
    /// An error for each line that the model has no keys for.
    std::vector<Diagnostic> faults;
};

/// All the keys from a calculator at rest, in DEC, to one that holds the listing.
Sheet make_sheet(const Listing& listing, const Model& model);

/// In columns: the line, its keys in square brackets, and after a `;` their legends.
std::string print_sheet(const Sheet& sheet, bool ascii);

}  // namespace hp32
