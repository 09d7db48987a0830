#include "emulator/listing/syntax/entry.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/reading.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// `(right shift) STO + A` has five.
constexpr int most_phrase_words = 5;

bool take_marker(std::string_view& text) {
    constexpr auto markers = std::to_array<std::string_view>(
        {";", "//", "#", "!", "@", "'", "--", "- ", "– ", "— ", ":"});
    const auto* marker =
        std::ranges::find_if(markers, [&](auto start) { return text.starts_with(start); });
    if (marker == markers.end()) return false;
    while (text.starts_with(*marker)) text.remove_prefix(marker->size());
    text = trim_start(text);
    return true;
}

/// The entry whose phrase is the first `length` bytes of `text`.
std::optional<Entry> cut_at(std::string_view text, std::size_t length) {
    std::optional<Phrase> phrase = read_phrase(text.substr(0, length));
    if (!phrase && length > 1 && text[length - 1] == ':') {
        phrase = read_phrase(text.substr(0, --length));
    }
    if (!phrase) return std::nullopt;
    const std::string_view rest = text.substr(length);
    Entry entry{std::move(*phrase), trim_start(rest)};
    entry.is_marked = take_marker(entry.comment);
    entry.is_loose = !entry.is_marked && !entry.comment.empty() &&
                     !entry.comment.starts_with('(') && rest[0] == ' ' && !ascii::is_space(rest[1]);
    return entry;
}

/// `x`, `R` and `RCLx` are phrases by themselves, but may start a longer one.
bool may_be_longer(std::string_view phrase) {
    const std::optional<Op> name = find_op(phrase);
    return name && (takes_operand(*name) || (phrase.size() == 1 && ascii::is_letter(phrase[0])));
}

/// The shortest run of words that is a whole phrase.
std::optional<Entry> cut_at_word(std::string_view text) {
    const std::string_view code = text.substr(0, find_semicolon(text));
    const std::size_t cell = first_cell(text).size();
    std::optional<Entry> found;
    std::string_view rest = code;
    for (int count = 0; count < most_phrase_words && !take_word(rest).empty(); ++count) {
        const std::size_t length = code.size() - rest.size();
        if (found && (length > cell || count > 2)) break;
        std::optional<Entry> entry = cut_at(text, length);
        if (!entry) continue;
        if (!may_be_longer(text.substr(0, length)) || (found && !entry->is_loose)) return entry;
        found = std::move(entry);
    }
    return found;
}

/// Spaces inside an `EQN:` line end it only if it is no valid equation with them.
std::optional<Entry> read_whole_equation(std::string_view text) {
    if (!is_spelt(text.substr(0, 3), "EQN")) return std::nullopt;
    const std::string_view code = trim_end(text.substr(0, find_semicolon(text)));
    std::optional<Entry> entry = cut_at(text, code.size());
    const bool is_whole =
        entry && (code.ends_with('"') || !parse_equation(entry->phrase.line.equation).fault);
    return is_whole ? entry : std::nullopt;
}

/// `SIN (X)` is a line and a comment, which is reported since `SIN(X)` is an equation.
Entry with_bracketed_comment(Entry entry, std::string_view cell) {
    std::string closed_up{cell};
    std::erase(closed_up, ' ');
    if (entry.phrase.repair.empty() && read_bare_equation(closed_up)) {
        entry.phrase.repair =
            "took " + excerpt(entry.comment) + " as a comment; an equation has no space there";
    }
    return entry;
}

}  // namespace

std::string_view first_cell(std::string_view text) {
    text = trim_start(text);
    text = text.substr(0, text.find('\t'));
    text = text.substr(0, text.find("  "));
    return trim_end(text.substr(0, find_semicolon(text)));
}

std::string_view code_part(std::string_view text) {
    const std::string_view cell = first_cell(text);
    std::string_view rest = cell;
    for (int count = 0; count < most_phrase_words && !take_word(rest).empty(); ++count) {
        std::string_view comment = trim_start(rest);
        if (take_marker(comment) || comment.starts_with('(')) {
            return cell.substr(0, cell.size() - rest.size());
        }
    }
    return cell;
}

std::optional<Entry> read_entry(std::string_view text) {
    text = trimmed(text);
    if (auto equation = read_whole_equation(text)) return equation;
    const std::size_t cell = first_cell(text).size();
    if (auto entry = cut_at(text, cell)) return entry;
    const std::size_t code = code_part(text).size();
    if (auto entry = code < cell ? cut_at(text, code) : std::nullopt) return entry;
    return cut_at_word(text);
}

std::optional<Entry> read_entry_or_equation(std::string_view text) {
    text = trimmed(text);
    std::optional<Entry> entry = read_entry(text);
    const std::string_view cell = first_cell(text);
    // `A - B` would otherwise be cut at its first space.
    if (entry && (entry->comment.empty() || entry->comment.data() >= cell.data() + cell.size())) {
        return entry;
    }
    if (entry && entry->comment.starts_with('(') && entry->comment.ends_with(')')) {
        return with_bracketed_comment(std::move(*entry), cell);
    }
    std::optional<Phrase> equation = read_bare_equation(cell);
    if (!equation) return entry;
    entry = Entry{std::move(*equation), trim_start(text.substr(cell.size()))};
    entry->is_marked = take_marker(entry->comment);
    return entry;
}

std::optional<std::string_view> marked_comment(std::string_view text) {
    text = trim_start(text);
    const bool is_marked = text.starts_with(';') || text.starts_with('#') ||
                           text.starts_with("//") ||
                           (text.starts_with('!') && first_cell(text).size() > 1);
    if (!is_marked) return std::nullopt;
    take_marker(text);
    return text;
}

std::vector<Phrase> read_punctuated(std::string_view text) {
    constexpr std::size_t longest_part = 80;
    std::vector<Phrase> phrases;
    bool is_spaced = false;
    for (text = trimmed(text); !text.empty() && phrases.size() <= max_listing_lines;) {
        const std::string_view start = text.substr(0, longest_part);
        const std::string_view part =
            start.substr(0, std::min(find_semicolon(start), start.find(", ")));
        std::optional<Phrase> phrase = read_phrase(part);
        if (!phrase) return {};
        phrases.push_back(std::move(*phrase));
        is_spaced |= part.ends_with(' ') || part.ends_with('\t');
        text = trim_start(text.substr(std::min(part.size() + 1, text.size())));
    }
    // `1 ; 1` and `+; 6` are a line and its comment.
    const bool is_clear = phrases.size() > 2 ||
                          (phrases.size() == 2 && !is_spaced && phrases[1].line.op != op("number"));
    return is_clear ? phrases : std::vector<Phrase>{};
}

std::vector<Phrase> read_sequence(std::string_view text) {
    std::vector<Phrase> phrases;
    for (text = trimmed(text); !text.empty(); text = trim_start(text)) {
        std::optional<Phrase> phrase;
        std::string_view rest = text;
        for (int count = 0; !phrase && count < most_phrase_words && !take_word(rest).empty();
             ++count) {
            const std::string_view words = text.substr(0, text.size() - rest.size());
            if (!is_spelt(words, "STOX") && !is_spelt(words, "RCLX")) phrase = read_phrase(words);
        }
        // A capital by itself is more likely a stray operand than the statistic b, m, n or r.
        if (phrase && text.size() == rest.size() + 1 && ascii::is_upper(text[0]) &&
            text[0] != 'X') {
            return {};
        }
        // Nothing would show where an equation ends.
        if (!phrase || phrase->line.op == op("equation") || phrases.size() > max_listing_lines) {
            return {};
        }
        phrases.push_back(std::move(*phrase));
        text = rest;
    }
    return phrases;
}

std::size_t column_of(std::string_view row, std::string_view part) {
    return text_width(row.substr(0, part.data() - row.data()));
}

}  // namespace hp32
