#include "emulator/calculator/entry/comments.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/text/text.h"

namespace hp32 {
namespace {

using CommentRows = std::vector<std::string>;

std::string deletion_note(const Line& line) {
    return fmt::format("(deleted {})", instruction_text(line));
}

/// Past the last line they are the footer.
CommentRows rows_above(const Program& program, Address at) {
    return program.is_line(at) ? program.line(at).heading : program.footer.to_vector();
}

Program with_rows_above(Program program, Address at, CommentRows rows) {
    if (!program.is_line(at)) {
        program.footer = SharedList{std::move(rows)};
        return program;
    }
    Line line = program.line(at);
    line.heading = std::move(rows);
    return with_lines(program, at, at + 1, {&line, 1});
}

}  // namespace

Program with_line_deleted(const Program& program, Address at) {
    const Line& line = program.line(at);
    Program shorter = with_lines(program, at, at + 1, {});
    if (line.heading.empty() && line.comment.empty()) return shorter;
    CommentRows rows = line.heading;
    rows.emplace_back(trimmed(deletion_note(line) + " " + line.comment));
    std::ranges::move(rows_above(shorter, at), std::back_inserter(rows));
    return with_rows_above(std::move(shorter), at, std::move(rows));
}

Program with_line_added(const Program& program, Address at, Line line) {
    CommentRows rows = rows_above(program, at);
    const std::string note = rows.empty() ? "" : deletion_note(line);
    const auto last =
        std::ranges::find_if(rows, [&](const std::string& row) { return row.starts_with(note); });
    if (last == rows.end()) return with_lines(program, at, at, {&line, 1});
    line.heading.assign(rows.begin(), last);
    line.comment = trim_start(std::string_view{*last}.substr(note.size()));
    rows.erase(rows.begin(), last + 1);
    return with_rows_above(with_lines(program, at, at, {&line, 1}), at + 1, std::move(rows));
}

}  // namespace hp32
