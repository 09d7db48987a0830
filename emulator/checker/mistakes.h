#pragma once

#include <cstdint>
#include <vector>

#include "emulator/machine/line.h"

namespace hp32 {

/// Likeliest first.
enum class SlipKind : std::uint8_t {
    look_alike,
    left_out,
    missed_shift,
    /// Two lines that became one number.
    run_together,
    neighbouring_key,
    doubled,
    swapped,
    /// A digit, point or sign of a number.
    digit,
    /// A token of an equation.
    token,
    missed_key,
    doubled_key,
    swapped_keys,
    /// One character is wrong, and is no look-alike.
    wrong_character,
    extra,
    two_left_out,
    /// One press is of a key that is no neighbour.
    wrong_key,
    other,
};

/// One change to a label's lines.
struct Slip {
    SlipKind kind = SlipKind::other;
    /// From the line with this index, `removed` lines give way to `inserted`.
    std::size_t at = 0;
    std::size_t removed = 0;
    std::vector<Line> inserted{};
};

/// What one line may be misread or miscopied as.
struct Misreading {
    SlipKind kind = SlipKind::other;
    Line line{};
};

/// Likeliest first. Each could as well happen the other way round.
std::vector<Misreading> misreadings_of(const Line& line);

/// True if the texts of two lines differ in one character: changed, added or left out.
bool differ_by_one_character(const Line& left, const Line& right);

}  // namespace hp32
