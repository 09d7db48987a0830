#pragma once

#include <vector>

#include "emulator/listing/block.h"

namespace hp32 {

// What the text round the blocks says about them. The blocks must be in the order of the page.

/// Takes the equations that stand under each heading `Equation list`.
std::vector<std::string> take_equation_list(Scan& scan);

/// Makes the marked comment rows above each block its heading.
void attach_headings(Scan& scan);

/// Adds the sizes and checksums that the text gives to the headings of their labels.
void attach_claims(Scan& scan);

/// True if the text just above this row names another calculator, and not one of these.
bool is_headed_foreign(const Scan& scan, std::size_t row);

/// Reports each run of instructions that belongs to no block.
void report_strays(Scan& scan);

/// Warns of each label that the text names and that no block has.
void report_unread_labels(Scan& scan);

}  // namespace hp32
