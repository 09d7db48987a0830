#include "emulator/listing/page/scanner.h"

#include <algorithm>
#include <iterator>

#include "emulator/listing/page/columns.h"
#include "emulator/listing/page/margins.h"
#include "emulator/listing/page/numbered.h"
#include "emulator/listing/page/passages.h"
#include "emulator/listing/page/strays.h"
#include "emulator/listing/page/unnumbered.h"
#include "emulator/listing/syntax/numerals.h"

namespace hp32 {

namespace {

/// Numbered blocks keep their reading order, which in columns is not that of the rows.
void interleave(std::vector<Block>& blocks, std::size_t numbered_count) {
    std::vector<Block> merged;
    merged.reserve(blocks.size());
    std::size_t other = numbered_count;
    for (std::size_t at = 0; at < numbered_count; ++at) {
        while (other < blocks.size() && blocks[other].first_row < blocks[at].first_row) {
            merged.push_back(std::move(blocks[other++]));
        }
        merged.push_back(std::move(blocks[at]));
    }
    while (other < blocks.size()) merged.push_back(std::move(blocks[other++]));
    blocks = std::move(merged);
}

}  // namespace

Reading scan_page(std::vector<Row> rows, std::optional<int> pick) {
    std::vector<Diagnostic> columns = stack_columns(rows);
    Scan scan{rows, std::vector<bool>(rows.size())};
    scan.diagnostics = std::move(columns);
    scan_numbered(scan);
    const std::size_t numbered_count = scan.blocks.size();
    std::vector<std::string> equations = take_equation_list(scan);
    scan_unnumbered(scan);
    if (scan.is_full()) return too_many_lines();
    interleave(scan.blocks, numbered_count);
    attach_claims(scan);
    attach_headings(scan);
    report_unread_labels(scan);
    Reading reading = choose_program(scan, pick);
    reading.listing.equations = std::move(equations);
    warn_of_bases(reading);
    if (!reading.listing.lines.empty()) report_strays(scan);
    std::ranges::move(scan.diagnostics, std::back_inserter(reading.diagnostics));
    return reading;
}

}  // namespace hp32
