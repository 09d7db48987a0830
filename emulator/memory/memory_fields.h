#pragma once

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "emulator/machine/machine.h"
#include "emulator/number/parse.h"

namespace hp32 {

// How each kind of value is written in a memory file, and which values there are.

inline std::string field_text(Number value) { return to_text(value); }
inline std::string field_text(bool value) { return value ? "yes" : "no"; }
template <std::integral Integer>
std::string field_text(Integer value) {
    return fmt::to_string(value);
}

inline bool read_field(std::string_view text, Number& value) {
    const std::optional<ParsedNumber> parsed = parse_number(text);
    if (parsed) value = parsed->outcome.value;
    return parsed && parsed->exact && parsed->outcome.error == MathError::none;
}
inline bool read_field(std::string_view text, bool& value) {
    value = text == "yes";
    return value || text == "no";
}
template <std::integral Integer>
bool read_field(std::string_view text, Integer& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size();
}

/// A value that is written as one of a few words.
template <class Value, std::size_t count>
struct NamedValue {
    Value& value;
    std::array<std::pair<std::string_view, Value>, count> words;
};

template <class Value, std::size_t count>
std::string field_text(const NamedValue<Value, count>& choice) {
    for (const auto& [word, value] : choice.words) {
        if (value == choice.value) return std::string{word};
    }
    return "";
}

template <class Value, std::size_t count>
bool read_field(std::string_view text, const NamedValue<Value, count>& choice) {
    for (const auto& [word, value] : choice.words) {
        if (word != text) continue;
        choice.value = value;
        return true;
    }
    return false;
}

inline std::string field_text(Register number) {
    return std::string{number == no_register ? "none" : register_name(number)};
}

inline bool read_field(std::string_view text, Register& number) {
    for (number = no_register; number <= last_register; ++number) {
        if (field_text(number) == text) return true;
    }
    return false;
}

inline std::string field_text(Label label) { return field_text(as_register(label)); }

inline bool read_field(std::string_view text, Label& label) {
    Register number{};
    if (!read_field(text, number) || number > letter_count) return false;
    label = as_label(number);
    return true;
}

/// Calls `visit(name, value)` for each setting and register that is always in the file.
template <class Visit>
void for_each_field(Machine& machine, Visit&& visit) {
    Stack& stack = machine.stack;
    visit("x", stack.x);
    visit("y", stack.y);
    visit("z", stack.z);
    visit("t", stack.t);
    visit("lastx", stack.last_x);
    visit("lift", stack.lift_enabled);
    for (Register number{1}; number <= last_register; ++number) {
        visit(fmt::format("variable-{}", register_name(number)), machine.variables[number]);
    }
    visit("sums-in-use", machine.variables.sums_in_use);

    Modes& modes = machine.modes;
    using enum AngleMode;
    using enum Base;
    using enum Notation;
    visit("angle", NamedValue<AngleMode, 3>{
                       modes.angle, {{{"DEG", degrees}, {"RAD", radians}, {"GRAD", grads}}}});
    visit("base", NamedValue<Base, 4>{
                      modes.base,
                      {{{"DEC", decimal}, {"HEX", hexadecimal}, {"OCT", octal}, {"BIN", binary}}}});
    visit("notation",
          NamedValue<Notation, 4>{modes.display.notation,
                                  {{{"FIX", fix}, {"SCI", sci}, {"ENG", eng}, {"ALL", all}}}});
    visit("places", modes.display.places);
    visit("radix",
          NamedValue<bool, 2>{modes.display.comma_radix, {{{"point", false}, {"comma", true}}}});
    visit("denominator", modes.denominator_limit);
    visit("seed", machine.seed.state);
    visit("function", machine.function);

    using Kind = View::Kind;
    visit("pointer", machine.pc);
    visit("home", machine.home);
    visit("assigning", machine.assigning);
    visit("prompt", machine.prompt.target);
    visit("prompts-answered", machine.prompt.answered);
    visit("view", NamedValue<Kind, 4>{machine.view.kind,
                                      {{{"none", Kind::none},
                                        {"variable", Kind::variable},
                                        {"message", Kind::message},
                                        {"integral", Kind::integral}}}});
    visit("view-variable", machine.view.variable);
    visit("view-line", machine.view.line);
}

}  // namespace hp32
