#include "emulator/listing/formats/d32_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <set>

#include "emulator/machine/model.h"
#include "emulator/number/format.h"
#include "emulator/text/escapes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::array<std::pair<std::string_view, Number Stack::*>, 5> stack_rows{
    {{"SX", &Stack::x},
     {"SY", &Stack::y},
     {"SZ", &Stack::z},
     {"ST", &Stack::t},
     {"SL", &Stack::last_x}}};
constexpr std::array<std::pair<std::string_view, AngleMode>, 3> angle_names{
    {{"DEG", AngleMode::degrees}, {"RAD", AngleMode::radians}, {"GRAD", AngleMode::grads}}};
constexpr std::array<std::pair<std::string_view, Notation>, 4> notation_names{
    {{"FIX", Notation::fix},
     {"SCI", Notation::sci},
     {"ENG", Notation::eng},
     {"ALL", Notation::all}}};

constexpr int first_extra_register = 100;
constexpr int last_extra_register = 999;
/// The seed is a fraction of this many places, whose digits are the generator's state.
constexpr int seed_places = 15;

std::optional<int> integer_between(std::string_view text, int least, int most) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool is_whole = error == std::errc{} && end == text.data() + text.size();
    return is_whole && value >= least && value <= most ? std::optional{value} : std::nullopt;
}

/// The generator's state for a seed such as `0.731362440213137` or `1.E-15`, if it can have it.
std::optional<Seed> seed_of(const D32Number& seed) {
    const Number value = seed.parsed.outcome.value;
    if (value.is_negative() || value > one) return std::nullopt;
    const std::string_view spelling = seed.spelling;
    const std::size_t mark = std::min(spelling.find('E'), spelling.size());
    const auto exponent =
        mark < spelling.size() ? integer_between(spelling.substr(mark + 1), -99, 99) : 0;
    if (!exponent) return std::nullopt;
    std::string digits{spelling.substr(0, mark)};
    const auto point = static_cast<int>(std::min(digits.find('.'), digits.size()));
    std::erase(digits, '.');
    digits.erase(digits.find_last_not_of('0') + 1);
    // The state is odd, so its last digit stands in the last place.
    const bool ends_in_place = static_cast<int>(digits.size()) - point - *exponent == seed_places;
    digits.erase(0, digits.find_first_not_of('0'));
    if (!ends_in_place || digits.size() > seed_places) return std::nullopt;
    std::uint64_t state = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), state);
    return state % 2 == 1 ? std::optional{Seed{state}} : std::nullopt;
}

// Each of these reads what follows a setting's name, and gives false if that is wrong.

bool read_seed(std::string_view text, D32Settings& settings) {
    const std::optional<D32Number> number =
        parse_number(text) ? read_d32_number(text) : std::nullopt;
    if (!number) return false;
    const std::optional<Seed> seed = seed_of(*number);
    settings.state.seed = seed.value_or(Seed{});
    settings.foreign_seed = seed || number->parsed.outcome.value.is_zero() ? "" : number->spelling;
    return true;
}

bool read_angle(std::string_view text, D32Settings& settings) {
    for (const auto& [name, angle] : angle_names) {
        if (!is_spelt(text, name)) continue;
        settings.state.modes.angle = angle;
        return true;
    }
    return false;
}

bool read_notation(std::string_view text, D32Settings& settings) {
    DisplayFormat& display = settings.state.modes.display;
    for (const auto& [name, notation] : notation_names) {
        if (!take_prefix(text, name)) continue;
        const auto places = text.empty() && notation == Notation::all
                                ? display.places
                                : integer_between(trimmed(text), 0, Number::digits - 1);
        if (!places) return false;
        display.notation = notation;
        display.places = static_cast<std::uint8_t>(*places);
        return true;
    }
    return false;
}

bool read_denominator(std::string_view text, D32Settings& settings) {
    const auto limit = integer_between(text, 2, max_denominator);
    if (limit) settings.state.modes.denominator_limit = static_cast<std::uint16_t>(*limit);
    return limit.has_value();
}

bool read_comma_radix(std::string_view text, D32Settings& settings) {
    settings.state.modes.display.comma_radix = true;
    return text.empty();
}

bool read_fraction_display(std::string_view text, D32Settings& settings) {
    settings.state.modes.set(Flag::fractions, true);
    return text.empty();
}

bool read_function(std::string_view text, D32Settings& settings) {
    if (text.size() != 1 || !ascii::is_letter(text[0])) return false;
    settings.state.function = label_named(ascii::upper(text[0]));
    return true;
}

template <std::size_t SavedState::*place>
bool read_pointer(std::string_view text, D32Settings& settings) {
    const auto count = integer_between(text, 0, std::numeric_limits<int>::max());
    settings.state.*place = static_cast<std::size_t>(count.value_or(0));
    return count.has_value();
}

struct NamedSetting {
    std::string_view name;
    bool (*read)(std::string_view text, D32Settings& settings);
    /// What must follow the name.
    std::string_view wants;
};

constexpr auto named_settings = std::to_array<NamedSetting>({
    {"RANDSEED:", read_seed, "a number"},
    {"MTRIG:", read_angle, "DEG, RAD or GRAD"},
    {"MFMT:", read_notation, "ALL, or FIX, SCI or ENG with 0 to 11"},
    {"M/C:", read_denominator, "a number from 2 to 4095"},
    {"MDOTINV", read_comma_radix, "nothing more"},
    {"MFRAC", read_fraction_display, "nothing more"},
    {"FN=", read_function, "a label from A to Z"},
    {"EQNPTR:", read_pointer<&SavedState::equation>, "a whole number"},
    {"PTR:", read_pointer<&SavedState::line>, "a whole number"},
});

const NamedSetting* take_setting_name(std::string_view& row) {
    for (const NamedSetting& setting : named_settings) {
        if (take_prefix(row, setting.name)) return &setting;
    }
    return nullptr;
}

bool is_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, ascii::is_digit);
}

bool names_flag(std::string_view row) { return take_prefix(row, "F") && is_digits(row); }

/// `SX` for `SX: 5`, and so `RA` or `R500`. Empty if the row names no register.
std::string register_row_name(std::string_view row) {
    const std::size_t colon = row.find(':');
    if (colon == std::string_view::npos || colon < 2) return "";
    const char first = ascii::upper(row[0]);
    const std::string_view rest = row.substr(1, colon - 1);
    if (first == 'R' && is_digits(rest.substr(rest[0] == '-' ? 1 : 0))) {
        return "R" + std::string{rest};
    }
    if ((first != 'R' && first != 'S') || colon > 2 || !ascii::is_letter(rest[0])) return "";
    return {first, rest == "i" ? 'i' : ascii::upper(rest[0])};
}

/// The place of a register that hp32 has too, or null.
Number* register_named(std::string_view name, SavedState& state) {
    for (const auto& [stack_name, level] : stack_rows) {
        if (name == stack_name) return &(state.stack.*level);
    }
    if (name == "Ri") return &state.variables[index_register];
    return name[0] == 'R' && ascii::is_upper(name[1]) ? &state.variables[variable_named(name[1])]
                                                      : nullptr;
}

Diagnostic bad_setting(std::string_view row, std::string_view reason) {
    return {.message = fmt::format("cannot read {}: {}", excerpt(row), reason)};
}

std::optional<Diagnostic> read_register(std::string_view row, D32Settings& settings) {
    const std::string name = register_row_name(row);
    const std::string text = unescape(trimmed(row.substr(row.find(':') + 1)));
    Number* place = register_named(name, settings.state);
    const auto extra = integer_between(name.substr(1), first_extra_register, last_extra_register);
    if (place == nullptr && !extra) return bad_setting(row, "a .d32 file has no such register");
    const std::optional<D32Number> number =
        parse_number(text) ? read_d32_number(text) : std::nullopt;
    if (!number) return bad_setting(row, "it needs a number, written with a point");
    if (place == nullptr) {
        settings.extra_registers[*extra] = number->spelling;
        return std::nullopt;
    }
    *place = number->parsed.outcome.value;
    settings.values[name] = *number;
    const bool is_in_range = number->parsed.outcome.error == MathError::none &&
                             (number->parsed.exact || !place->is_zero());
    if (is_in_range) return std::nullopt;
    return Diagnostic{
        Severity::warning, 0, "",
        fmt::format("{} is taken as {}: exponents go to ±499", excerpt(row), to_text(*place))};
}

/// True for a value with so many digits that nobody would come to it by chance.
bool is_distinctive(Number value) {
    constexpr std::int64_t least_of_ten_digits = 1'000'000'000;
    std::int64_t digits = std::abs(value.coefficient());
    while (digits != 0 && digits % 10 == 0) digits /= 10;
    return digits >= least_of_ten_digits;
}

/// The digits that `original` has for this value: in the same register or, for a value that has
/// moved, in another. Empty for a zero, which is left out.
std::string value_spelling(const std::string& name, Number value, const D32Settings& original) {
    std::set<std::string> elsewhere;
    for (const auto& [place, number] : original.values) {
        if (number.parsed.outcome.value != value) continue;
        if (place == name) return number.spelling;
        elsewhere.insert(number.spelling);
    }
    if (elsewhere.size() == 1 && is_distinctive(value)) return *elsewhere.begin();
    return value.is_zero() ? "" : to_text(value);
}

std::string register_sections(const SavedState& state, const D32Settings& original) {
    std::string text = "# STACK\n";
    const auto add = [&](const std::string& name, const std::string& spelling) {
        if (!spelling.empty()) text += fmt::format("{}: {}\n", name, spelling);
    };
    const auto add_value = [&](const std::string& name, Number value) {
        add(name, value_spelling(name, value, original));
    };
    for (const auto& [name, level] : stack_rows) add_value(std::string{name}, state.stack.*level);
    text += "\n# REGS\n";
    add_value("Ri", state.variables[index_register]);
    for (Register number{1}; number <= letter_count; ++number) {
        add_value(fmt::format("R{}", register_name(number)), state.variables[number]);
    }
    if (!original.extra_registers.empty()) text += "\n# EREGS\n";
    for (const auto& [number, spelling] : original.extra_registers) {
        add(fmt::format("R{}", number), spelling);
    }
    return text;
}

/// A DM32 leaves flag 0 out when it saves, but reads it.
std::string flag_rows(const Modes& modes) {
    std::string text;
    for (int flag = 0; flag <= model_32sii.last_flag; ++flag) {
        if (modes.is_set(static_cast<Flag>(flag))) text += fmt::format("F{}\n", flag);
    }
    return text;
}

std::string seed_row(Seed seed, const D32Settings& original) {
    if (seed != Seed{}) return fmt::format("RANDSEED: 0.{:0{}}\n", seed.state, seed_places);
    return original.foreign_seed.empty() ? ""
                                         : fmt::format("RANDSEED: {}\n", original.foreign_seed);
}

std::string mode_rows(const SavedState& state) {
    const Modes& modes = state.modes;
    std::string text;
    for (const auto& [name, angle] : angle_names) {
        if (angle == modes.angle) text += fmt::format("MTRIG: {}\n", name);
    }
    for (const auto& [name, notation] : notation_names) {
        if (notation != modes.display.notation) continue;
        text += notation == Notation::all
                    ? "MFMT: ALL\n"
                    : fmt::format("MFMT: {} {}\n", name, modes.display.places);
    }
    if (modes.denominator_limit != max_denominator) {
        text += fmt::format("M/C: {}\n", modes.denominator_limit);
    }
    if (modes.display.comma_radix) text += "MDOTINV\n";
    if (state.function != no_label) text += fmt::format("FN= {}\n", label_name(state.function));
    return text;
}

}  // namespace

bool names_d32_setting(std::string_view row) {
    return names_flag(row) || !register_row_name(row).empty() || take_setting_name(row) != nullptr;
}

std::optional<Diagnostic> read_d32_setting(std::string_view row, D32Settings& settings) {
    std::string_view rest = row;
    if (const NamedSetting* setting = take_setting_name(rest)) {
        if (setting->read(trimmed(rest), settings)) return std::nullopt;
        return bad_setting(row, fmt::format("`{}` takes {}", setting->name, setting->wants));
    }
    if (!names_flag(row)) return read_register(row, settings);
    const auto flag = integer_between(row.substr(1), 0, model_32sii.last_flag);
    if (!flag) return bad_setting(row, "the flags are 0 to 11");
    settings.state.modes.set(static_cast<Flag>(*flag), true);
    return std::nullopt;
}

std::vector<Diagnostic> unused_d32_settings(const D32Settings& settings) {
    std::vector<Diagnostic> unused;
    const auto add = [&](std::string message) {
        unused.push_back({Severity::warning, 0, "", std::move(message)});
    };
    std::string rounded;
    for (const auto& [name, number] : settings.values) {
        if (!number.parsed.exact) rounded += (rounded.empty() ? "" : ", ") + name;
    }
    if (!rounded.empty()) add("hp32 takes only 12 digits of " + rounded);
    if (const auto& extra = settings.extra_registers; !extra.empty()) {
        add(fmt::format("only a DM32 can use R{}{}", extra.begin()->first,
                        extra.size() > 1
                            ? fmt::format(" and {} more registers like it", extra.size() - 1)
                            : ""));
    }
    if (!settings.foreign_seed.empty()) {
        add(fmt::format("hp32 cannot go on from the seed {}, so its random numbers will differ",
                        settings.foreign_seed));
    }
    return unused;
}

std::string print_d32_settings(const SavedState& state, const D32Settings& original) {
    return fmt::format("{}\n# FLAGS\n{}\n# SEED\n{}\n# MODE\n{}",
                       register_sections(state, original), flag_rows(state.modes),
                       seed_row(state.seed, original), mode_rows(state));
}

}  // namespace hp32
