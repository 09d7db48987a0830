#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "emulator/checker/mistakes.h"

namespace hp32 {

/// One change to a label's lines that gives another checksum.
struct Slip {
    SlipKind kind = SlipKind::other;
    /// From the line with this index, `removed` lines give way to `inserted`.
    std::size_t at = 0;
    std::size_t removed = 0;
    std::vector<Line> inserted{};
};

/// Which of the two has the slip in it.
enum class Suspect : std::uint8_t {
    /// The listing is right, and the checksum is from someone's calculator.
    keying,
    /// The checksum is the author's, and the listing is a faulty copy.
    listing,
};

/// The single changes to a label's lines that give `checksum`, likeliest first. Every line's code
/// must be known.
std::vector<Slip> find_slips(std::span<const Line> lines, const Model& model,
                             std::uint16_t checksum, Suspect suspect);

/// `STO i was keyed for STO+ i (a look-alike)`.
std::string describe_slip(const Slip& slip, std::span<const Line> lines, Suspect suspect);

}  // namespace hp32
