#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "emulator/checker/checker.h"
#include "emulator/views/json.h"

namespace hp32 {

/// Adds a checksum from someone's own calculator: `C=1FF0` for a label, or `2=13E3` for an entry of
/// the equation list. Gives an error if it is neither, or the listing has no such thing.
std::optional<Diagnostic> add_keyed_checksum(CheckOptions& options, std::string_view text,
                                             const Listing& listing);

/// A row for each place where the program in memory is started.
std::string entries_text(const Calculator& calculator);

/// The summary, the labels, the fit on each model, the entries and the examples. The findings are
/// left to the front end, which has the words for their remedies.
std::string check_text(const CheckReport& report, const Listing& listing);

Json finding_json(const Diagnostic& finding);

/// What was said on `loading` the text comes last among the findings.
Json check_json(const CheckReport& report, const Listing& listing,
                std::span<const Diagnostic> loading = {});

}  // namespace hp32
