#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "emulator/calculator/keyboard/command.h"
#include "emulator/instructions/spec.h"

namespace hp32 {

/// An instruction that is waiting for its letter or digit.
struct OperandEntry {
    Op op{};
    /// The point has been pressed: before a digit it adds ten, and after GTO it starts a line
    /// number.
    bool after_point = false;
    Label label = no_label;
    /// Of a line number: the points that each add 100, and the count and value of its digits.
    std::uint8_t hundreds = 0;
    std::uint8_t digit_count = 0;
    std::uint16_t digits = 0;
};

/// What HYP, CMPLX, STO or RCL does to the next key; `none` for any other command.
Prefix prefix_of(const Command& command);
/// `STO +`, `HYP SIN`, `CMPLX ×`; empty for an instruction that one key gives.
std::vector<Command> two_keys_of(Op whole);

bool takes_digit(Op op);

/// True after `GTO .`.
bool is_line_number(const OperandEntry& entry);

/// True while keys mean the letters beside them.
bool expects_letter(const OperandEntry& entry);

/// `STO _`, `FIX 1_`, `GTO . A0_`.
std::string prompt_text(const OperandEntry& entry);

/// `STO+` from `STO` and `+`, and its like.
std::optional<Op> with_arithmetic(Op storage, Op operation);

/// The keys for an operand; none if `op` takes none.
std::vector<Command> operand_commands(Op op, Operand operand);

}  // namespace hp32
