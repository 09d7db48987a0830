#include "emulator/calculator/script/key_names.h"

#include <fmt/format.h>
#include <algorithm>
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// Names for keys whose legends are hard to type.
constexpr auto key_aliases = std::to_array<Legend>({{"<-", Control::backspace},
                                                    {"SST", Control::down},
                                                    {"BST", Control::up},
                                                    {"ON", Control::cancel},
                                                    {"EEX", Control::exponent}});

bool same_spelling(std::string_view name, std::string_view folded) {
    return !name.empty() &&
           (fold_spelling(name) == folded || fold_spelling(to_ascii(name)) == folded);
}

/// The keys and menus that are no instruction, by every spelling of their legends.
const std::vector<std::pair<std::string, Command>>& legend_names() {
    static const auto names = [] {
        std::vector<std::pair<std::string, Command>> found;
        const auto add = [&](const Legend& legend) {
            const bool is_name = std::holds_alternative<Control>(legend.command) ||
                                 std::holds_alternative<MenuId>(legend.command);
            if (legend.text.empty() || !is_name) return;
            found.emplace_back(fold_spelling(legend.text), legend.command);
            if (std::holds_alternative<MenuId>(legend.command)) {
                found.emplace_back(fold_spelling(to_ascii(legend.text)), legend.command);
            }
        };
        std::ranges::for_each(key_aliases, add);
        for (const Family family : {Family::hp32sii, Family::hp32s}) {
            for (const KeyCap& cap : keyboard(family)) {
                std::ranges::for_each(std::array{cap.plain, cap.left, cap.right}, add);
            }
        }
        return found;
    }();
    return names;
}

}  // namespace

std::optional<Command> legend_named(std::string_view word) {
    const std::string folded = fold_spelling(word);
    for (const auto& [name, command] : legend_names()) {
        if (name == folded) return command;
    }
    return std::nullopt;
}

std::optional<Operand> letter_named(std::string_view word) {
    if (word == "i") return index_operand;
    if (word == "(i)" || word == "(I)") return indirect_operand;
    const int upper = word.size() == 1 ? ascii::upper(word[0]) : 0;
    return upper >= 'A' && upper <= 'Z'
               ? std::optional{Operand{letter_number(static_cast<char>(upper))}}
               : std::nullopt;
}

std::optional<Key> bracketed_key(std::string_view word, Family family) {
    if (word.size() < 3 || !word.starts_with('[') || !word.ends_with(']')) return std::nullopt;
    const std::string_view name = word.substr(1, word.size() - 2);
    const std::string folded = fold_spelling(name);
    std::optional<Key> key =
        find_key(family, [&](const KeyCap& cap) { return same_spelling(cap.plain.text, folded); });
    if (const auto letter = letter_named(name); letter && !key) {
        key = find_key(family, [&](const KeyCap& cap) { return cap.letter == *letter; });
    }
    if (const auto function = find_op(name); function && !key) key = plain_key(*function, family);
    if (const auto command = legend_named(name); command && !key) key = plain_key(*command, family);
    return key;
}

std::optional<Command> item_named(std::string_view word, const Menu& menu) {
    const std::string folded = fold_spelling(word);
    for (const Legend& item : menu.items) {
        if (same_spelling(item.text, folded)) return item.command;
    }
    return std::nullopt;
}

bool is_menu_item(std::string_view word) {
    for (const Family family : {Family::hp33s, Family::hp32s}) {
        for (int id = 0; id <= static_cast<int>(MenuId::confirm_clear_equation); ++id) {
            if (item_named(word, menu_of(static_cast<MenuId>(id), family))) return true;
        }
    }
    return false;
}

std::string key_word(Key key, Family family) {
    return fmt::format("[{}]", key_cap(key, family).plain.text);
}

std::vector<std::string> key_names(Family family) {
    std::vector<std::string> names{"<-", "SST", "BST"};
    for (const Op function : all_ops()) {
        const bool is_keyed =
            spec(function).operand < OperandKind::number && spec(function).since <= family;
        if (is_keyed) names.emplace_back(ascii_name(function));
    }
    for (const KeyCap& cap : keyboard(family)) {
        for (const Legend& legend : {cap.plain, cap.left, cap.right}) {
            const bool is_plain = legend.text.size() > 1 && to_ascii(legend.text) == legend.text;
            if (is_plain && !std::holds_alternative<Op>(legend.command)) {
                names.emplace_back(legend.text);
            }
        }
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

}  // namespace hp32
