#pragma once

#include <string>
#include <vector>

#include "emulator/checker/shrink/shrink.h"
#include "emulator/views/json.h"

namespace hp32 {

// `original` is the listing that was shrunk.

/// A note on each saving, at its line of the original; or the refusal.
std::vector<Diagnostic> saving_notes(const Shrunk& shrunk, const Listing& original);

/// The bytes saved, and how that was checked.
std::vector<std::string> shrink_summary(const Shrunk& shrunk);

/// `Keeping only X and Y would save 3.0 bytes more`. A front end adds how to ask for it.
std::string offer_text(const ShrinkOffer& offer);

Json shrink_json(const Shrunk& shrunk, const Listing& original);

}  // namespace hp32
