#include "emulator/views/help_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/calculator/keyboard/menus.h"
#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/text.h"

namespace hp32 {
namespace {

// clang-format off
constexpr auto subjects = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Numbers", "Type 12.5, -3, 1E-9 or 12,345. A number after a number is a new one, so 2 3 + gives 5. E or EEX starts an exponent."},
    {"Stack", "X, Y, Z and T. A function takes X, or Y and X, and leaves its result in X. LASTx keeps the old X."},
    {"Variables", "STO and RCL reach A to Z and i. (i) is indirect: it stands for the variable or label whose number is in i."},
    {"PRGM", "Program entry, in which keys are recorded as lines. C or PRGM leaves it."},
    {"R/S", "Runs or stops a program, and answers a prompt with X."},
    {"C  ON", "Clears X or a message, leaves a menu, and stops a program."},
    {"←  <-", "Backspace: takes back a digit, clears X, deletes a line or edits an equation."},
    {"▼ ▲  SST BST", "Move through a program, a catalogue or the equation list. Outside program entry ▼ runs a single step."},
    {"LS RS  SHIFT", "The shift keys, for the legends above a key. A typed name needs none."},
    {"EQN", "The equation list. Type P*V=N*R*T and Enter, then SOLVE P or INTEG V. In a program, after SF 10, an equation is a message."},
    {"SHOW", "All 12 digits of a number, or the checksum and size of a label or an equation."},
    {"Checksum", "MEM PGM, then SHOW, gives a label's checksum to compare with the published one. hp32 check compares them all and finds the slip."},
    {"Memory", "MEM shows the free bytes. Lines, equations and variables that are not zero all take some, and SOLVE and ∫ more while they run."},
    {"FDISP", "Shows numbers as fractions, or as decimals again. Key 1.3.4 for 1 3/4. ▲ or ▼ means that the value is a little more or less."},
    {"SCRL", "Lets √x and Σ+ scroll a line or an equation that is too long for the display."},
    {"CMPLX", "Complex numbers: key the imaginary part, ENTER and the real part, then CMPLX and a function, as in CMPLX+."},
    {"HYP", "Before SIN, COS, TAN or their inverses, gives the hyperbolic function."},
    {"Bases", "HEX, OCT and BIN work in 36-bit integers. In HEX, type the digit C as 0C."},
    {"Statistics", "Σ+ adds X and Y to the sums, from which come means, deviations and linear regression."},
    {"Flags", "0 to 4 are yours. 5 stops on overflow, 6 records one, 7 to 9 shape fractions, 10 shows equations as messages and 11 prompts in them."},
    {"( ) =", "Brackets and the equals sign, in an equation."},
    {"OFF", "Quits. Continuous memory is kept."},
});
// clang-format on

void add_menus(std::vector<HelpTopic>& topics, Family family) {
    for (const KeyCap& cap : keyboard(family)) {
        for (const Legend& legend : {cap.left, cap.right}) {
            const auto* menu = std::get_if<MenuId>(&legend.command);
            if (menu == nullptr) continue;
            std::string items;
            for (const Legend& item : menu_of(*menu, family).items) {
                items += item.text.empty() ? "" : fmt::format(" {}", item.text);
            }
            topics.push_back({std::string{legend.text}, "A menu of" + items + "."});
        }
    }
}

HelpTopic function_topic(Op function, const Model& model) {
    const Spec& row = spec(function);
    std::string keys;
    for (const Keystroke& press : keystrokes_for(function, model.family)) {
        keys += fmt::format("{}{}", keys.empty() ? "" : " ", press.meaning);
    }
    const std::string_view typed = ascii_name(function);
    return {typed == row.name ? std::string{typed} : fmt::format("{}  {}", row.name, typed),
            !model_has(model, function) ? fmt::format("{} The {} lacks it.", row.help, model.title)
            : keys.find(' ') == std::string::npos ? std::string{row.help}
                                                  : fmt::format("{} [{}]", row.help, keys)};
}

}  // namespace

std::vector<HelpTopic> help_view(std::string_view word, const Model& model,
                                 std::vector<HelpTopic> own) {
    std::vector<HelpTopic> topics = std::move(own);
    for (const auto& [name, text] : subjects) {
        topics.push_back({std::string{name}, std::string{text}});
    }
    add_menus(topics, model.family);
    const std::optional<Op> named = find_op(word);
    for (const Op function : all_ops()) {
        const bool is_keyed = spec(function).operand != OperandKind::number &&
                              spec(function).operand != OperandKind::equation;
        if (is_keyed && function != named && (!word.empty() || model_has(model, function))) {
            topics.push_back(function_topic(function, model));
        }
    }
    const std::string wanted = fold_spelling(word);
    const auto has = [&](const std::string& text) {
        return fold_spelling(text).find(wanted) != std::string::npos;
    };
    std::erase_if(topics,
                  [&](const HelpTopic& topic) { return !has(topic.name) && !has(topic.text); });
    std::stable_partition(topics.begin(), topics.end(),
                          [&](const HelpTopic& topic) { return has(topic.name); });
    if (named) topics.insert(topics.begin(), function_topic(*named, model));
    if (!topics.empty()) return topics;
    const std::optional<std::string> guess = suggest_name(word);
    return {{"", fmt::format("There is no help on {}{}", excerpt(word),
                             guess ? "; did you mean " + *guess + "?" : ".")}};
}

}  // namespace hp32
