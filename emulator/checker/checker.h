#pragma once

#include <map>
#include <optional>
#include <vector>

#include "emulator/checker/dead_ends.h"
#include "emulator/checker/entries.h"
#include "emulator/checker/examples.h"
#include "emulator/checker/verdicts.h"
#include "emulator/listing/fit.h"

namespace hp32 {

struct CheckOptions {
    /// The model asked for. With none, it is chosen as the loader chooses it.
    std::optional<Model> model{};
    /// Checksums from someone's own calculator, for labels that the listing has.
    std::vector<Claim> got{};
    /// For the worked examples, all together; see `replay_examples`.
    std::optional<Steps> most_steps{};
    /// As `got`, for entries of the equation list by their index.
    std::map<std::size_t, std::uint16_t> got_for_equations{};
};

struct CheckReport {
    /// The model that the figures are for, and how the program fits it.
    Fit fit;
    std::vector<Fit> every_fit;
    std::vector<LabelReport> labels;
    /// One for each entry of the equation list.
    std::vector<LabelReport> equations;
    /// The calculator that the published checksums are for; missing if unknown, or if they differ.
    std::optional<Model> checksum_model;
    std::vector<EntryPoint> entries;
    std::vector<DeadEnd> dead_ends;
    std::vector<Example> examples;
    /// The highest of the worked examples', if there are any.
    std::optional<Peak> peak;
    /// Slips come first. Errors and warnings are faults, and notes are not.
    std::vector<Diagnostic> findings;
    /// No fault is in the listing itself, though one may be in someone's keying of it.
    bool is_listing_sound = true;

    [[nodiscard]] bool has_fault() const;
    /// False if the model cannot hold the program and its variables, or what the examples store,
    /// or if a run must fill its memory.
    [[nodiscard]] bool has_room(const Fit& on) const;
};

/// What is left beside the program, the variables that it names and its scratch.
HalfBytes room_left(const Fit& fit);
/// True if the program stores through (i), and there is no room for all that (i) can reach.
bool may_run_out(const Fit& fit);

CheckReport check_listing(const Listing& listing, const CheckOptions& options);

}  // namespace hp32
