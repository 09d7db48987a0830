#include "emulator/checker/hints.h"

#include <fmt/format.h>

#include <set>

#include "emulator/checker/phrases.h"
#include "emulator/checker/shrink/constants.h"
#include "emulator/checker/shrink/effects.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"

namespace hp32 {

std::vector<Diagnostic> find_savings(const Listing& listing, const Model& model) {
    constexpr std::size_t most_hints = 10;
    const std::vector<Line>& lines = listing.lines;
    Recipes recipes{model, 2};
    std::set<std::int64_t> hinted;
    std::vector<Diagnostic> hints;
    for (std::size_t at = 0; at < lines.size() && hints.size() < most_hints; ++at) {
        const Line& line = lines[at];
        if (!is_number(line) || is_short_number(line.number, model)) continue;
        // A test would skip only the first of the two lines.
        if (at > 0 && may_skip(lines[at - 1])) continue;
        const std::vector<Line> recipe = recipes.on_one_level(line.number);
        if (recipe.empty() || !hinted.insert(line.number.word()).second) continue;
        const bool keeps_last_x =
            effect_of(recipe.back().op).source_of(Slot::last_x, true) == Slot::last_x;
        hints.push_back(
            about_line(listing, at, Severity::note,
                       fmt::format("`{}` costs {} bytes; {} costs {}{}", instruction_text(line),
                                   bytes_text(line_size(line, model)), quoted_lines(recipe),
                                   bytes_text(size_of(recipe, model)),
                                   keeps_last_x ? "" : ", but changes LASTx")));
    }
    return hints;
}

}  // namespace hp32
