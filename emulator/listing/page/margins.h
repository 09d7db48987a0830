#pragma once

#include <vector>

#include "emulator/listing/page/block.h"

namespace hp32 {

// What the text round the blocks says about them. The blocks must be in the order of the page.

/// Takes the equations that stand under each heading `Equation list`.
std::vector<std::string> take_equation_list(Scan& scan);

/// Makes the marked comment rows above each block its heading.
void attach_headings(Scan& scan);

/// Adds the sizes and checksums that the text gives to the headings of their labels.
void attach_claims(Scan& scan);

}  // namespace hp32
