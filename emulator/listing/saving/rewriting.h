#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "emulator/listing/listing.h"

namespace hp32 {

/// The text of a file, changed no more than it takes to hold the lines, comments, equations and
/// model of `wanted`. New rows follow the file's style, and its line numbers and `;=` figures are
/// brought up to date. The result has been loaded back. There is none for a text that cannot be
/// patched row by row, such as a .d32 file or lines that are run together.
std::optional<std::string> rewritten(std::string_view file_text, const Listing& wanted);

}  // namespace hp32
