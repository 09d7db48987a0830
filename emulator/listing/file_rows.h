#pragma once

#include <string>
#include <string_view>
#include <vector>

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

}  // namespace hp32
