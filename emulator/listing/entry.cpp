#include "emulator/listing/entry.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/reading.h"
#include "emulator/listing/text.h"

namespace hp32 {

namespace {

/// `(right shift) STO + A` has five.
constexpr int most_phrase_words = 5;

bool take_marker(std::string_view& text) {
    constexpr auto markers =
        std::to_array<std::string_view>({";", "//", "#", "!", "@", "'", "--", "- ", "– ", "— ", ":"});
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
    entry.is_loose = !entry.is_marked && !entry.comment.empty() && !entry.comment.starts_with('(') &&
                     rest[0] == ' ' && !ascii::is_space(rest[1]);
    return entry;
}

/// The shortest run of words that is a phrase, except that `x` and `R` may start a longer one.
std::optional<Entry> cut_at_word(std::string_view text) {
    const std::string_view code = text.substr(0, find_semicolon(text));
    const std::size_t cell = first_cell(text).size();
    std::optional<Entry> found;
    std::string_view rest = code;
    for (int count = 0; count < most_phrase_words && !take_word(rest).empty(); ++count) {
        const std::size_t length = code.size() - rest.size();
        if (found && length > cell) break;
        std::optional<Entry> entry = cut_at(text, length);
        if (!entry) continue;
        if (length > 1 || !ascii::is_letter(text[0])) return entry;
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

}  // namespace

std::string_view first_cell(std::string_view text) {
    text = trim_start(text);
    text = text.substr(0, text.find('\t'));
    text = text.substr(0, text.find("  "));
    return trim_end(text.substr(0, find_semicolon(text)));
}

std::optional<Entry> read_entry(std::string_view text) {
    text = trimmed(text);
    if (auto equation = read_whole_equation(text)) return equation;
    if (auto entry = cut_at(text, first_cell(text).size())) return entry;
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
    std::optional<Phrase> equation = read_bare_equation(cell);
    if (!equation) return entry;
    entry = Entry{std::move(*equation), trim_start(text.substr(cell.size()))};
    entry->is_marked = take_marker(entry->comment);
    return entry;
}

std::optional<std::string_view> marked_comment(std::string_view text) {
    text = trim_start(text);
    const bool is_marked = text.starts_with(';') || text.starts_with('#') || text.starts_with("//") ||
                           (text.starts_with('!') && first_cell(text).size() > 1);
    if (!is_marked) return std::nullopt;
    take_marker(text);
    return text;
}

std::vector<Phrase> read_sequence(std::string_view text) {
    std::vector<Phrase> phrases;
    for (text = trimmed(text); !text.empty(); text = trim_start(text)) {
        std::optional<Phrase> phrase;
        std::string_view rest = text;
        for (int count = 0; !phrase && count < most_phrase_words && !take_word(rest).empty(); ++count) {
            phrase = read_phrase(text.substr(0, text.size() - rest.size()));
        }
        // Nothing would show where an equation ends.
        if (!phrase || phrase->line.op == op("equation") || phrases.size() > max_listing_lines) return {};
        phrases.push_back(std::move(*phrase));
        text = rest;
    }
    return phrases;
}

std::size_t column_of(std::string_view row, std::string_view part) {
    return text_width(row.substr(0, part.data() - row.data()));
}

}  // namespace hp32
