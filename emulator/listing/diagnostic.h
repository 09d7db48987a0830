#pragma once

#include <cstdint>
#include <string>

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

}  // namespace hp32
