#pragma once

#include <optional>
#include <set>
#include <vector>

#include "emulator/checker/shrink/constants.h"
#include "emulator/checker/shrink/edits.h"
#include "emulator/checker/shrink/liveness.h"

namespace hp32 {

/// Finds cheaper lines for a few neighbouring ones. It remembers where there were none, so one
/// finder serves one model and one program, however often that is analysed.
class SequenceFinder {
  public:
    explicit SequenceFinder(const Model& model) : recipes_{model} {}

    /// The cheapest series of up to four lines that does what the `count` lines from `first` do.
    std::optional<Edit> cheaper_sequence(const Analysis& analysis, std::size_t first,
                                         std::size_t count);

    /// A recipe for the line, if it is a long number.
    std::optional<Edit> cheaper_constant(const Analysis& analysis, std::size_t at);

  private:
    Recipes recipes_;
    std::set<std::vector<std::int64_t>> fruitless_;
};

}  // namespace hp32
