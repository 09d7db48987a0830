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

/// Tells standard error if a printed listing leaves out what a .d32 file has saved.
void tell_of_lost_state(const std::string& source, const Listing& listing);

ExitStatus list_command(const ListRequest& request, const Options& options, Output& output);

}  // namespace hp32
