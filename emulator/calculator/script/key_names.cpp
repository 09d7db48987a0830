#include "emulator/calculator/script/key_names.h"

#include <fmt/format.h>
#include <algorithm>
#include <unordered_map>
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

using KeyNames = std::unordered_map<std::string, KeyName>;

void add_key_name(KeyNames& names, const std::string& spelling, const Command& command,
                  Family family) {
    KeyName& name = names.try_emplace(fold_spelling(spelling), KeyName{command}).first->second;
    if (name.command == command) {
        (family == Family::hp32s ? name.is_on_32s : name.is_on_32sii) = true;
    }
}

/// By every spelling of their legends.
KeyNames all_key_names() {
    KeyNames names;
    for (const Family family : {Family::hp32sii, Family::hp32s}) {
        std::vector<Legend> legends{key_aliases.begin(), key_aliases.end()};
        for (const KeyCap& cap : keyboard(family)) {
            legends.insert(legends.end(), {cap.plain, cap.left, cap.right});
        }
        for (const Legend& legend : legends) {
            const bool is_menu = std::holds_alternative<MenuId>(legend.command);
            if (legend.text.empty() ||
                (!is_menu && !std::holds_alternative<Control>(legend.command))) {
                continue;
            }
            add_key_name(names, std::string{legend.text}, legend.command, family);
            if (is_menu) add_key_name(names, to_ascii(legend.text), legend.command, family);
        }
    }
    // The two models call the same key LS and SHIFT, and either name will do on both.
    for (auto& name : names) {
        if (name.second.command == Control::left_shift) {
            name.second = {Control::left_shift, true, true};
        }
    }
    return names;
}

std::vector<std::string> sorted_spellings() {
    std::vector<std::string> spellings;
    for (const Op function : all_ops()) {
        spellings.push_back(fold_spelling(spec(function).name));
        for (const auto alias : words_of(spec(function).aliases)) {
            spellings.push_back(fold_spelling(alias));
        }
    }
    std::ranges::sort(spellings);
    return spellings;
}

}  // namespace

const KeyName* key_named(std::string_view word) {
    static const KeyNames names = all_key_names();
    const auto found = names.find(fold_spelling(word));
    return found == names.end() ? nullptr : &found->second;
}

bool starts_longer_spelling(std::string_view text) {
    static const std::vector<std::string> spellings = sorted_spellings();
    const std::string start = fold_spelling(text);
    const auto later = std::ranges::upper_bound(spellings, start);
    return later != spellings.end() && later->starts_with(start);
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
    if (const KeyName* named = key_named(name); named != nullptr && !key) {
        key = plain_key(named->command, family);
    }
    return key;
}

std::optional<Command> item_named(std::string_view word, const Menu& menu) {
    const std::string folded = fold_spelling(word);
    for (const Legend& item : menu.items) {
        if (same_spelling(item.text, folded)) return item.command;
    }
    return std::nullopt;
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
