#include "emulator/calculator/keyboard/menus.h"

#include <algorithm>

#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

/// An item that is labelled with its instruction's name.
consteval Legend item(std::string_view name) { return {name, op(name)}; }

Menu confirmation(std::string_view question) {
    return {question, {{{}, {}, {}, {}, {"Y", Control::yes}, {"N", Control::no}}}};
}

Menu clear_menu(ClearScope scope) {
    const Legend third = scope == ClearScope::all ? Legend{"ALL", MenuId::confirm_clear_all}
                         : scope == ClearScope::programs
                             ? Legend{"PGM", MenuId::confirm_clear_programs}
                             : Legend{"EQN", MenuId::confirm_clear_equation};
    return {"", {{{"x", op("CLx")}, {"VARS", op("CLVARS")}, third, {"Σ", op("CLΣ")}}}};
}

// clang-format off
/// The menus that differ on the 32S, or that only it has.
std::optional<Menu> menu_of_32s(MenuId id) {
    using enum MenuId;
    switch (id) {
        case parts: return {{"", {item("IP"), item("FP"), {"RN", op("RND")}, item("ABS")}}};
        case probability: return {{"", {item("Cn,r"), item("Pn,r"), item("x!"), {"R", random}}}};
        case random: return {{"", {item("RANDOM"), item("SEED")}}};
        case statistics: return {{"", {{{"Σ", sums}, {"x̄,ȳ", means}, {"s", deviations}, {"L.R.", regression}}}}};
        case deviations: return {{"", {item("sx"), item("sy")}}};
        case tests: return {{"", {{{"x?y", tests_with_y}, {"x?0", tests_with_zero}}}}};
        case tests_with_y: return {{"", {{{"≠", op("x≠y?")}, {"<", op("x<y?")}, {">", op("x>y?")}, {"=", op("x=y?")}}}}};
        case tests_with_zero: return {{"", {{{"≠", op("x≠0?")}, {"<", op("x<0?")}, {">", op("x>0?")}, {"=", op("x=0?")}}}}};
        case polar: return {{"", {item("y,x→θ,r"), item("θ,r→y,x")}}};
        case time: return {{"", {item("→HR"), item("→HMS")}}};
        case angle: return {{"", {item("→DEG"), item("→RAD")}}};
        case labels: return {{"", {item("LBL"), item("RTN"), item("PSE")}}};
        case loop: return {{"", {item("ISG"), item("DSE")}}};
        case solving: return {{"", {{{"FN", op("FN=")}, item("SOLVE"), {"∫FN", op("∫FN d")}}}}};
        default: return std::nullopt;
    }
}

/// The 33s has the 32SII's faceplate here, so what it adds goes into gaps in the menus.
Menu with_items_of_33s(MenuId id, Menu menu) {
    if (id == MenuId::parts) menu.items[3] = {"MORE", MenuId::more_functions};
    if (id == MenuId::modes) menu.items[5] = item("RPN");
    return menu;
}

Menu menu_of_32sii(MenuId id, ClearScope scope) {
    using enum MenuId;
    switch (id) {
        case parts: return {"", {item("IP"), item("FP"), item("ABS")}};
        case more_functions: return {"", {{{"SG", op("SGN")}, {"IG", op("INTG")}, item("x³"), {"³√", op("³√x")},
                                           {"RM", op("RMDR")}, {"I÷", op("INT÷")}}}};
        case probability: return {"", {item("Cn,r"), item("Pn,r"), {"SD", op("SEED")}, {"R", op("RANDOM")}}};
        case regression: return {"", {item("x̂"), item("ŷ"), item("r"), item("m"), item("b")}};
        case means: return {"", {item("x̄"), item("ȳ"), item("x̄w")}};
        case deviations: return {"", {item("sx"), item("sy"), item("σx"), item("σy")}};
        case sums: return {"", {item("n"), {"x", op("Σx")}, {"y", op("Σy")}, {"x²", op("Σx²")}, {"y²", op("Σy²")},
                                {"xy", op("Σxy")}}};
        case memory: return {"", {{{}, {}, {}, {}, {"VAR", Control::variable_catalogue},
                                   {"PGM", Control::program_catalogue}}}};
        case modes: return {"", {{{"DG", op("DEG")}, {"RD", op("RAD")}, {"GR", op("GRAD")}, {".", op("RADIX.")},
                                  {",", op("RADIX,")}}}};
        case display: return {"", {{{"FX", op("FIX")}, {"SC", op("SCI")}, {"EN", op("ENG")}, item("ALL")}}};
        case tests_with_y: return {"", {{{"≠", op("x≠y?")}, {"≤", op("x≤y?")}, {"<", op("x<y?")}, {">", op("x>y?")},
                                         {"≥", op("x≥y?")}, {"=", op("x=y?")}}}};
        case tests_with_zero: return {"", {{{"≠", op("x≠0?")}, {"≤", op("x≤0?")}, {"<", op("x<0?")}, {">", op("x>0?")},
                                            {"≥", op("x≥0?")}, {"=", op("x=0?")}}}};
        case base: return {"", {item("DEC"), {"HX", op("HEX")}, {"OC", op("OCT")}, {"BN", op("BIN")}}};
        case flags: return {"", {item("SF"), item("CF"), item("FS?")}};
        case clear: return clear_menu(scope);
        case confirm_clear_all: return confirmation("CLR ALL?");
        case confirm_clear_programs: return confirmation("CLR PGMS?");
        case confirm_clear_equation: return confirmation("CLR EQN?");
        default: return {};
    }
}
// clang-format on

}  // namespace

Menu menu_of(MenuId id, Family family, ClearScope scope) {
    if (family == Family::hp33s) return with_items_of_33s(id, menu_of_32sii(id, scope));
    const std::optional<Menu> own = family == Family::hp32s ? menu_of_32s(id) : std::nullopt;
    return own ? *own : menu_of_32sii(id, scope);
}

std::optional<MenuId> parent_of(MenuId id, Family family) {
    if (id == MenuId::confirm_clear_all || id == MenuId::confirm_clear_programs) {
        return MenuId::clear;
    }
    for (const MenuId parent :
         {MenuId::parts, MenuId::probability, MenuId::statistics, MenuId::tests}) {
        const Menu menu = menu_of(parent, family);
        if (std::ranges::count(menu.items, Command{id}, &Legend::command) > 0) return parent;
    }
    return std::nullopt;
}

}  // namespace hp32
