#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hp32 {

enum class Severity : std::uint8_t { note, warning, error };

/// Something to tell the reader of a listing.
struct Diagnostic {
    Severity severity = Severity::error;
    /// The row of the text, from 1; zero if it concerns the whole.
    std::size_t row = 0;
    /// The program line (`D09`), if there is one.
    std::string line{};
    /// Holds no control characters.
    std::string message{};
};

/// `note`, `warning` or `error`.
std::string_view severity_name(Severity severity);

bool has_error(const std::vector<Diagnostic>& diagnostics);

/// Sorts by row, and past a hundred of one severity says only how many more there are.
void tidy(std::vector<Diagnostic>& diagnostics);

}  // namespace hp32
