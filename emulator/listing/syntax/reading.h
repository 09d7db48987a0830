#pragma once

#include <string>
#include <vector>

#include "emulator/listing/listing.h"
#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/phrase.h"

namespace hp32 {

/// A listing as far as it has been read, with what there is to say about the text.
class Reading {
  public:
    Listing listing;
    std::vector<Diagnostic> diagnostics;
    /// See `Loaded::versions`.
    std::vector<std::string> versions;
    /// What became of the parts of rows, in any order. A row with none is prose.
    std::vector<RowFate> fates;
    LineCounter counter{};
    /// Comment rows that wait for the line below them.
    std::vector<std::string> heading;

    /// Adds a line, and reports its repair if it needed one.
    void add(Phrase&& phrase, std::size_t row);
    void add_listed_equation(std::string equation, std::string_view comment, std::size_t row);
    /// Counts a line that cannot be read, and says why.
    void refuse(std::string_view text, std::size_t row);
    /// Reports on the latest line.
    void report(Severity severity, std::size_t row, std::string message);

    /// A comment in a row of its own, which will head the next line or be the footer.
    void add_comment_row(std::string_view comment, std::size_t row);
    /// The same for a row that starts with `;`, and so may be a `;=` row of the printer's.
    void add_semicolon_row(std::string_view text, std::size_t row);
    /// Joins `text` to the comment of the latest line.
    void extend_comment(std::string_view text);
    /// A blank row. The claims between the latest line and this belong to that line's routine.
    void end_paragraph();
    /// Makes the footer of the comment rows that are left.
    void finish();

    /// True once there is no point in reading on: it has too many lines or too many findings.
    [[nodiscard]] bool is_full() const;

  private:
    [[nodiscard]] bool has_title() const;
    void take_closing_claims();
    void note_if_stale(const Claim& printed, std::size_t row);
    void claim_for_equation(const Claim& claim);

    /// No blank row has come since the latest line or equation.
    bool follows_line_ = false;
    /// The latest label had its checksum above it, so the next one's may stand there too.
    bool claims_stand_above_ = false;
    bool in_equation_list_ = false;
    std::size_t equation_bytes_ = 0;
};

/// A reading with nothing but this error.
Reading refusal(Diagnostic reason);
Reading too_many_lines();

}  // namespace hp32
