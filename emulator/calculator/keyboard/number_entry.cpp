#include "emulator/calculator/keyboard/number_entry.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/instructions/table.h"
#include "emulator/number/format.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::string_view digit_names = "0123456789ABCDEF";
constexpr std::size_t denominator_digits = 4;

/// The decimal keys split at their points and at E.
struct KeyedParts {
    std::string_view whole;
    std::optional<std::string_view> decimals;
    std::optional<std::string_view> denominator;
    std::optional<std::string_view> exponent;

    explicit KeyedParts(std::string_view keys) : whole{keys} {
        exponent = cut(whole, 'E');
        decimals = cut(whole, '.');
        if (decimals) denominator = cut(*decimals, '.');
        // `5..8` is 5/8.
        if (denominator && decimals->empty()) std::swap(whole, *decimals);
    }

    /// A leading zero takes no place.
    [[nodiscard]] std::size_t mantissa_length() const {
        return whole.size() - (whole.starts_with('0') ? 1 : 0) + decimals.value_or("").size();
    }

  private:
    static std::optional<std::string_view> cut(std::string_view& text, char divider) {
        const auto at = static_cast<std::size_t>(std::ranges::find(text, divider) - text.begin());
        if (at == text.size()) return std::nullopt;
        const std::string_view after = text.substr(at + 1);
        text = text.substr(0, at);
        return after;
    }
};

Number value_of(std::string_view digits) {
    return parse_number(digits).value_or(ParsedNumber{}).outcome.value;
}

std::string grouped(std::string_view digits, char separator) {
    std::string text;
    for (std::size_t at = 0; at < digits.size(); ++at) {
        if (at > 0 && (digits.size() - at) % 3 == 0) text += separator;
        text += digits[at];
    }
    return text;
}

/// The limit that the last digit of `keys` has passed; empty if it has passed none.
std::string_view excess_in(std::string_view keys, Base base) {
    if (base != Base::decimal) {
        return parse_word(keys, base) ? "" : "a number in this base has at most 36 bits";
    }
    // No limit can be passed in fewer keys than `1E500`.
    if (keys.size() < 5) return "";
    const KeyedParts parts{keys};
    if (parts.denominator) {
        return parts.denominator->size() <= denominator_digits
                   ? ""
                   : "a denominator has at most 4 digits";
    }
    if (parts.exponent) {
        const std::string_view digits =
            parts.exponent->substr(parts.exponent->starts_with('-') ? 1 : 0);
        const bool fits = digits.size() <= 3 && value_of(digits).word() <= Number::max_exponent;
        return fits ? "" : "an exponent is at most 499";
    }
    return parts.mantissa_length() <= Number::digits ? "" : "a number has at most 12 digits";
}

bool is_decimal_number(std::string_view text) {
    const KeyedParts parts{text};
    const auto is_digits = [](std::string_view part) {
        return part.find_first_not_of("0123456789") == std::string_view::npos;
    };
    std::string_view exponent = parts.exponent.value_or("");
    if (exponent.starts_with('-') || exponent.starts_with('+')) exponent.remove_prefix(1);
    return is_digits(parts.whole) && is_digits(parts.decimals.value_or("")) &&
           is_digits(exponent) && is_digits(parts.denominator.value_or("")) &&
           !(parts.denominator && parts.exponent);
}

}  // namespace

bool NumberEntry::take(const Command& command) {
    const bool decimal = base_ == Base::decimal;
    if (const auto* digit = std::get_if<Digit>(&command)) {
        add_digit(static_cast<int>(*digit));
    } else if (starts_number(command) && !decimal) {
        refusal_ = "only DEC has a point or an exponent";
    } else if (command == Control::point) {
        add_point();
    } else if (command == Control::exponent) {
        add_exponent();
    } else if (command == Control::backspace) {
        if (length_ == 0) negative_ = false;
        if (length_ > 0) --length_;
    } else if (command == op("+/-") && decimal) {
        change_sign();
    } else {
        return false;
    }
    return true;
}

NumberEntry NumberEntry::after(const std::vector<Command>& commands) const {
    NumberEntry entry = *this;
    entry.refusal_ = {};
    for (const Command& command : commands) entry.take(command);
    return entry;
}

void NumberEntry::append(std::string_view more) {
    for (const char c : more) keys_.at(length_++) = c;
}

void NumberEntry::add_digit(int digit) {
    if (digit >= static_cast<int>(base_)) {
        refusal_ = "the base has no such digit";
        return;
    }
    // DEC shows one leading zero, and the other bases none.
    if (keys() == "0" && (digit == 0 || base_ != Base::decimal)) length_ = 0;
    append(digit_names.substr(digit, 1));
    if (const std::string_view excess = excess_in(keys(), base_); !excess.empty()) {
        refusal_ = excess;
        --length_;
    }
}

void NumberEntry::add_point() {
    const KeyedParts parts{keys()};
    if (parts.exponent || parts.denominator || (parts.decimals && !allows_fractions_)) {
        refusal_ = "a point cannot come there";
    } else {
        append(length_ == 0 ? "0." : ".");
    }
}

void NumberEntry::add_exponent() {
    const KeyedParts parts{keys()};
    if (parts.exponent || parts.denominator) {
        refusal_ = "an exponent cannot come there";
        return;
    }
    if (keys() == "0") length_ = 0;
    append(length_ == 0 ? "1E" : "E");
}

void NumberEntry::change_sign() {
    const std::optional<std::string_view> exponent = KeyedParts{keys()}.exponent;
    if (!exponent) {
        negative_ = !negative_;
        return;
    }
    const std::string old{*exponent};
    length_ -= static_cast<std::uint8_t>(old.size());
    append(old.starts_with('-') ? old.substr(1) : "-" + old);
}

std::string_view NumberEntry::unsigned_text() const {
    std::string_view text = keys();
    if (text.ends_with('-')) text.remove_suffix(1);
    if (text.ends_with('E') && base_ == Base::decimal) text.remove_suffix(1);
    return text;
}

Number NumberEntry::value() const {
    if (base_ != Base::decimal) return parse_word(keys(), base_).value_or(Number{});
    const bool is_fraction = std::ranges::count(keys(), '.') == 2;
    const Number size =
        is_fraction ? parse_keyed_fraction(keys()).value_or(Number{}) : value_of(unsigned_text());
    return negative_ ? -size : size;
}

std::string NumberEntry::text(bool comma_radix) const {
    if (base_ != Base::decimal) return std::string{keys()} + "_";
    const KeyedParts parts{keys()};
    std::string text = (negative_ ? "-" : "") + grouped(parts.whole, comma_radix ? '.' : ',');
    if (parts.denominator) {
        return fmt::format("{}{}{}/{}_", text, parts.whole.empty() ? "" : " ", *parts.decimals,
                           *parts.denominator);
    }
    if (parts.decimals) text += fmt::format("{}{}", comma_radix ? ',' : '.', *parts.decimals);
    if (parts.exponent) text += fmt::format("E{}", *parts.exponent);
    return text + "_";
}

bool is_in_range(const ParsedNumber& parsed) {
    return parsed.outcome.error == MathError::none &&
           (parsed.exact || !parsed.outcome.value.is_zero());
}

std::vector<Command> number_commands(std::string_view text, Base base) {
    const bool negative = text.starts_with('-');
    std::string keys{text.substr(negative ? 1 : 0)};
    for (char& c : keys) c = ascii::upper(c);
    const bool hexadecimal = base == Base::hexadecimal;
    if (keys.empty() || (hexadecimal ? keys.find_first_not_of(digit_names) != std::string::npos
                                     : !is_decimal_number(keys))) {
        return {};
    }
    std::vector<Command> commands;
    for (const char c : keys) {
        if (c == '.') {
            commands.emplace_back(Control::point);
        } else if (c == 'E' && !hexadecimal) {
            if (negative && commands.empty()) commands.emplace_back(Digit{1});
            if (negative) commands.emplace_back(op("+/-"));
            commands.emplace_back(Control::exponent);
        } else if (c == '-') {
            commands.emplace_back(op("+/-"));
        } else if (c != '+') {
            commands.emplace_back(static_cast<Digit>(digit_names.find(c)));
        }
    }
    if (negative && (hexadecimal || keys.find('E') == std::string::npos)) {
        commands.emplace_back(op("+/-"));
    }
    return commands;
}

std::string keyable_text(Number number) {
    std::string text = to_text(number);
    const std::string_view size = std::string_view{text}.substr(number.is_negative() ? 1 : 0);
    if (KeyedParts{size}.mantissa_length() <= Number::digits) return text;
    // Every digit that counts, and an exponent: `1.25E-9`.
    text = format_number(number, {.notation = Notation::sci, .places = Number::digits - 1},
                         2 * Number::digits);
    const std::size_t exponent = text.find('E');
    const std::size_t last_digit = text.find_last_not_of('0', exponent - 1);
    const std::size_t end = text[last_digit] == '.' ? last_digit : last_digit + 1;
    return text.erase(end, exponent - end);
}

}  // namespace hp32
