#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/machine/line.h"

namespace hp32 {

/// The most that an equation may have. A real 32SII has room for 255 tokens.
inline constexpr std::size_t max_equation_bytes = 4000;

/// What one key press adds to an equation, except that a number is one token.
struct Token {
    enum class Kind : std::uint8_t {
        number,
        variable,
        /// π, RANDOM or a statistics value.
        value,
        /// A name with its opening bracket.
        function,
        /// + - × ÷ ^ or !
        operation,
        open,
        close,
        equals,
        space,
        /// A character that can only be part of a message.
        other,
    };

    Kind kind = Kind::other;
    /// A part of the equation's text.
    std::string_view text{};
    Op op{};
    Operand variable{};
    Number number{};

    /// True if a minus after this token is a subtraction.
    [[nodiscard]] bool ends_operand() const {
        return kind <= Kind::value || kind == Kind::close || text == "!";
    }
};

/// Splits text in the calculator's own symbols. The tokens cover all of it.
std::vector<Token> tokenize(std::string_view equation);

/// The rows whose name in equations, or its ASCII stand-in, starts with the same byte as `text`.
const std::vector<Op>& names_starting_like(std::string_view text);

}  // namespace hp32
