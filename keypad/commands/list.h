#pragma once

#include <string>

#include "emulator/views/listing_formats.h"
#include "keypad/commands/options.h"
#include "keypad/host/output.h"

namespace hp32 {

struct ListRequest {
    std::string listing;
    bool ascii = false;
    ListingFormat format = ListingFormat::clean;
    bool renumber = false;
    bool explain = false;
};

ExitStatus list_command(const ListRequest& request, const Options& options, Output& output);

}  // namespace hp32
