#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "emulator/number/number.h"

// Counting, adding and removing decimal digits without the processor's slow division.
namespace hp32 {

__extension__ using Int128 = __int128;
__extension__ using Unsigned128 = unsigned __int128;

template <class Value, std::size_t Count>
consteval std::array<Value, Count> powers_of(Value base) {
    std::array<Value, Count> powers{1};
    for (std::size_t index = 1; index < Count; ++index) powers[index] = powers[index - 1] * base;
    return powers;
}

/// entry(0), entry(1) and so on.
template <std::size_t Count, class Entry>
consteval auto table_of(Entry entry) {
    std::array<decltype(entry(0)), Count> table{};
    for (std::size_t row = 0; row < Count; ++row) table[row] = entry(static_cast<int>(row));
    return table;
}

inline constexpr int max_word_digits = 18;
inline constexpr auto ten_to = powers_of<std::int64_t, max_word_digits + 1>(10);
inline constexpr std::int64_t least_coefficient = Number::coefficient_limit / 10;

template <class Integer>
constexpr Integer magnitude(Integer value) {
    return value < 0 ? -value : value;
}

template <class Integer>
constexpr int sign_of(Integer value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

/// The digits in a value of this many bits, or one fewer.
constexpr int least_digits(int bits) { return bits * 1233 >> 12; }

/// Requires 0 ≤ value. Zero has no digits.
constexpr int digit_count(std::int64_t value) {
    const int least = least_digits(64 - std::countl_zero(static_cast<std::uint64_t>(value) | 1));
    return least + static_cast<int>(value >= ten_to[least]);
}

/// left × right ÷ 2^64, rounded down, for either sort of 64-bit integer.
template <class Word>
constexpr Word high_product(Word left, Word right) {
#ifdef __wasm__
    // WebAssembly has no wide product, and halves are much quicker than the library's 128 bits.
    const auto low = [](Word value) { return static_cast<Word>(value & 0xFFFF'FFFF); };
    const auto carry = static_cast<Word>(static_cast<std::uint64_t>(low(left)) * low(right) >> 32);
    const Word first = (left >> 32) * low(right) + carry;
    const Word second = low(left) * (right >> 32) + low(first);
    return (left >> 32) * (right >> 32) + (first >> 32) + (second >> 32);
#else
    using Product = std::conditional_t<std::is_signed_v<Word>, Int128, Unsigned128>;
    return static_cast<Word>(Product{left} * right >> 64);
#endif
}

/// Dividing by a power of ten is multiplying by `factor` and dropping 64 + `shift` bits.
struct Reciprocal {
    std::uint64_t factor = 0;
    int shift = 0;
};

inline constexpr auto reciprocals = [] {
    std::array<Reciprocal, ten_to.size()> table{};
    for (std::size_t places = 1; places < table.size(); ++places) {
        const auto divisor = static_cast<std::uint64_t>(ten_to[places]);
        const int shift = 63 - std::countl_zero(divisor);
        table[places] = {static_cast<std::uint64_t>((Unsigned128{1} << (64 + shift)) / divisor + 1),
                         shift};
    }
    return table;
}();

/// value ÷ 10^places, truncated. Requires 0 ≤ value and 1 ≤ places ≤ 18.
constexpr std::int64_t drop_digits(std::int64_t value, int places) {
    const Reciprocal& reciprocal = reciprocals[places];
    const std::uint64_t top = high_product(static_cast<std::uint64_t>(value), reciprocal.factor);
    return static_cast<std::int64_t>(top >> reciprocal.shift);
}

/// The whole part of size × 10^scale. Requires 0 ≤ size < 10^18 and a negative scale.
constexpr std::int64_t whole_part_of(std::int64_t size, int scale) {
    return drop_digits(size, std::min(-scale, max_word_digits));
}

constexpr std::int64_t with_sign_of(std::int64_t size, std::int64_t value) {
    const std::int64_t mask = value >> 63;
    return (size ^ mask) - mask;
}

/// value × 10^places modulo `modulus`. Requires a modulus below 10^31.
constexpr Unsigned128 shifted_modulo(Unsigned128 value, int places, Unsigned128 modulus) {
    constexpr int stride = 7;
    for (value %= modulus; places > 0; places -= stride) {
        value = value * static_cast<std::uint64_t>(ten_to[std::min(places, stride)]) % modulus;
    }
    return value;
}

/// coefficient × 10^scale, with any number of digits.
struct Decimal {
    std::int64_t coefficient = 0;
    int scale = 0;
};

constexpr Decimal decimal(Number x) { return {x.coefficient(), x.scale()}; }

/// What gives 12 digits to an integer of a given bit length: `factor`, or else a tenth of it.
struct Padding {
    std::int64_t factor = 0;
    std::int64_t tenth = 0;
    int scale = 0;
};

inline constexpr auto paddings = [] {
    std::array<Padding, 40> table{};
    for (std::size_t top_bit = 0; top_bit < table.size(); ++top_bit) {
        const int missing = Number::digits - digit_count(std::int64_t{1} << top_bit);
        table[top_bit] = {ten_to[missing], ten_to[missing] / 10, -missing};
    }
    return table;
}();

/// Gives exactly 12 digits to a coefficient that has fewer, unless it is zero.
constexpr Decimal padded(Decimal value) {
    const auto size = static_cast<std::uint64_t>(magnitude(value.coefficient));
    const Padding& padding = paddings[63 ^ std::countl_zero(size | 1)];
    const std::int64_t full = value.coefficient * padding.factor;
    if (Number::fits_integer(full)) return {full, value.scale + padding.scale};
    return {value.coefficient * padding.tenth, value.scale + padding.scale + 1};
}

/// x with exactly 12 digits, unless it is zero.
constexpr Decimal normalized(Number x) {
    return x.is_small_integer() ? padded({x.word(), 0})
                                : Decimal{x.coefficient(), x.tagged_scale()};
}

/// True for 12 digits other than 100000000000, below which the next number is ten times as near.
constexpr bool is_inside_decade(std::int64_t coefficient) {
    return static_cast<std::uint64_t>(magnitude(coefficient) - least_coefficient - 1) <
           Number::coefficient_limit - least_coefficient - 1;
}

/// The exponent that SCI would show before rounding.
constexpr int exponent_of(Number x) {
    return x.is_zero() ? 0 : normalized(x).scale + Number::digits - 1;
}

constexpr Number size_of(Number x) { return x.is_negative() ? -x : x; }

/// True for every whole number, however large.
constexpr bool is_integer(Number x) { return x.scale() >= 0; }

}  // namespace hp32
