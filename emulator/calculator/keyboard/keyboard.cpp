#include "emulator/calculator/keyboard/keyboard.h"

#include <array>

#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

using Caps = std::array<KeyCap, key_count>;

consteval Legend named(std::string_view name) { return {name, op(name)}; }
consteval Legend digit(std::string_view text) { return {text, static_cast<Digit>(text[0] - '0')}; }
consteval Operand letter(char name) { return Operand{letter_number(name)}; }

// clang-format off
constexpr Caps caps_32sii{{
    {{"√x", op("SQRT")}, named("x²"), {"PARTS", MenuId::parts}, letter('A')},
    {named("eˣ"), named("10ˣ"), {"PROB", MenuId::probability}, letter('B')},
    {named("LN"), named("LOG"), {"L.R.", MenuId::regression}, letter('C')},
    {named("yˣ"), named("ˣ√y"), {"x̄,ȳ", MenuId::means}, letter('D')},
    {named("1/x"), named("x!"), {"s,σ", MenuId::deviations}, letter('E')},
    {named("Σ+"), named("Σ-"), {"SUMS", MenuId::sums}, letter('F')},

    {named("STO"), {"CMPLX", Control::complex}, {"EQN", Control::equations}, letter('G')},
    {named("RCL"), named("RND"), {"SCRL", Control::scroll}, letter('H')},
    {named("R↓"), {"HYP", Control::hyperbolic}, named("R↑"), letter('I')},
    {named("SIN"), named("ASIN"), named("π"), letter('J')},
    {named("COS"), named("ACOS"), named("%"), letter('K')},
    {named("TAN"), named("ATAN"), named("%CHG"), letter('L')},

    {named("ENTER"), named("LASTx"), {"SHOW", Control::show}, letter('M')},
    {named("x<>y"), {"MEM", MenuId::memory}, named("x<>"), letter('N')},
    {named("+/-"), {"MODES", MenuId::modes}, {"(", Control::open_bracket}, letter('O')},
    {{"E", Control::exponent}, {"DISP", MenuId::display}, {")", Control::close_bracket}, letter('P')},
    {{"←", Control::backspace}, {"CLEAR", MenuId::clear}, {"=", Control::equals}},

    {named("XEQ"), named("GTO"), named("FN=")},
    {digit("7"), {"▼", Control::down}, named("SOLVE"), letter('Q')},
    {digit("8"), {"▲", Control::up}, {"∫", op("∫FN d")}, letter('R')},
    {digit("9"), named("ISG"), named("DSE"), letter('S')},
    {named("÷"), {"x?y", MenuId::tests_with_y}, {"x?0", MenuId::tests_with_zero}},

    {{"LS", Control::left_shift}},
    {digit("4"), {"→θ,r", op("y,x→θ,r")}, {"→y,x", op("θ,r→y,x")}, letter('T')},
    {digit("5"), named("→HR"), named("→HMS"), letter('U')},
    {digit("6"), named("→DEG"), named("→RAD"), letter('V')},
    {named("×"), {"BASE", MenuId::base}, {"FLAGS", MenuId::flags}},

    {{"RS", Control::right_shift}},
    {digit("1"), {"→kg", op("→KG")}, {"→lb", op("→LB")}, letter('W')},
    {digit("2"), named("→°C"), named("→°F"), letter('X')},
    {digit("3"), {"→cm", op("→CM")}, {"→in", op("→IN")}, letter('Y')},
    {named("-"), {"→l", op("→L")}, {"→gal", op("→GAL")}},

    {{"C", Control::cancel}, {"OFF", Control::off}, {"OFF", Control::off}},
    {digit("0"), named("INPUT"), named("VIEW"), letter('Z')},
    {{".", Control::point}, {"FDISP", Control::fraction_display}, named("/c"), index_operand},
    {{"R/S", Control::run_stop}, {"PRGM", Control::program}, named("PSE"), indirect_operand},
    {named("+"), named("LBL"), named("RTN")},
}};

constexpr std::array<Legend, key_count> shifted_32s{{
    named("x²"), named("10ˣ"), named("LOG"), named("%"), named("%CHG"), named("Σ-"),
    {"CMPLX", Control::complex}, named("π"), {"HYP", Control::hyperbolic}, named("ASIN"), named("ACOS"), named("ATAN"),
    named("LASTx"), {"PARTS", MenuId::parts}, {"MODES", MenuId::modes}, {"DISP", MenuId::display}, {"CLEAR", MenuId::clear},
    named("GTO"), {"P↔RECT", MenuId::polar}, {"H↔HMS", MenuId::time}, {"D↔RAD", MenuId::angle}, {"BASE", MenuId::base},
    {"▲", Control::up}, {"LBL/RTN", MenuId::labels}, {"LOOP", MenuId::loop}, {"FLAGS", MenuId::flags}, {"TESTS", MenuId::tests},
    {}, {"SOLVE/∫", MenuId::solving}, {"STAT", MenuId::statistics}, {"PROB", MenuId::probability}, {"MEM", MenuId::memory},
    {"OFF", Control::off}, named("INPUT"), {"SHOW", Control::show}, {"PRGM", Control::program}, named("VIEW"),
}};
// clang-format on

/// The 32S has the same keys and letters, but for the two where the 32SII has its shifts.
constexpr Caps caps_32s = [] {
    Caps caps{};
    for (std::size_t key = 0; key < key_count; ++key) {
        Legend plain = caps_32sii[key].plain;
        if (plain.text == "LS") plain = {"▼", Control::down};
        if (plain.text == "RS") plain = {"SHIFT", Control::left_shift};
        caps[key] = {plain, shifted_32s[key], {}, caps_32sii[key].letter};
    }
    return caps;
}();

}  // namespace

std::span<const KeyCap, key_count> keyboard(Family family) {
    return family == Family::hp32s ? caps_32s : caps_32sii;
}

const KeyCap& key_cap(Key key, Family family) {
    return keyboard(family)[static_cast<std::size_t>(key)];
}

KeyPlace place_of(Key key) {
    constexpr int enter_key = 12;
    constexpr int first_wide_key = 17;
    const int index = static_cast<int>(key);
    if (index <= enter_key) return {index / 6, index % 6};
    if (index < first_wide_key) return {2, index - enter_key + 1};
    return {3 + (index - first_wide_key) / 5, (index - first_wide_key) % 5};
}

}  // namespace hp32
