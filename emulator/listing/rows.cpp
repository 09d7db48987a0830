#include "emulator/listing/rows.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/text/text.h"

namespace hp32 {

namespace {

void add_line_name(std::string& names, const std::string& name) {
    if (name.empty() || names == name) return;
    names = names.empty() ? name : names.substr(0, names.find('-')) + '-' + name;
}

std::string with_tabs_as_spaces(std::string_view text) {
    constexpr std::size_t tab_width = 8;
    std::string spaced;
    for (auto at = text.find('\t'); at != std::string_view::npos; at = text.find('\t')) {
        spaced += printable(text.substr(0, at));
        spaced.append(tab_width - text_width(text.substr(0, at)) % tab_width, ' ');
        text.remove_prefix(at + 1);
    }
    return spaced + printable(text);
}

}  // namespace

std::string too_many_rows() { return fmt::format("the text has more than {} rows", max_rows); }

std::size_t most_rows_in(std::string_view text) {
    return std::min<std::size_t>(std::ranges::count(text, '\n'), max_rows) + 1;
}

std::vector<Row> split_rows(std::string_view text) {
    std::vector<Row> rows;
    rows.reserve(most_rows_in(text));
    bool after_blank = true;
    for (std::size_t number = 1; !text.empty() && rows.size() <= max_rows; ++number) {
        const std::size_t length = std::min(text.find('\n'), text.size());
        const std::string_view row = trim_end(text.substr(0, length));
        if (!row.empty()) rows.push_back({row, number, after_blank});
        after_blank = row.empty();
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    return rows;
}

std::string as_comment(std::string_view text) {
    std::string spaced{trim_end(text)};
    std::ranges::replace_if(spaced, ascii::is_space, ' ');
    return printable(spaced);
}

std::vector<RowFate> fates_by_row(std::span<const Row> rows, std::vector<RowFate> parts,
                                  const std::vector<Diagnostic>& diagnostics) {
    std::vector<RowFate> fates;
    fates.reserve(rows.size());
    for (const Row& row : rows) fates.push_back({row.number});
    // Markup may start a row's text in a row that is blank, so the next one stands for it.
    const auto fate_of = [&](std::size_t row) -> RowFate& {
        return *std::ranges::lower_bound(fates.begin(), fates.end() - 1, row, {}, &RowFate::row);
    };
    if (fates.empty()) return fates;
    for (RowFate& part : parts) {
        RowFate& fate = fate_of(part.row);
        add_line_name(fate.line, part.line);
        if (part.fate > fate.fate) fate.cause = std::move(part.cause);
        fate.fate = std::max(fate.fate, part.fate);
    }
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.row == 0) continue;
        RowFate& fate = fate_of(diagnostic.row);
        const bool refuses = diagnostic.severity == Severity::error && fate.fate != Fate::refused;
        if (refuses || fate.cause.empty()) fate.cause = diagnostic.message;
        if (refuses && fate.line.empty()) fate.line = diagnostic.line;
        if (refuses) fate.fate = Fate::refused;
    }
    return fates;
}

std::string print_fates(std::string_view bytes, std::span<const RowFate> fates) {
    const std::string text = plain_text(bytes);
    const std::size_t number_width = fates.empty() ? 0 : std::to_string(fates.back().row).size();
    std::size_t name_width = 0;
    for (const RowFate& fate : fates) name_width = std::max(name_width, fate.line.size());
    const auto margin = [&](std::string_view number, std::string_view fate, std::string_view line) {
        return fmt::format("{:>{}} {:<7} {:<{}} |", number, number_width, fate, line, name_width);
    };
    std::string printed;
    std::string_view cause;
    for (const Row& row : split_rows(text)) {
        if (fates.empty()) break;
        const RowFate& fate = fates.front();
        fates = fates.subspan(1);
        if (row.after_blank && !printed.empty()) printed += margin("", "", "") + '\n';
        printed += margin(std::to_string(row.number), fate_name(fate.fate), fate.line) + ' ';
        printed += with_tabs_as_spaces(row.text) + '\n';
        // The rows of a skipped block share one cause, which is given once.
        const bool is_repeated = fate.fate == Fate::skipped && fate.cause == cause;
        if (!fate.cause.empty() && !is_repeated) {
            printed += margin("", "", "") + " ^ " + fate.cause + '\n';
        }
        cause = fate.cause;
    }
    return printed;
}

}  // namespace hp32
