#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "emulator/calculator/calculator.h"
#include "keypad/commands/options.h"
#include "keypad/host/continuous_memory.h"
#include "keypad/host/listing_files.h"

namespace hp32 {

/// Reads and loads LISTING, and tells standard error of each repair. Throws `Failure`.
LoadedListing load_and_report(const std::string& source, const LoadOptions& options);

/// Throws `Failure` if --state is given to a command that uses no memory.
void refuse_state(const Options& options, std::string_view command);

/// The calculator that a command starts with: the memory of --state or else a cleared one, on the
/// model asked for, holding the listing if one is named.
struct Workbench {
    Calculator calculator;
    /// Locked; null without --state.
    std::unique_ptr<ContinuousMemory> memory;
    std::string source = "hp32";
    /// The listing as loaded, for the rows that its lines came from.
    Listing listing;
    std::vector<std::string> notices;

    /// `FILE:ROW: M04: message` for the line at the pointer.
    [[nodiscard]] std::string at_pointer(const std::string& message) const;
    /// Writes back to --state, if given. Throws `Failure`.
    void save() const;
};

/// Throws `Failure`. The notices have been told to standard error.
Workbench open_workbench(const Options& options, const std::optional<std::string>& source);

/// Applies --model to memory that was saved earlier. Throws `Failure` if something would be lost.
void apply_model(Calculator& calculator, const Options& options, const ContinuousMemory& memory);

}  // namespace hp32
