#include "emulator/listing/syntax/spelling.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "emulator/instructions/lookup.h"
#include "emulator/text/escapes.h"
#include "emulator/text/look_alikes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// No spelling is longer, escapes and all.
constexpr std::size_t longest_spelling = 48;

inline void fold_ascii(std::string& folded, char c) {
    if (!ascii::is_space(c) && c != '{' && c != '}') folded += ascii::upper(c);
}

bool fold_look_alike(std::string& folded, char32_t character) {
    const std::optional<std::string_view> plain = look_alike_of(character);
    folded += plain.value_or("");
    return plain.has_value();
}

void fold_symbol(std::string& folded, char32_t character) {
    if (fold_look_alike(folded, character)) return;
    for (const char32_t part : decompose(character)) {
        if (part < 0x80) {
            fold_ascii(folded, static_cast<char>(part));
        } else if (!fold_look_alike(folded, part)) {
            append_character(folded, part == bad_byte ? U'\uFFFD' : part);
        }
    }
}

using Spellings = std::unordered_map<std::string, Op>;

Spellings fold_table() {
    Spellings table(512);
    for (const Op op : all_ops()) {
        const Spec& row = spec(op);
        if (row.operand == OperandKind::number || row.operand == OperandKind::equation) continue;

        table.emplace(fold_spelling(row.name), op);
        for (const auto alias : words_of(row.aliases)) table.emplace(fold_spelling(alias), op);
    }
    return table;
}

const Spellings& spellings() {
    static const Spellings table = fold_table();
    return table;
}

/// A test may lack its `?` and an arrow its shaft, and `HYP SIN` is how SINH is keyed.
std::string completed(const std::string& folded) {
    if (folded.starts_with('X')) return folded + '?';
    if (folded.starts_with('>')) return '-' + folded;
    return folded.starts_with("HYP") ? folded.substr(3) + 'H' : std::string{};
}

std::vector<const Spellings::value_type*> spellings_near(std::string_view word) {
    static const auto by_length = [] {
        std::array<std::vector<const Spellings::value_type*>, longest_spelling + 2> lists;
        for (const auto& entry : spellings()) lists.at(entry.first.size()).push_back(&entry);
        return lists;
    }();
    std::vector<const Spellings::value_type*> near;
    const std::string folded = fold_spelling(word.substr(0, longest_spelling));
    if (folded.size() < 3 || folded.size() >= longest_spelling) return near;
    for (const std::size_t length : {folded.size() - 1, folded.size(), folded.size() + 1}) {
        for (const auto* entry : by_length.at(length)) {
            const std::string& name = entry->first;
            const bool shares_an_end =
                name.front() == folded.front() || name.back() == folded.back();
            if (shares_an_end && name != folded && is_one_edit_apart(folded, name)) {
                near.push_back(entry);
            }
        }
    }
    return near;
}

/// Of two words one edit apart: letters swapped or doubled, or a slip inside a long name. The names
/// of different functions may differ as little as COT and OCT, ACOTH and ACOSH, or EEX and eˣ.
bool is_slip_of_the_hand(std::string typed, std::string_view name) {
    constexpr std::size_t long_name = 5;
    if (!std::ranges::all_of(typed, ascii::is_letter) || typed.front() != name.front() ||
        name.starts_with(typed)) {
        return false;
    }
    if (std::ranges::is_permutation(typed, name)) return true;
    const bool is_inside = typed.back() == name.back();
    if (name.size() >= long_name && is_inside && !name.ends_with('H')) return true;
    typed.erase(std::unique(typed.begin(), typed.end()), typed.end());
    return typed == name && name.size() > 2;
}

}  // namespace

std::string fold_spelling(std::string_view text) {
    const bool has_escapes = text.find('\\') != std::string_view::npos;
    const std::string unescaped = has_escapes ? unescape(text) : std::string{};
    if (has_escapes) text = unescaped;
    std::string folded;
    while (!text.empty()) {
        if (const char c = text.front(); (c & 0x80) == 0) {
            fold_ascii(folded, c);
            text.remove_prefix(1);
        } else {
            fold_symbol(folded, take_character(text));
        }
    }
    return folded;
}

std::optional<Op> find_op(std::string_view name) {
    if (name.size() > longest_spelling) return std::nullopt;
    const Spellings& table = spellings();
    const std::string folded = fold_spelling(name);
    auto found = table.find(folded);
    if (found != table.end()) return found->second;
    const std::string whole = completed(folded);
    if (!whole.empty()) found = table.find(whole);
    return found == table.end() ? std::nullopt : std::optional{found->second};
}

bool starts_a_name(std::string_view word) {
    static const std::unordered_set<std::string> starts = [] {
        std::unordered_set<std::string> all{""};
        for (const auto& [name, op] : spellings()) {
            for (std::size_t size = 1; size <= name.size(); ++size) {
                all.insert(name.substr(0, size));
            }
        }
        return all;
    }();
    std::string folded = fold_spelling(word.substr(0, longest_spelling));
    if (folded.starts_with("HYP")) folded.erase(0, 3);
    return starts.contains(folded);
}

bool is_one_edit_apart(std::string_view left, std::string_view right) {
    while (!left.empty() && !right.empty() && left.front() == right.front()) {
        left.remove_prefix(1);
        right.remove_prefix(1);
    }
    while (!left.empty() && !right.empty() && left.back() == right.back()) {
        left.remove_suffix(1);
        right.remove_suffix(1);
    }
    if (left.size() <= 1 && right.size() <= 1) return true;
    return left.size() == 2 && right.size() == 2 && left[0] == right[1] && left[1] == right[0];
}

bool may_be_inverse(std::string_view text) {
    return text.ends_with("-1") && find_op(std::string{text.substr(0, text.size() - 2)} + "^-1");
}

bool is_nearly_a_name(std::string_view word) { return !spellings_near(word).empty(); }

std::optional<std::string> suggest_name(std::string_view name) {
    const std::string folded = fold_spelling(name.substr(0, longest_spelling));
    std::optional<Op> meant;
    for (const auto* near : spellings_near(name)) {
        if (!is_slip_of_the_hand(folded, near->first)) continue;
        if (meant && meant != near->second) return std::nullopt;
        meant = near->second;
    }
    return meant ? std::optional{std::string{spec(*meant).name}} : std::nullopt;
}

}  // namespace hp32
