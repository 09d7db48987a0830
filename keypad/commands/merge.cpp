#include "keypad/commands/merge.h"

#include <algorithm>

#include "emulator/views/listing_formats.h"
#include "emulator/views/merge_view.h"
#include "keypad/commands/setup.h"
#include "keypad/host/failure.h"

namespace hp32 {

ExitStatus merge_command(const std::vector<std::string>& sources, const Options& options,
                         Output& output) {
    refuse_state(options, "merge");
    if (sources.size() < 2) throw Failure{"hp32: merge needs at least two listings"};
    if (std::ranges::count(sources, "-") > 1) {
        throw Failure{"hp32: only one listing can be standard input"};
    }
    std::vector<Listing> listings;
    for (const std::string& source : sources) {
        // Each is read as its own model's. --model is for the result.
        listings.push_back(load_and_tell(read_listing(source), source,
                                         {.version = options.pick, .must_fit = false})
                               .listing);
        tell_about(source, notes_on_lost_state(listings.back()));
    }
    const Joined joined =
        join_listings(listings, options.model,
                      options.max_steps ? std::optional{options.step_limit()} : std::nullopt);
    for (const std::string& row : merge_report(joined, sources)) tell(row);
    if (options.json) {
        output.write_row(json_text(merge_json(joined, sources)));
    } else if (joined.listing) {
        output.write(print_listing(*joined.listing));
    }
    return joined.listing ? ExitStatus::done : ExitStatus::fault;
}

}  // namespace hp32
