#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/formats/d32_settings.h"
#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

/// All of a .d32 file: its listing, and what it takes to write the file again with nothing lost.
struct D32Contents {
    Reading reading{};
    D32Settings settings{};
    /// By line and by listed equation: how the file spells a number or an equation. Empty for other
    /// lines, and where a DM32 would refuse the spelling.
    std::vector<std::string> line_spellings{};
    std::vector<std::string> equation_spellings{};
    /// The comments outside the program, but for the DM32's own headings.
    std::vector<std::string> remarks{};
    /// What follows `NAME:`, which a DM32 ignores.
    std::string name{};
    /// What the listing lacks, though it is in these contents.
    std::vector<Diagnostic> losses{};
};

D32Contents read_d32_contents(std::span<const Row> rows);

/// The same for the whole text of a file. Any other kind of text gives an error.
D32Contents read_d32_text(std::string_view text);

}  // namespace hp32
