#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/loader.h"

namespace hp32 {

struct ShippedFile {
    std::string_view name;
    std::string_view text;
};

/// The files of programs/, which the build puts into the executable.
std::span<const ShippedFile> shipped_files();

/// The text of the file with this name, such as `hanoi.hp32`.
std::optional<std::string_view> shipped_file(std::string_view name);

/// Requires that there is such a program.
Loaded load_shipped(std::string_view name);

/// The listings among them, named without `.hp32`.
std::vector<ShippedFile> shipped_programs();

/// Its first comment row.
std::string_view title_of(const ShippedFile& program);

/// Their names, each after a space.
std::string shipped_program_names();

}  // namespace hp32
