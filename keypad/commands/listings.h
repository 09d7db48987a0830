#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/views/listing_formats.h"
#include "keypad/commands/options.h"
#include "keypad/host/output.h"

// The commands that read listings and print a report or another listing. They throw `Failure`.

namespace hp32 {

struct CheckRequest {
    std::string listing;
    /// Checksums from the user's own calculator, as `C=1FF0`.
    std::vector<std::string> got;
};

struct ListRequest {
    std::string listing;
    bool ascii = false;
    ListingFormat format = ListingFormat::clean;
    bool renumber = false;
    bool explain = false;
};

struct ShrinkRequest {
    std::string listing;
    std::string keep = "xyztl";
    std::optional<std::string> entries;
};

ExitStatus check_command(const CheckRequest& request, const Options& options, Output& output);
ExitStatus list_command(const ListRequest& request, const Options& options, Output& output);
ExitStatus merge_command(const std::vector<std::string>& sources, const Options& options,
                         Output& output);
ExitStatus shrink_command(const ShrinkRequest& request, const Options& options, Output& output);

}  // namespace hp32
