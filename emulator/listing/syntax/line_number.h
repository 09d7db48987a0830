#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "emulator/machine/variables.h"

namespace hp32 {

/// `A01`, `T001`, `W0001`, `L.01` for line 101, or with no letter `07`, `001-` or `3.`. The star of
/// `A004*`, which marks a line that is branched to, is part of it.
struct LineNumber {
    Label label = no_label;
    std::uint32_t count = 0;
    /// The characters that it takes, its closing mark included.
    std::uint8_t length = 0;
    std::uint8_t digits = 0;
    /// The `.`, `:`, `-` or `)` after it, or zero.
    char closing = 0;
    /// True if a letter stands for a digit, as in `DO9`.
    bool misspelt = false;
    /// `A1`, `A 01` or `A-01`, which are seldom line numbers.
    bool is_unusual = false;
    /// It starts with a zero, as no value does.
    bool is_padded = false;

    [[nodiscard]] bool is_lettered() const { return label != no_label; }
    /// True for a number that could as well be a value: `12`, but not `012` or `12.`
    [[nodiscard]] bool is_bare() const { return !is_lettered() && !is_padded && closing == 0; }
};

/// The line number that starts `text`, whatever follows it.
std::optional<LineNumber> read_line_number(std::string_view text);

}  // namespace hp32
