#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/line_number.h"

namespace hp32 {

/// A row of a file, and what saving does to it.
struct FileRow {
    std::string text{};
    /// Its line end; empty for a last row without one.
    std::string end{};
    /// As the loader sees it, without the space round it.
    std::string plain{};
    bool is_dropped = false;
    /// New rows.
    std::vector<std::string> above{};
    std::vector<std::string> below{};
};

/// Every row, blank ones too, counted as the loader counts them whatever their line ends are.
std::vector<FileRow> file_rows(std::string_view text);

/// The text with all the changes. New rows end as the first row does. There must be one.
std::string patched_text(const std::vector<FileRow>& rows);

/// A row of someone's file that holds one program line, cut into parts that can be changed alone.
/// For `> A02  x^2   // square` they are `> `, `A02`, two spaces, `x^2`, `   // ` and `square`.
struct LineRow {
    std::string margin{};
    std::string number{};
    std::string gap{};
    std::string code{};
    std::string marker{};
    std::string comment{};
    /// What is left, such as space or the edge of a table.
    std::string tail{};

    [[nodiscard]] std::string text() const;

    /// Changes the code, and leaves the comment in its column if spaces had put it there.
    void set_code(std::string text);
    /// A row that had no comment gets its marker and column from `pattern`.
    void set_comment(std::string text, const LineRow& pattern);
    /// Writes another number in the manner of the present one, if there is one and it differs.
    void set_number(Label label, std::size_t count);
};

/// Cuts the row that `line` was read from. A number with no letter is taken for a line number only
/// if `is_numbered`, as the row may be a number and its comment.
LineRow cut_line_row(std::string_view row, const Line& line, bool is_numbered);

}  // namespace hp32
