#include "emulator/instructions/checksum.h"

#include <fmt/format.h>

#include <cstdlib>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"

namespace hp32 {

namespace {

constexpr unsigned checksum_polynomial = 0x16801;

/// Appends `count` digits of `value`, lowest first.
void append_nibbles(Encoding& encoding, std::int64_t value, int radix, int count) {
    for (; count > 0; --count, value /= radix) {
        encoding.nibbles.at(encoding.length++) = static_cast<std::uint8_t>(value % radix);
    }
}

Encoding encode_code(std::int64_t code, Standing standing) {
    Encoding encoding{.standing = standing};
    append_nibbles(encoding, code, 16, 3);
    return encoding;
}

Encoding encode_long_number(Number number, Family family) {
    std::int64_t mantissa = std::abs(number.coefficient());
    int exponent = number.scale() + Number::digits - 1;
    for (; mantissa < Number::coefficient_limit / 10; mantissa *= 10) --exponent;

    const bool is_confirmed = family == Family::hp32sii || !number.is_negative();
    Encoding encoding = encode_code(0, is_confirmed ? Standing::solved : Standing::likely);
    append_nibbles(encoding, exponent < 0 ? 1000 + exponent : exponent, 10, 3);
    append_nibbles(encoding, mantissa, 10, Number::digits);
    append_nibbles(encoding, number.is_negative() ? 9 : 0, 10, 1);
    return encoding;
}

}  // namespace

Encoding encode(const Line& line, const Model& model) {
    if (model.family == Family::hp33s) return {};
    const Spec& row = spec(line.op);
    if (row.operand == OperandKind::number) {
        return is_short_number(line.number, model)
                   ? encode_code(line.number.word() + 1, Standing::solved)
                   : encode_long_number(line.number, model.family);
    }
    const Code code = model.family == Family::hp32s ? row.code_32s : row.code_32sii;
    if (code.standing == Standing::absent || !model_has(model, line)) return {};
    const bool counts_from_zero =
        row.operand == OperandKind::flag || row.operand == OperandKind::digits;
    const int operand = line.operand + (counts_from_zero ? 1 : 0);
    return encode_code(code.value + operand, code.standing);
}

Remainder remainder_after(Remainder before, const Encoding& line) {
    unsigned remainder = before;
    for (std::size_t at = 0; at < line.length; ++at) {
        for (int bit = 3; bit >= 0; --bit) {
            remainder = remainder << 1 | (line.nibbles[at] >> bit & 1U);
            if (remainder > 0xFFFF) remainder ^= checksum_polynomial;
        }
    }
    return static_cast<Remainder>(remainder);
}

Remainder remainder_before(Remainder after, const Encoding& line) {
    unsigned remainder = after;
    for (std::size_t at = line.length; at-- > 0;) {
        for (int bit = 0; bit <= 3; ++bit) {
            if ((remainder & 1U) != (line.nibbles[at] >> bit & 1U)) {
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
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const Encoding encoding = encode(lines[at], model);
        remainder = remainder_after(remainder, encoding);
        if (encoding.standing >= checksum.standing) continue;
        checksum.standing = encoding.standing;
        checksum.weakest = at;
    }
    checksum.value = reverse_digits(remainder);
    return checksum;
}

std::string checksum_text(std::uint16_t value) { return fmt::format("{:04X}", value); }

std::optional<std::string> checksum_text(std::span<const Line> lines, const Model& model) {
    const Checksum checksum = checksum_of(lines, model);
    return checksum.is_certain() ? std::optional{checksum_text(checksum.value)} : std::nullopt;
}

}  // namespace hp32
