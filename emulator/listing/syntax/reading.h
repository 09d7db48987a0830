#pragma once

#include <string>
#include <vector>

#include "emulator/listing/listing.h"
#include "emulator/listing/syntax/phrase.h"

namespace hp32 {

/// The most lines that are read, even of a program that is only to be looked at.
inline constexpr std::size_t max_listing_lines = 50'000;

/// A listing as far as it has been read, with what there is to say about the text.
struct Reading {
    Listing listing;
    std::vector<Diagnostic> diagnostics;
    /// See `Loaded::versions`.
    std::vector<std::string> versions;
    LineCounter counter;
    /// Comment rows that wait for the line below them.
    std::vector<std::string> heading;

    /// Adds a line, and reports its repair if it needed one.
    void add(Phrase phrase, std::size_t row);
    /// Counts a line that cannot be read, and says why.
    void refuse(std::string_view text, std::size_t row);
    /// Reports on the latest line.
    void report(Severity severity, std::size_t row, std::string message);
    /// Joins `text` to the comment of the latest line, if there is one.
    void extend_comment(std::string_view text);

    /// True once there is no point in reading on: it has too many lines or too many findings.
    [[nodiscard]] bool is_full() const;
};

/// A reading with nothing but this error.
Reading refusal(Diagnostic reason);
Reading too_many_lines();

}  // namespace hp32
