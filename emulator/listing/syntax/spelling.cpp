#include "emulator/listing/syntax/spelling.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <unordered_map>

#include "emulator/instructions/lookup.h"
#include "emulator/text/escapes.h"
#include "emulator/text/look_alikes.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// No spelling is longer, escapes and all.
constexpr std::size_t longest_spelling = 48;

void fold_ascii(std::string& folded, char c) {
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

}  // namespace

std::string fold_spelling(std::string_view text) {
    const bool has_escapes = text.find('\\') != std::string_view::npos;
    const std::string unescaped = has_escapes ? unescape(text) : std::string{};
    if (has_escapes) text = unescaped;
    std::string folded;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if (character < 0x80) {
            fold_ascii(folded, static_cast<char>(character));
        } else {
            fold_symbol(folded, character);
        }
    }
    return folded;
}

std::optional<Op> find_op(std::string_view name) {
    if (name.size() > longest_spelling) return std::nullopt;
    const Spellings& table = spellings();
    const std::string folded = fold_spelling(name);
    auto found = table.find(folded);
    if (found == table.end()) found = table.find(completed(folded));
    return found == table.end() ? std::nullopt : std::optional{found->second};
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

std::optional<std::string> suggest_name(std::string_view name) {
    if (name.size() > longest_spelling) return std::nullopt;
    const std::string folded = fold_spelling(name);
    if (folded.size() < 2) return std::nullopt;
    // Swapped letters are likeliest, then a slip in a real name, then one in an alias.
    std::optional<std::tuple<bool, bool, Op>> best;
    for (const auto& [spelling, op] : spellings()) {
        if (spelling.size() + folded.size() < 5 || !is_one_edit_apart(folded, spelling)) continue;
        const std::tuple rank{!std::ranges::is_permutation(folded, spelling),
                              spelling != fold_spelling(spec(op).name), op};
        if (!best || rank < *best) best = rank;
    }
    if (!best) return std::nullopt;
    return std::string{spec(std::get<Op>(*best)).name};
}

}  // namespace hp32
