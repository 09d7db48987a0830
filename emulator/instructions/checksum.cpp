#include "emulator/instructions/checksum.h"

#include <fmt/format.h>

#include <array>

namespace hp32 {

namespace {

constexpr unsigned checksum_polynomial = 0x16801;

/// What the top nibble of a remainder leaves behind when it is shifted out.
constexpr auto nibble_remainders = [] {
    std::array<Remainder, 16> table{};
    for (unsigned nibble = 0; nibble < table.size(); ++nibble) {
        unsigned remainder = nibble << 12;
        for (int bit = 0; bit < 4; ++bit) {
            remainder <<= 1;
            if (remainder > 0xFFFF) remainder ^= checksum_polynomial;
        }
        table[nibble] = static_cast<Remainder>(remainder);
    }
    return table;
}();

}  // namespace

Remainder remainder_after(Remainder before, std::span<const std::uint8_t> nibbles) {
    Remainder remainder = before;
    for (const std::uint8_t nibble : nibbles) {
        remainder =
            static_cast<Remainder>((remainder << 4 | nibble) ^ nibble_remainders[remainder >> 12]);
    }
    return remainder;
}

Remainder remainder_before(Remainder after, std::span<const std::uint8_t> nibbles) {
    unsigned remainder = after;
    for (std::size_t at = nibbles.size(); at-- > 0;) {
        for (int bit = 0; bit <= 3; ++bit) {
            if ((remainder & 1U) != (nibbles[at] >> bit & 1U)) {
                remainder ^= checksum_polynomial;
            }
            remainder >>= 1;
        }
    }
    return static_cast<Remainder>(remainder);
}

std::uint16_t reverse_digits(std::uint16_t value) {
    return static_cast<std::uint16_t>((value & 0xF) << 12 | (value & 0xF0) << 4 |
                                      (value >> 4 & 0xF0) | value >> 12);
}

Checksum checksum_of(std::span<const Line> lines, const Model& model) {
    Checksum checksum;
    Remainder remainder = 0;
    Encoding encoding;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        encode_into(encoding, lines[at], model);
        remainder = remainder_after(remainder, encoding.nibbles);
        if (encoding.standing >= checksum.standing) continue;
        checksum.standing = encoding.standing;
        checksum.weakest = at;
    }
    checksum.value = reverse_digits(remainder);
    return checksum;
}

Checksum checksum_of_equation(std::string_view equation, const Model& model) {
    const Encoding encoding = encode_equation(equation, model);
    return {reverse_digits(remainder_after(0, encoding.nibbles)), encoding.standing};
}

std::string checksum_text(std::uint16_t value) { return fmt::format("{:04X}", value); }

std::optional<std::string> checksum_text(std::span<const Line> lines, const Model& model) {
    const Checksum checksum = checksum_of(lines, model);
    return checksum.is_certain() ? std::optional{checksum_text(checksum.value)} : std::nullopt;
}

}  // namespace hp32
