#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/entry.h"
#include "emulator/listing/syntax/line_number.h"

namespace hp32 {

/// The most words on a page that may look like line numbers.
inline constexpr std::size_t max_marks = 1'000'000;

enum class Placing : std::uint8_t {
    row_start,
    /// After a tab or two spaces.
    cell_start,
    word_start,
    /// With no space before it or after it.
    fused,
};

/// Something that looks like a line number. It may as well be a quotation or a checksum.
struct Mark {
    LineNumber number{};
    /// An index into the page's rows, and a byte of that row.
    std::uint32_t row = 0;
    std::uint32_t start = 0;
    Placing placing = Placing::row_start;
    /// It has been found to number a line.
    bool used = false;

    [[nodiscard]] std::size_t end() const { return start + number.length; }
    [[nodiscard]] bool is_lettered() const { return number.label != no_label; }
};

/// An index into a page's marks.
using MarkIndex = std::uint32_t;

/// In the order of the page. It stops one past `max_marks`.
std::vector<Mark> find_marks(std::span<const Row> rows);

/// The mark as the page spells it.
std::string_view mark_text(const Mark& mark, std::span<const Row> rows);

/// How much the text after a mark looks like a program line, best first.
enum class Evidence : std::uint8_t {
    /// An instruction, and then a clear end.
    firm,
    /// An instruction, and then other words.
    loose,
    none,
};

struct Glance {
    Evidence evidence = Evidence::none;
    /// The label that the line defines, if it does.
    Label label = no_label;
    /// The line has key codes before its instruction.
    bool has_key_codes = false;
};

/// Reads the few words after a mark.
Glance glance_after(const Mark& mark, std::span<const Row> rows);

/// `text` without the key codes that some listings put first, as in `42,21,11 LBL A`.
std::string_view skip_key_codes(std::string_view text);

}  // namespace hp32
