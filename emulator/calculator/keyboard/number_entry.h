#pragma once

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

    [[nodiscard]] bool empty() const { return keys_.empty(); }
    /// What X holds meanwhile. A fraction with no denominator yet counts as its whole part.
    [[nodiscard]] Number value() const;
    /// As displayed, with separators and the cursor.
    [[nodiscard]] std::string text(bool comma_radix) const;

  private:
    void add_digit(int digit);
    void add_point();
    void add_exponent();
    void change_sign();

    /// The characters keyed, without the mantissa's sign: `12.5E-3`, `1.3.4`, `7F`.
    std::string keys_;
    std::string_view refusal_;
    bool negative_ = false;
    Base base_;
    bool allows_fractions_;
};

/// False for a number that overflows, or underflows to zero.
bool is_in_range(const ParsedNumber& parsed);
inline constexpr std::string_view range_problem = "numbers range from 1E-499 to 9.99999999999E499";

/// True for a digit, the point and E.
bool starts_number(const Command& command);

/// The keys for `-12.5E-3`, `1.3.4` or `7F`; empty if `text` is no number in that base.
std::vector<Command> number_commands(std::string_view text, Base base = Base::decimal);

/// A form of `number` that is short enough to key.
std::string keyable_text(Number number);
/// Every digit that counts, and an exponent: `1.25E-9`.
std::string scientific_text(Number number);

}  // namespace hp32
