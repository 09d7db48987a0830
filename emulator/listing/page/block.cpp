#include "emulator/listing/page/block.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/page/markup.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/text.h"

namespace hp32 {

void Block::add(Entry entry, std::size_t row) {
    entry.phrase.line.comment = as_comment(entry.comment);
    reading.add(std::move(entry.phrase), row);
    if (!entry.is_loose || has_loose_comment) return;
    has_loose_comment = true;
    reading.report(Severity::note, row,
                   fmt::format("took {} as a comment, and likewise what follows other instructions "
                               "of this routine",
                               excerpt(entry.comment)));
}

void Block::refuse(std::string_view text, std::size_t row) {
    const std::string_view cell = code_part(text);
    if (is_foreign_phrase(cell)) {
        has_foreign_line = true;
        opens_foreign |= reading.counter.count() == 0 && is_spelt(cell.substr(0, 3), "LBL");
    }
    reading.refuse(cell, row);
}

void Block::refuse_run_on(std::string_view text, std::size_t row) {
    reading.counter.skip();
    reading.report(
        Severity::error, row,
        excerpt(first_cell(text)) +
            " is more than one instruction; if the rest is a comment, put `;` before it");
}

Label Block::label() const {
    const std::vector<Line>& lines = reading.listing.lines;
    return lines.empty() ? no_label : label_defined(lines.front());
}

bool Block::is_closed() const { return !can_run_past(reading.listing.lines); }

bool Scan::is_fence(std::size_t row) const { return rows[row].text == fence; }

bool Scan::is_prose(std::size_t row) const {
    return !taken[row] && !is_fence(row) && !marked_comment(rows[row].text);
}

bool ends_showing_messages(std::span<const Line> lines) {
    constexpr std::size_t farthest = 100;
    bool is_set = false;
    for (const Line& line : lines.last(std::min(lines.size(), farthest))) {
        if (line.operand == 10 && line.op == op("SF")) is_set = true;
        if (line.operand == 10 && line.op == op("CF")) is_set = false;
    }
    return is_set;
}

std::optional<Entry> read_bare_message(std::string_view text) {
    const std::string_view cell = first_cell(text);
    std::string_view rest = cell;
    const std::string_view word = take_word(rest);
    const std::optional<Op> name = find_op(word);
    const bool is_instruction = (name && rest.size() <= 3) || (rest.empty() && suggest_name(word));
    if (is_instruction || std::ranges::any_of(cell, ascii::is_lower)) return std::nullopt;
    std::optional<Entry> entry = read_entry("EQN: " + std::string{cell});
    if (!entry) return std::nullopt;
    entry->phrase.repair = fmt::format("read {} as a message, since flag 10 is set", excerpt(cell));
    const std::string_view comment = trim_start(trim_start(text).substr(cell.size()));
    entry->comment = marked_comment(comment).value_or(comment);
    return entry;
}

}  // namespace hp32
