#include "keypad/commands/shrink.h"

#include <fmt/format.h>

#include "emulator/views/listing_formats.h"
#include "emulator/views/shrink_view.h"
#include "keypad/commands/setup.h"
#include "keypad/host/failure.h"

namespace hp32 {

namespace {

ShrinkOptions shrink_options(const ShrinkRequest& request, const Options& options) {
    const std::optional<Slots> kept = parse_levels(request.keep);
    if (!kept) {
        throw Failure{"hp32: --keep takes the letters x, y, z, t and l (LASTx), as in --keep xy"};
    }
    const std::optional<LabelSet> entries =
        request.entries ? parse_labels(*request.entries) : std::nullopt;
    if (request.entries && !entries) {
        throw Failure{"hp32: --entries takes labels, as in --entries AB"};
    }
    return {options.model, *kept, entries};
}

}  // namespace

ExitStatus shrink_command(const ShrinkRequest& request, const Options& options, Output& output) {
    refuse_state(options, "shrink");
    const ShrinkOptions wanted = shrink_options(request, options);
    LoadOptions load_options = options.load_options();
    load_options.must_fit = false;
    const Listing listing =
        load_and_tell(read_listing(request.listing), request.listing, load_options).listing;
    const Shrunk shrunk = shrink(listing, wanted);

    tell_about(request.listing, saving_notes(shrunk, listing));
    for (const std::string& row : shrink_summary(shrunk)) tell(row);
    for (const ShrinkOffer& offer : shrunk.offers) {
        tell(offer.entries.any()
                 ? fmt::format("{}: --entries {}", offer_text(offer), label_letters(offer.entries))
                 : fmt::format("{}: --keep {}", offer_text(offer), level_letters(offer.kept)));
    }
    tell_about(request.listing, notes_on_lost_state(listing));
    if (options.json) {
        output.write_row(json_text(shrink_json(shrunk, listing)));
    } else if (shrunk.listing) {
        output.write(print_listing(*shrunk.listing));
    }
    return shrunk.listing ? ExitStatus::done : ExitStatus::refused;
}

}  // namespace hp32
