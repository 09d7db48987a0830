#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "emulator/checker/mistakes.h"
#include "emulator/machine/model.h"

namespace hp32 {

/// Which of the two has the slip in it.
enum class Suspect : std::uint8_t {
    /// The listing is right, and the checksum is from someone's calculator.
    keying,
    /// The checksum is the author's, and the listing is a faulty copy.
    listing,
};

/// The single changes to a label's lines that give `checksum`, likeliest first. Every line's code
/// must be known. One equation without a label stands for an entry of the equation list.
std::vector<Slip> find_slips(std::span<const Line> lines, const Model& model,
                             std::uint16_t checksum, Suspect suspect);

/// Keeps the slips that are worth a reader's time: the first few, and no unlikely one beside a
/// likely one.
void keep_likeliest(std::vector<Slip>& slips);

/// `STO i was keyed for STO+ i (a look-alike)`.
std::string describe_slip(const Slip& slip, std::span<const Line> lines, Suspect suspect);

}  // namespace hp32
