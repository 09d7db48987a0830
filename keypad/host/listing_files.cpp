#include "keypad/host/listing_files.h"

#include <fmt/format.h>

#include <filesystem>

#include "emulator/controller/shipped_programs.h"
#include "emulator/text/text.h"
#include "keypad/host/failure.h"
#include "keypad/host/files.h"
#include "keypad/host/output.h"

namespace hp32 {

std::string read_listing(const std::string& source) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(source, error);
    const bool is_missing = status.type() == std::filesystem::file_type::not_found;
    if (source != "-" && (is_missing || std::filesystem::is_directory(status))) {
        if (const auto shipped = shipped_file(source + ".hp32")) return std::string{*shipped};
        if (is_missing && source.find_first_of("/.") == std::string::npos) {
            throw Failure{
                fmt::format("{}: no such file, command or shipped program; those shipped are:{}",
                            printable(source), shipped_program_names())};
        }
    }
    return read_file(source, max_listing_bytes);
}

LoadedListing load_text(std::string_view text, std::string_view source,
                        const LoadOptions& options) {
    Loaded loaded = load_programs(text, options);
    if (!loaded.listing) throw Failure{located_rows(source, loaded.diagnostics)};
    return {std::move(*loaded.listing), loaded.model, std::move(loaded.diagnostics)};
}

}  // namespace hp32
