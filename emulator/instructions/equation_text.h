#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/machine/line.h"
#include "emulator/machine/model.h"

namespace hp32 {

/// The most that an equation may have. A real 32SII has room for 255 tokens.
inline constexpr std::size_t max_equation_bytes = 4000;

/// The 32SII's short, raised minus, which +/- gives to a number. It is needed only where `-` would
/// be a subtraction: after an operand, and at the very start, so that `⁻3^2` is 9 and `-3^2` is -9.
inline constexpr std::string_view raised_minus = "⁻";

/// What one key press adds to an equation, except that a number is one token.
struct Token {
    enum class Kind : std::uint8_t {
        number,
        variable,
        /// π, RANDOM or a statistics value.
        value,
        /// A name with its opening bracket.
        function,
        /// + - × ÷ ^, the raised minus, or the ! of `5!`.
        operation,
        open,
        close,
        equals,
        space,
        /// The 33s's colon between two arguments. In `meaningful_tokens`, also a space there.
        separator,
        /// A character that can only be part of a message.
        other,
    };

    Kind kind = Kind::other;
    /// A part of the equation's text.
    std::string_view text{};
    Op op{};
    Operand variable{};
    Number number{};

    /// A number, a variable or a value.
    [[nodiscard]] bool is_whole_operand() const {
        return kind == Kind::number || kind == Kind::variable || kind == Kind::value;
    }
    [[nodiscard]] bool opens_bracket() const {
        return kind == Kind::function || kind == Kind::open;
    }
    [[nodiscard]] bool starts_operand() const {
        return is_whole_operand() || opens_bracket() || text == raised_minus;
    }
    /// True if a minus after this token is a subtraction.
    [[nodiscard]] bool ends_operand() const {
        return is_whole_operand() || kind == Kind::close || text == "!";
    }
};

/// Splits text in the calculator's own symbols. The tokens cover all of it. The name of a function
/// that the family lacks is so many letters.
std::vector<Token> tokenize(std::string_view equation, Family family = Family::hp32sii);

/// The same without the spaces that evaluation skips. A space between two operands becomes a
/// separator, and so does the one in `XROOT(3 -8)`, where a second argument is due.
std::vector<Token> meaningful_tokens(std::string_view equation, Family family);

/// True if the token at `at` is a unary minus.
bool is_sign(std::span<const Token> tokens, std::size_t at);

/// True if the text ends in the first of a function's two arguments.
bool lacks_second_argument(std::string_view equation, Family family);

/// What stands between two arguments.
constexpr std::string_view argument_separator(Family family) {
    return family == Family::hp33s ? ":" : " ";
}

/// The rows whose name in equations, or its ASCII stand-in, starts with the same byte as `text`.
const std::vector<Op>& names_starting_like(std::string_view text);

}  // namespace hp32
