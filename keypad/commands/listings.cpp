#include "keypad/commands/listings.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "emulator/text/text.h"
#include "emulator/views/check_report.h"
#include "emulator/views/merge_view.h"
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

/// Tells standard error of each, with its place in `source`.
void tell_about(std::string_view source, const std::vector<Diagnostic>& diagnostics) {
    if (!diagnostics.empty()) tell(located_rows(source, diagnostics));
}

/// Loads `text`, which came from `source`, and tells standard error of each repair.
LoadedListing load_and_tell(std::string_view text, std::string_view source,
                            const LoadOptions& options) {
    LoadedListing loaded = load_text(text, source, options);
    tell_about(source, loaded.diagnostics);
    return loaded;
}

/// The same for a program that is only to be looked at, and so need not fit its model.
LoadedListing load_to_inspect(const std::string& source, LoadOptions options) {
    options.must_fit = false;
    return load_and_tell(read_listing(source), source, options);
}

void refuse_state(const Options& options, std::string_view command) {
    if (!options.state) return;
    throw Failure{fmt::format(
        "hp32: {0} takes no --state; for the programs in that memory, use: hp32 {0} {1}", command,
        printable(*options.state))};
}

}  // namespace

ExitStatus check_command(const CheckRequest& request, const Options& options, Output& output) {
    refuse_state(options, "check");
    const LoadedListing loaded = load_to_inspect(request.listing, options.load_options());
    CheckOptions check{options.model};
    if (options.max_steps) check.most_steps = options.step_limit();
    for (const std::string& got : request.got) {
        if (const auto error = add_keyed_checksum(check, got, loaded.listing)) {
            throw Failure{"hp32: --got: " + error->message};
        }
    }

    const CheckReport report = check_listing(loaded.listing, check);
    if (options.json) {
        output.write_row(json_text(check_json(report, loaded.listing, loaded.diagnostics)));
    } else {
        output.write(check_text(report, loaded.listing) + (report.findings.empty() ? "" : "\n"));
        for (Diagnostic finding : report.findings) {
            finding.message =
                fmt::format("{}: {}", severity_name(finding.severity), finding.message);
            output.write_row(located(request.listing, finding));
        }
    }
    return report.has_fault() ? ExitStatus::fault : ExitStatus::done;
}

ExitStatus list_command(const ListRequest& request, const Options& options, Output& output) {
    refuse_state(options, "list");
    const ListingStyle style{request.format, request.ascii, options.json};
    if (style.format == ListingFormat::raw && !style.json && isatty(STDOUT_FILENO) != 0) {
        throw Failure{"hp32: a .raw file is not text; send it to a file with > NAME.raw"};
    }
    LoadOptions load = options.load_options();
    load.renumber = request.renumber;
    const std::string text = read_listing(request.listing);
    Printout printout;
    if (request.explain) {
        printout = explain_text(style, text, load);
    } else {
        LoadedListing loaded = load_and_tell(text, request.listing, load);
        printout = print_as(style, std::move(loaded.listing), loaded.model, text);
    }
    const bool is_refused = has_error(printout.diagnostics);
    if (!is_refused || request.explain) output.write(printout.bytes);
    output.flush();
    tell_about(request.listing, printout.diagnostics);
    return is_refused ? ExitStatus::refused : ExitStatus::done;
}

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
        listings.push_back(load_to_inspect(source, {.version = options.pick}).listing);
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

ExitStatus shrink_command(const ShrinkRequest& request, const Options& options, Output& output) {
    refuse_state(options, "shrink");
    const ShrinkOptions wanted = shrink_options(request, options);
    const Listing listing = load_to_inspect(request.listing, options.load_options()).listing;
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
