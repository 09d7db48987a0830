#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "emulator/instructions/encoding.h"

namespace hp32 {

/// What is left of the nibbles so far after division by the checksum's polynomial.
using Remainder = std::uint16_t;

Remainder remainder_after(Remainder before, std::span<const std::uint8_t> nibbles);
/// The inverse of `remainder_after`.
Remainder remainder_before(Remainder after, std::span<const std::uint8_t> nibbles);

/// The display shows the digits of the remainder backwards. This converts either way.
std::uint16_t reverse_digits(std::uint16_t value);

struct Checksum {
    /// As shown. It means nothing if `standing` is `absent`, and is a guess if `likely`.
    std::uint16_t value = 0;
    /// That of the least known line.
    Standing standing = Standing::stated;
    /// The index of the first such line.
    std::size_t weakest = 0;

    [[nodiscard]] bool is_certain() const { return standing >= Standing::solved; }
    /// Likely codes are good enough to confirm a checksum, though not to dispute one.
    [[nodiscard]] bool confirms(std::uint16_t checksum) const {
        return standing != Standing::absent && value == checksum;
    }
};

Checksum checksum_of(std::span<const Line> lines, const Model& model);
/// That of an entry in the equation list.
Checksum checksum_of_equation(std::string_view equation, const Model& model);

/// Four hex digits.
std::string checksum_text(std::uint16_t value);

/// The four hex digits that the calculator shows for a label's lines, from its LBL on; nothing if
/// a line's code is not known for certain.
std::optional<std::string> checksum_text(std::span<const Line> lines, const Model& model);

}  // namespace hp32
