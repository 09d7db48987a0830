#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/entry.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

enum class Numbering : std::uint8_t {
    none,
    /// `01`, `001-` or `1.`
    plain,
    /// `A01`.
    lettered,
    /// `A001` or `A0001`, as on the HP-35s and HP-33s.
    long_lettered,
};

/// One routine found on a page, or something that was meant as one.
struct Block {
    Numbering numbering = Numbering::none;
    /// Indexes into the page's rows.
    std::size_t first_row = 0;
    std::size_t last_row = 0;
    Reading reading{};
    /// It has an instruction that only other calculators have.
    bool has_foreign_line = false;
    /// It opens with another calculator's kind of label.
    bool opens_foreign = false;
    /// It only quotes lines that stand elsewhere on the page.
    bool is_quotation = false;
    bool has_loose_comment = false;

    void add(Entry entry, std::size_t row);
    void refuse(std::string_view text, std::size_t row);
    /// Refuses an instruction with more after it that may be no comment.
    void refuse_run_on(std::string_view text, std::size_t row);

    /// Zero if it does not start with one.
    [[nodiscard]] Label label() const;
    [[nodiscard]] bool is_faulty() const { return has_error(reading.diagnostics); }
    /// True if a run cannot go on past its last line.
    [[nodiscard]] bool is_closed() const;
};

/// A page, and the blocks found on it so far.
struct Scan {
    std::span<const Row> rows;
    /// By row: true once it belongs to a block.
    std::vector<bool> taken;
    std::vector<Block> blocks{};
    /// What there is to say of the text outside the blocks.
    std::vector<Diagnostic> diagnostics{};
    /// The lines and faults met so far, which `max_listing_lines` bounds.
    std::size_t work = 0;

    [[nodiscard]] bool is_full() const { return work > max_listing_lines; }
    [[nodiscard]] bool is_fence(std::size_t row) const;
    /// True for a row that is no part of a block, no fence and no marked comment.
    [[nodiscard]] bool is_prose(std::size_t row) const;
};

/// True if flag 10 is set after these lines, so that an equation would be shown as a message.
bool ends_showing_messages(std::span<const Line> lines);

/// Text in capitals that nothing marks as a message, unless it looks like a misspelt instruction.
std::optional<Entry> read_bare_message(std::string_view text);

}  // namespace hp32
