#pragma once

#include <memory>

#include "emulator/controller/batch.h"
#include "keypad/commands/options.h"
#include "keypad/host/continuous_memory.h"
#include "keypad/host/listing_files.h"

// From a command's options and files to its calculator. These throw `Failure`.

namespace hp32 {

struct Setup {
    Calculator calculator;
    /// Locked; null for a scratch calculator.
    std::unique_ptr<ContinuousMemory> memory;
    std::string source = "hp32";
    std::string text;
    /// The listing as loaded, for the rows that its lines came from.
    Listing listing;
    /// They have been told to standard error.
    std::vector<std::string> notices;
};

/// The memory of --state or else a cleared one, holding the listing if one is named.
Setup set_up(const Options& options, const std::optional<std::string>& source);

/// The keypad's own memory, or a scratch copy if another hp32 has it open.
Setup set_up_continuous_memory(const Options& options);

}  // namespace hp32
