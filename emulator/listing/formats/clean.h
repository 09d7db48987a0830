#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

/// Reads the printer's format exactly, comments and all. It gives nothing unless the text declares
/// its model and every row is a comment or a sound line of that model: the rest is a page.
std::optional<Reading> read_clean(std::span<const Row> rows);

/// The name after `; model:`, if the row is that and no more.
std::optional<std::string_view> declared_name(std::string_view row);

/// Gives the listing the model that `name` declares, or says why it cannot.
void declare_model(Reading& reading, std::string_view name, std::size_t row);

}  // namespace hp32
