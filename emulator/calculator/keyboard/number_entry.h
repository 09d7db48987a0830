#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/keyboard/command.h"
#include "emulator/machine/modes.h"
#include "emulator/number/parse.h"

namespace hp32 {

/// A number that is being keyed. Keys that it has no room for are ignored.
class NumberEntry {
  public:
    NumberEntry(Base base, bool allows_fractions)
        : base_{base}, allows_fractions_{allows_fractions} {}

    /// Takes a digit, the point, E, +/- or ←. Gives false for a key that is no part of a number.
    bool take(const Command& command);
    /// A copy that has taken these keys.
    [[nodiscard]] NumberEntry after(const std::vector<Command>& commands) const;
    /// Why it ignored one of the keys that `after` gave it; empty if it ignored none.
    [[nodiscard]] std::string_view last_refusal() const { return refusal_; }

    /// A minus that ← has left alone counts as something.
    [[nodiscard]] bool empty() const { return length_ == 0 && !negative_; }
    [[nodiscard]] bool is_negative() const { return negative_; }
    /// What X holds meanwhile. A fraction with no denominator yet is zero.
    [[nodiscard]] Number value() const;
    /// As keyed, without the mantissa's sign or an exponent that has no digit yet: `1.50`, `2E-3`.
    [[nodiscard]] std::string_view unsigned_text() const;
    /// As displayed, with separators and the cursor.
    [[nodiscard]] std::string text(bool comma_radix) const;

  private:
    [[nodiscard]] std::string_view keys() const { return {keys_.data(), length_}; }
    void append(std::string_view more);
    void add_digit(int digit);
    void add_point();
    void add_exponent();
    void change_sign();

    /// The characters keyed, without the mantissa's sign: `12.5E-3`, `1.3.4`, `7F`. The longest is
    /// a binary word, with one digit more while that is being tried.
    std::array<char, 37> keys_{};
    std::uint8_t length_ = 0;
    bool negative_ = false;
    Base base_;
    bool allows_fractions_;
    std::string_view refusal_;
};

/// False for a number that overflows, or underflows to zero.
bool is_in_range(const ParsedNumber& parsed);
inline constexpr std::string_view range_problem = "numbers range from 1E-499 to 9.99999999999E499";

/// True for a digit, the point and E.
constexpr bool starts_number(const Command& command) {
    return std::holds_alternative<Digit>(command) || command == Control::point ||
           command == Control::exponent;
}

/// The keys for `-12.5E-3`, `1.3.4` or `7F`; empty if `text` is no number in that base.
std::vector<Command> number_commands(std::string_view text, Base base = Base::decimal);

/// A form of `number` that is short enough to key.
std::string keyable_text(Number number);

}  // namespace hp32
