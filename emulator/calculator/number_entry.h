#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/command.h"
#include "emulator/machine/modes.h"

namespace hp32 {

/// A number that is being keyed. Keys that it has no room for are ignored.
class NumberEntry {
  public:
    NumberEntry(Base base, bool allows_fractions)
        : base_{base}, allows_fractions_{allows_fractions} {}

    /// Takes a digit, the point, E, +/- or ←. Gives false for a key that is no part of a number.
    bool take(const Command& command);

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
    bool negative_ = false;
    Base base_;
    bool allows_fractions_;
};

/// True for a digit, the point and E.
bool starts_number(const Command& command);

/// The keys for `-12.5E-3`, `1.3.4` or `7F`; empty if `text` is no number in that base.
std::vector<Command> number_commands(std::string_view text, Base base = Base::decimal);

/// A form of `number` that is short enough to key.
std::string keyable_text(Number number);

}  // namespace hp32
