#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/checker/profile.h"
#include "emulator/listing/listing.h"

namespace hp32 {

/// A comment row `example: KEYS => DISPLAY`. Texts parted by ` | ` list all that is shown on the
/// way.
struct Example {
    std::string keys;
    std::string expected;
    /// What was shown instead, or why the keys could not be played; empty if it came out.
    std::string failure{};
    Peak peak{};
    /// It failed because it was stopped at the limit.
    bool is_unfinished = false;
    /// It failed with MEMORY FULL in the display.
    bool fills_memory = false;
};

/// The example that a comment is, if it is one. A remark that only starts with the word has no
/// arrow.
std::optional<Example> read_example(std::string_view row);

/// The examples in a listing's comments, not yet played.
std::vector<Example> find_examples(const Listing& listing);

/// Plays each example of the listing from cleared memory, with `most_steps` lines between them all.
/// With no such limit, they get as many lines as take about half a second, so that an endless one
/// is soon given up. The model must be able to hold the listing.
std::vector<Example> replay_examples(const Listing& listing, const Model& model,
                                     std::optional<Steps> most_steps = std::nullopt);

}  // namespace hp32
