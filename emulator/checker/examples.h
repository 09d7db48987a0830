#pragma once

#include <string>
#include <vector>

#include "emulator/listing/listing.h"
#include "emulator/machine/machine.h"

namespace hp32 {

/// A comment row `example: KEYS => DISPLAY`. Texts parted by ` | ` list all that is shown on the
/// way.
struct Example {
    std::string keys;
    std::string expected;
    /// What was shown instead, or why the keys could not be played; empty if it came out.
    std::string failure{};
};

/// Plays each example of the listing from cleared memory, with `most_steps` lines between them all.
/// The model must be able to hold the listing.
std::vector<Example> replay_examples(const Listing& listing, const Model& model, Steps most_steps);

}  // namespace hp32
