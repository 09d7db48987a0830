#include "emulator/calculator/keyboard/menus.h"

#include <algorithm>

#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

/// An item that is labelled with its instruction's name.
consteval Legend item(std::string_view name) { return {name, op(name)}; }

/// An item stands over the key that its text is above, so most menus have gaps. `keys` names the
/// key of each item, from 1 to 6.
Menu over(std::string_view keys, std::initializer_list<Legend> items, std::string_view title = "") {
    Menu menu{title};
    for (std::size_t at = 0; at < items.size(); ++at) {
        menu.items.at(keys[at] - '1') = std::data(items)[at];
    }
    return menu;
}

Menu confirmation(std::string_view question) {
    return over("56", {{"Y", Control::yes}, {"N", Control::no}}, question);
}

Menu clear_menu(ClearScope scope) {
    const Legend third = scope == ClearScope::all ? Legend{"ALL", MenuId::confirm_clear_all}
                         : scope == ClearScope::programs
                             ? Legend{"PGM", MenuId::confirm_clear_programs}
                             : Legend{"EQN", MenuId::confirm_clear_equation};
    return over("1246", {{"x", op("CLx")}, {"VARS", op("CLVARS")}, third, {"Σ", op("CLΣ")}});
}

// clang-format off
/// The menus that differ on the 32S, or that only it has.
std::optional<Menu> menu_of_32s(MenuId id) {
    using enum MenuId;
    switch (id) {
        case parts: return over("1346", {item("IP"), item("FP"), {"RN", op("RND")}, item("ABS")});
        case probability: return over("1356", {item("Cn,r"), item("Pn,r"), item("x!"), {"R", random}});
        case random: return over("15", {item("RANDOM"), item("SEED")});
        case statistics: return over("1346", {{"Σ", sums}, {"x̄,ȳ", means}, {"s", deviations}, {"L.R.", regression}});
        case deviations: return over("13", {item("sx"), item("sy")});
        case tests: return over("14", {{"x?y", tests_with_y}, {"x?0", tests_with_zero}});
        case tests_with_y: return over("1346", {{"≠", op("x≠y?")}, {"<", op("x<y?")}, {">", op("x>y?")}, {"=", op("x=y?")}});
        case tests_with_zero: return over("1346", {{"≠", op("x≠0?")}, {"<", op("x<0?")}, {">", op("x>0?")}, {"=", op("x=0?")}});
        case polar: return over("14", {item("y,x→θ,r"), item("θ,r→y,x")});
        case time: return over("14", {item("→HR"), item("→HMS")});
        case angle: return over("14", {item("→DEG"), item("→RAD")});
        case labels: return over("136", {item("LBL"), item("RTN"), item("PSE")});
        case loop: return over("14", {item("ISG"), item("DSE")});
        case solving: return over("136", {{"FN", op("FN=")}, item("SOLVE"), {"∫FN", op("∫FN d")}});
        default: return std::nullopt;
    }
}

Menu menu_of_32sii(MenuId id, ClearScope scope) {
    using enum MenuId;
    switch (id) {
        case parts: return over("136", {item("IP"), item("FP"), item("ABS")});
        case probability: return over("1356", {item("Cn,r"), item("Pn,r"), {"SD", op("SEED")}, {"R", op("RANDOM")}});
        case regression: return over("13456", {item("x̂"), item("ŷ"), item("r"), item("m"), item("b")});
        case means: return over("136", {item("x̄"), item("ȳ"), item("x̄w")});
        case deviations: return over("1346", {item("sx"), item("sy"), item("σx"), item("σy")});
        case sums: return over("123456", {item("n"), {"x", op("Σx")}, {"y", op("Σy")}, {"x²", op("Σx²")},
                                          {"y²", op("Σy²")}, {"xy", op("Σxy")}});
        case memory: return over("46", {{"VAR", Control::variable_catalogue}, {"PGM", Control::program_catalogue}});
        case modes: return over("13456", {{"DG", op("DEG")}, {"RD", op("RAD")}, {"GR", op("GRAD")},
                                          {".", op("RADIX.")}, {",", op("RADIX,")}});
        case display: return over("1346", {{"FX", op("FIX")}, {"SC", op("SCI")}, {"EN", op("ENG")}, item("ALL")});
        case tests_with_y: return over("123456", {{"≠", op("x≠y?")}, {"≤", op("x≤y?")}, {"<", op("x<y?")},
                                                  {">", op("x>y?")}, {"≥", op("x≥y?")}, {"=", op("x=y?")}});
        case tests_with_zero: return over("123456", {{"≠", op("x≠0?")}, {"≤", op("x≤0?")}, {"<", op("x<0?")},
                                                     {">", op("x>0?")}, {"≥", op("x≥0?")}, {"=", op("x=0?")}});
        case base: return over("1346", {item("DEC"), {"HX", op("HEX")}, {"OC", op("OCT")}, {"BN", op("BIN")}});
        case flags: return over("136", {item("SF"), item("CF"), item("FS?")});
        case clear: return clear_menu(scope);
        case confirm_clear_all: return confirmation("CLR ALL?");
        case confirm_clear_programs: return confirmation("CL PGMS?");
        case confirm_clear_equation: return confirmation("CLR EQN?");
        default: return {};
    }
}

/// The 33s has the 32SII's faceplate here, so what it adds goes into gaps in the menus.
Menu menu_of_33s(MenuId id, ClearScope scope) {
    if (id == MenuId::more_functions) {
        return over("123456", {{"SG", op("SGN")}, {"IG", op("INTG")}, item("x³"), {"³√", op("³√x")},
                               {"RM", op("RMDR")}, {"I÷", op("INT÷")}});
    }
    Menu menu = menu_of_32sii(id, scope);
    if (id == MenuId::parts) menu.items[3] = {"MORE", MenuId::more_functions};
    if (id == MenuId::modes) menu.items[1] = item("RPN");
    return menu;
}
// clang-format on

}  // namespace

Menu menu_of(MenuId id, Family family, ClearScope scope) {
    if (family == Family::hp33s) return menu_of_33s(id, scope);
    const std::optional<Menu> own = family == Family::hp32s ? menu_of_32s(id) : std::nullopt;
    return own ? *own : menu_of_32sii(id, scope);
}

bool leads_to(const Menu& menu, const Command& command, Family family) {
    return std::ranges::any_of(menu.items, [&](const Legend& item) {
        const auto* inner = std::get_if<MenuId>(&item.command);
        return item.command == command ||
               (inner != nullptr && leads_to(menu_of(*inner, family), command, family));
    });
}

std::optional<MenuId> parent_of(const Command& item, Family family) {
    if (item == MenuId::confirm_clear_programs) return MenuId::clear;
    for (std::size_t index = 0; index < menu_count; ++index) {
        const Menu menu = menu_of(static_cast<MenuId>(index), family);
        if (std::ranges::count(menu.items, item, &Legend::command) > 0) {
            return static_cast<MenuId>(index);
        }
    }
    return std::nullopt;
}

}  // namespace hp32
