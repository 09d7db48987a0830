#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

// Labels, registers and operands all count as numbers, but one never passes for another: write
// `as_label(line.operand)` where the instruction says that its operand is a label.

namespace hp32 {

/// A routine's letter: A-Z are 1-26.
enum Label : std::uint8_t {};
/// A storage register, numbered as (i) reaches it: A-Z are 1-26, i is 27 and the sums are 28-33.
enum Register : std::uint8_t {};
/// What follows an instruction's name: a letter (1-26), i (27), (i), a flag or a count of digits.
enum Operand : std::uint8_t {};

inline constexpr std::uint8_t letter_count = 26;
/// Also stands for the lines before the first label.
inline constexpr Label no_label{0};
inline constexpr Register no_register{0};
inline constexpr Register index_register{27};
inline constexpr Register first_sum{28};
inline constexpr Register last_register{33};
inline constexpr Operand index_operand{27};
inline constexpr Operand indirect_operand{28};

template <class Numbered>
requires std::same_as<Numbered, Label> || std::same_as<Numbered, Register> ||
    std::same_as<Numbered, Operand>
constexpr Numbered& operator++(Numbered& value) { return value = static_cast<Numbered>(value + 1); }

constexpr Label as_label(std::uint8_t number) { return static_cast<Label>(number); }
constexpr Register as_register(std::uint8_t number) { return static_cast<Register>(number); }
constexpr Operand as_operand(std::uint8_t number) { return static_cast<Operand>(number); }

/// The number of `letter`, which is A-Z.
constexpr std::uint8_t letter_number(char letter) {
    return static_cast<std::uint8_t>(letter - 'A' + 1);
}
constexpr Label label_named(char letter) { return Label{letter_number(letter)}; }
constexpr Register variable_named(char letter) { return Register{letter_number(letter)}; }

/// `A`, `i`, `Σxy`.
std::string_view register_name(Register number);
inline std::string_view label_name(Label label) { return register_name(as_register(label)); }

}  // namespace hp32
