#include "emulator/controller/shipped_programs.h"

#include <algorithm>

#include <algorithm>

namespace hp32 {

std::optional<std::string_view> shipped_file(std::string_view name) {
    for (const ShippedFile& file : shipped_files()) {
        if (file.name == name) return file.text;
    }
    return std::nullopt;
}

Loaded load_shipped(std::string_view name) {
    return load_listing(*shipped_file(std::string{name} + ".hp32"));
}

std::vector<ShippedFile> shipped_programs() {
    constexpr std::string_view ending = ".hp32";
    std::vector<ShippedFile> programs;
    for (ShippedFile file : shipped_files()) {
        if (!file.name.ends_with(ending)) continue;
        file.name.remove_suffix(ending.size());
        programs.push_back(file);
    }
    std::ranges::sort(programs, {}, &ShippedFile::name);
    return programs;
}

std::string_view title_of(const ShippedFile& program) {
    const std::string_view row = program.text.substr(0, program.text.find('\n'));
    return row.substr(std::min(row.find_first_not_of("; "), row.size()));
}

std::string shipped_program_names() {
    std::string names;
    for (const ShippedFile& program : shipped_programs()) names.append(" ").append(program.name);
    return names;
}

}  // namespace hp32
