#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/instructions/spec.h"

// Program memory as the HP-32S and HP-32SII store it: a stream of nibbles, in which each line
// starts with a code of three, lowest first.

namespace hp32 {

using Nibbles = std::vector<std::uint8_t>;

inline constexpr std::size_t nibbles_in_code = 3;
inline constexpr unsigned code_count = 0x1000;

struct Encoding {
    Nibbles nibbles{};
    /// How well the least known part is known. If `absent`, there are no nibbles.
    Standing standing = Standing::absent;

    [[nodiscard]] bool is_certain() const { return standing >= Standing::solved; }
};

/// False for a model whose way of storing programs is not known at all.
bool has_codes(const Model& model);

/// The calculator that stores programs as `model` does: for the expanded model, the 32SII.
const Model& real_model(const Model& model);

Encoding encode(const Line& line, const Model& model);
/// The same into `encoding`, whose storage is used again. This is for loops over many lines.
void encode_into(Encoding& encoding, const Line& line, const Model& model);
/// An equation or message, which is stored alike in a program and in the equation list.
Encoding encode_equation(std::string_view equation, const Model& model);
/// The code of `line`, with its operand, if its instruction has the code `code`.
unsigned code_with_operand(const Line& line, unsigned code);
Nibbles nibbles_of_code(std::int64_t code);

/// Why the line's encoding is not certain: "the HP-32S's code for `SIN` is not known".
std::string doubt_about_code(const Line& line, const Model& model);

/// The instruction or small integer that has this code, or probably has it; otherwise null.
const Line* line_with_code(unsigned code, const Model& model);

/// The code that `nibbles` start with. There must be three.
unsigned first_code(std::span<const std::uint8_t> nibbles);
/// How many nibbles the line that starts with `code` has.
std::size_t line_length(unsigned code, const Model& model);
/// The line that `encode` turns into exactly these nibbles, if there is one. There must be as many
/// as `line_length` says.
std::optional<Line> decode(std::span<const std::uint8_t> nibbles, const Model& model);

}  // namespace hp32
