#include "emulator/listing/page/marks.h"

#include <algorithm>

#include "emulator/listing/listing.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::size_t glance_length = 80;

Placing placing_at(std::string_view row, std::size_t at, std::size_t indent) {
    if (at == indent) return Placing::row_start;
    if (!ascii::is_space(row[at - 1])) return Placing::fused;
    return row[at - 1] == '\t' || ascii::is_space(row[at - 2]) ? Placing::cell_start
                                                               : Placing::word_start;
}

std::optional<Mark> mark_at(std::string_view row, std::size_t at, std::size_t indent) {
    Placing placing = placing_at(row, at, indent);
    if (placing == Placing::fused && !ascii::is_upper(row[at])) return std::nullopt;
    const std::optional<LineNumber> number = read_line_number(row.substr(at));
    if (!number) return std::nullopt;
    const std::size_t end = at + number->length;
    if (end < row.size() && !ascii::is_space(row[end]) && number->closing == 0) {
        if (number->label == no_label) return std::nullopt;
        if (placing != Placing::row_start) placing = Placing::fused;
    }
    return Mark{.number = *number, .start = static_cast<std::uint32_t>(at), .placing = placing};
}

bool is_key_code(std::string_view word) {
    return !word.empty() && word.find_first_not_of("0123456789,.") == std::string_view::npos;
}

Glance glance_at(std::string_view text, bool may_be_equation = false) {
    const std::optional<Entry> entry =
        may_be_equation ? read_entry_or_equation(text) : read_entry(text);
    if (!entry) return {};
    const std::optional<LineNumber> next = read_line_number(entry->comment);
    const bool is_firm = !entry->is_loose || (next && (next->digits > 1 || next->closing != 0));
    const Line& line = entry->phrase.line;
    return {is_firm ? Evidence::firm : Evidence::loose, label_defined(line)};
}

}  // namespace

std::vector<Mark> find_marks(std::span<const Row> rows) {
    std::vector<Mark> marks;
    for (std::uint32_t index = 0; index < rows.size(); ++index) {
        const std::string_view row = rows[index].text;
        const std::size_t indent = row.size() - trim_start(row).size();
        for (std::size_t at = indent; at < row.size() && marks.size() <= max_marks; ++at) {
            std::optional<Mark> mark =
                ascii::is_alphanumeric(row[at]) ? mark_at(row, at, indent) : std::nullopt;
            if (!mark) continue;
            mark->row = index;
            marks.push_back(*mark);
            at = mark->end() - 1;
        }
    }
    return marks;
}

std::string_view mark_text(const Mark& mark, std::span<const Row> rows) {
    return rows[mark.row].text.substr(mark.start, mark.number.length);
}

std::string_view skip_key_codes(std::string_view text) {
    constexpr int most_codes = 4;
    std::string_view last_code = text;
    for (int count = 0; count < most_codes; ++count) {
        std::string_view rest = text;
        if (!is_key_code(take_word(rest))) break;
        last_code = text;
        text = rest;
    }
    // A digit is its own key code, so the last one may be the instruction.
    return read_entry(text) ? text : last_code;
}

Glance glance_after(const Mark& mark, std::span<const Row> rows) {
    const std::string_view text = trim_start(rows[mark.row].text.substr(mark.end(), glance_length));
    Glance glance = glance_at(text, mark.is_lettered() && mark.number.count > 1);
    if (!mark.is_lettered() && !text.empty() && ascii::is_digit(text[0])) {
        const Glance coded = glance_at(skip_key_codes(text));
        if (coded.label != no_label && mark.number.digits > 1 && mark.number.count == 1) {
            return {coded.evidence, coded.label, true};
        }
        if (glance.evidence == Evidence::none) glance.evidence = coded.evidence;
    }
    // The row may have been broken inside the line. A bare number alone on a row is just that.
    constexpr std::size_t longest_name = 12;
    const bool may_wrap = mark.is_lettered() || mark.placing != Placing::row_start;
    if (glance.evidence != Evidence::none || !may_wrap || text.size() > longest_name ||
        mark.row + 1 == rows.size()) {
        return glance;
    }
    const std::string_view below = rows[mark.row + 1].text.substr(0, glance_length);
    return glance_at(std::string{text} + ' ' + std::string{trim_start(below)});
}

}  // namespace hp32
