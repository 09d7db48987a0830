#pragma once

#include <span>
#include <string>
#include <vector>

#include "emulator/checker/joining.h"
#include "emulator/views/json.h"

namespace hp32 {

// `names` has what the reader calls each of the listings.

/// The renamings, what is shared and the room that is left, or the refusal; a row for each.
std::vector<std::string> merge_report(const Joined& joined, std::span<const std::string> names);

Json merge_json(const Joined& joined, std::span<const std::string> names);

}  // namespace hp32
