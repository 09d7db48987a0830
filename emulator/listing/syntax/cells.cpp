#include "emulator/listing/syntax/cells.h"

#include <algorithm>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/listing/syntax/reading.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::size_t longest_cell = 200;

bool has_lower_case_word(std::string_view text) {
    const auto are_lower = [](char left, char right) {
        return ascii::is_lower(left) && ascii::is_lower(right);
    };
    return std::ranges::adjacent_find(text, are_lower) != text.end();
}

/// `- 1` is a number as much as two lines.
bool may_be_negative_number(std::string_view code) {
    return take_prefix(code, "- ") && parse_literal(code);
}

}  // namespace

std::vector<std::string_view> split_cells(std::string_view text) {
    constexpr std::size_t most_cells = 24;
    std::vector<std::string_view> cells;
    while (cells.size() < most_cells) {
        text = trim_start(text);
        const std::string_view start = text.substr(0, longest_cell);
        const std::string_view cell = start.substr(0, std::min(start.find('\t'), start.find("  ")));
        if (cell.empty()) break;
        cells.push_back(cell);
        text.remove_prefix(cell.size());
    }
    return cells;
}

std::vector<Phrase> phrases_in_row(std::string_view code) {
    code = trimmed(code);
    if (first_cell(code).size() == code.size()) {
        const bool is_one = read_phrase(code) || may_be_negative_number(code);
        return is_one ? std::vector<Phrase>{} : read_sequence(code);
    }
    std::vector<Phrase> phrases;
    for (; !code.empty() && phrases.size() <= max_listing_lines; code = trim_start(code)) {
        const std::string_view cell = first_cell(code.substr(0, longest_cell));
        std::optional<Phrase> phrase = read_phrase(cell);
        if (!phrase) return {};
        phrases.push_back(std::move(*phrase));
        code.remove_prefix(cell.size());
    }
    // Fewer cells may be a line and comments that look like code.
    const bool is_routine =
        phrases.size() == 3 && is_label(phrases[0].line) && ends_flow(phrases[2].line);
    return phrases.size() > 3 || is_routine ? phrases : std::vector<Phrase>{};
}

bool is_unlike_comment(const Line& line) {
    return line.op != op("number") && (takes_operand(line.op) || ends_flow(line));
}

Likeness judge_comment(const Entry& entry, bool is_lower_case) {
    Likeness likeness = Likeness::neutral;
    if (entry.is_marked) return likeness;
    for (const std::string_view cell : split_cells(entry.comment)) {
        if (marked_comment(cell)) break;
        const std::string_view code = code_part(cell);
        std::vector<Phrase> phrases;
        if (is_lower_case || !has_lower_case_word(code)) phrases = read_sequence(code);
        if (phrases.empty()) return likeness == Likeness::code ? likeness : Likeness::remark;
        for (const Phrase& phrase : phrases) {
            const Line& line = phrase.line;
            if (same_step(line, entry.phrase.line)) continue;
            likeness =
                std::max(likeness, is_unlike_comment(line) ? Likeness::code : Likeness::doubtful);
        }
        if (code.size() < cell.size()) break;
    }
    return likeness;
}

bool may_continue_number(const Entry& entry) {
    if (!entry.is_loose) return false;
    if (entry.phrase.line.op == op("-")) return parse_literal(entry.comment).has_value();
    if (entry.phrase.line.op != op("number")) return false;
    std::string_view rest = first_cell(entry.comment);
    const std::string_view word = take_word(rest);
    const bool is_group = word.size() == 3 && std::ranges::all_of(word, ascii::is_digit);
    return is_group || (read_phrase(word) && !has_lower_case_word(rest));
}

bool may_continue_code(const Entry& entry) {
    const std::optional<Entry> second = entry.is_loose ? read_entry(entry.comment) : std::nullopt;
    if (!second || has_lower_case_word(entry.comment.substr(0, 3))) return false;
    return !second->is_loose || is_unlike_comment(second->phrase.line);
}

std::size_t count_buried_instructions(std::string_view text) {
    constexpr std::size_t enough = 8;
    std::size_t count = 0;
    std::string_view before = take_word(text);
    for (auto word = take_word(text); !word.empty() && count < enough; word = take_word(text)) {
        const std::optional<Op> name = word.size() == 1 ? find_op(before) : std::nullopt;
        if (name && takes_operand(*name) && (before.size() <= 3 || ascii::is_upper(before[1]))) {
            ++count;
        }
        before = word;
    }
    return count;
}

bool starts_with_label(std::string_view text) {
    constexpr std::size_t start_length = 32;
    const std::string start = fold_spelling(trim_start(text).substr(0, start_length));
    if (start.find("LBL") == std::string::npos) return false;
    const std::optional<Entry> entry = read_entry(text);
    if (!entry) {
        return start.starts_with("LBL") &&
               (is_foreign_phrase(first_cell(text)) || !read_punctuated(text).empty());
    }
    return is_label(entry->phrase.line);
}

bool reads_as_sentence(std::string_view text) {
    const std::string_view word = take_word(text);
    return word.size() > 2 && ascii::is_upper(word[0]) &&
           std::ranges::all_of(word.substr(1), ascii::is_lower);
}

bool is_misspelt(std::string_view text) {
    const std::string_view word = take_word(text);
    if (word.size() <= 2 || std::ranges::any_of(word, ascii::is_lower)) return false;
    // A real name with many words after it starts a sentence.
    return find_op(word) ? first_cell(text).size() <= 3 : suggest_name(word).has_value();
}

bool starts_in_capitals(std::string_view cell) {
    const std::string_view word = take_word(cell);
    return word.size() > 2 && !word.ends_with(':') && ascii::is_upper(word[0]) &&
           ascii::is_upper(word[1]) && std::ranges::none_of(word, ascii::is_lower);
}

bool is_ellipsis(std::string_view cell) {
    return cell == "..." || cell == "…" || cell == "[...]" || cell == "(...)" || cell == "⋮";
}

}  // namespace hp32
