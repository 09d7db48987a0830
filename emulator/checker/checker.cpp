#include "emulator/checker/checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "emulator/checker/hints.h"
#include "emulator/checker/lint.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/fit.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

void append_findings(CheckReport& report, std::vector<Diagnostic> findings) {
    tidy(findings);
    std::ranges::move(findings, std::back_inserter(report.findings));
}

/// The calculator that every matching checksum is for. If none matches, the page's words may tell.
std::optional<Model> common_author(const CheckReport& report, const std::optional<Model>& voted) {
    const Model* common = nullptr;
    for (const LabelReport& label : report.labels) {
        if (label.published_model == nullptr) continue;
        if (common != nullptr && *common != *label.published_model) return std::nullopt;
        common = label.published_model;
    }
    return common != nullptr ? *common : voted;
}

void judge_checksums(CheckReport& report, const Listing& listing) {
    const Model& model = report.fit.model;
    // A page has one author, but a listing that declares its model may be a whole memory.
    const std::optional<Model> voted = model_of_claims(listing);
    report.labels = judge_labels(listing, model, listing.model ? model : voted.value_or(model),
                                 report.findings);
    report.checksum_model = common_author(report, voted);
    std::vector<Diagnostic> findings;
    report.equations = judge_equations(listing, model, findings);
    append_findings(report, std::move(findings));
}

/// What someone has asked about comes before the other findings.
void judge_keyed_checksums(CheckReport& report, const Listing& listing,
                           const CheckOptions& options) {
    const Model& model = report.fit.model;
    std::vector<Diagnostic> findings;
    for (const Claim& got : options.got) {
        std::ranges::find(report.labels, got.label, &LabelReport::label)->keyed =
            judge_keying(listing, model, got.label, got.checksum.value_or(0), findings);
    }
    for (const auto& [index, checksum] : options.got_for_equations) {
        report.equations.at(index).keyed =
            judge_keyed_equation(listing, model, index, checksum, findings);
    }
    report.findings.insert(report.findings.begin(), findings.begin(), findings.end());
}

void judge_fit(CheckReport& report, const Listing& listing) {
    const Fit& fit = report.fit;
    append_findings(report, keying_faults(listing, fit));
    if (!fit.can_be_keyed() || fit.can_run()) return;
    report.findings.push_back(
        {Severity::warning, 0, "",
         fmt::format("a run may end in MEMORY FULL: with its variables{} the program needs {} "
                     "bytes, and the {} has {}",
                     fit.scratch > 0 ? " and the room that SOLVE or ∫ takes" : "",
                     bytes_text(fit.needed()), fit.model.title, fit.model.memory / 2)});
}

void judge_runs(CheckReport& report, const Listing& listing) {
    const Program program =
        link(listing.lines, listing.equations, report.fit.model, listing.footer);
    const SavedState saved = listing.saved.value_or(SavedState{});
    std::vector<Diagnostic> faults = find_faults(listing, report.fit.model);
    report.entries = entries_of(program, saved.modes, saved.function);
    std::vector<Label> starts;
    starts.reserve(report.entries.size());
    for (const EntryPoint& entry : report.entries) starts.push_back(entry.label);
    if (report.fit.can_be_keyed()) report.dead_ends = find_dead_ends(program, starts, saved.modes);

    const bool has_bad_calls = has_error(faults);
    for (const DeadEnd& end : report.dead_ends) {
        // The faults have each missing label and each call that must overflow.
        const bool is_of_calls =
            end.error == Status::nonexistent || end.error == Status::call_overflow;
        if (is_of_calls && has_bad_calls) continue;
        const bool fails = end.error != Status::ok;
        const Address at = fails ? end.line : std::max<Address>(program.labels.at(end.start), 1);
        faults.push_back(
            about_line(listing, at - 1, fails ? Severity::error : Severity::warning, end.text));
    }
    append_findings(report, std::move(faults));
}

void judge_examples(CheckReport& report, const Listing& listing, std::optional<Steps> most_steps) {
    if (!report.fit.can_be_keyed()) return;
    report.examples = replay_examples(listing, report.fit.model, most_steps);
    std::vector<Diagnostic> failures;
    for (const Example& example : report.examples) {
        if (!report.peak || example.peak.total() > report.peak->total()) report.peak = example.peak;
        if (example.failure.empty()) continue;
        failures.push_back({.message = fmt::format("the example {} fails: {}",
                                                   excerpt(example.keys), example.failure)});
    }
    append_findings(report, std::move(failures));
}

}  // namespace

bool CheckReport::has_fault() const {
    return std::ranges::any_of(
        findings, [](const Diagnostic& finding) { return finding.severity != Severity::note; });
}

bool CheckReport::has_room(const Fit& on) const {
    const auto overfills = [&](const Example& example) {
        // One that filled memory would have taken at least one more variable.
        const auto held =
            static_cast<HalfBytes>(example.peak.holders.size()) + (example.fills_memory ? 1 : 0);
        const HalfBytes scratch = example.peak.scratch > 0 ? on.scratch : 0;
        return on.model == fit.model
                   ? example.fills_memory
                   : on.program + held * on.model.costs.variable + scratch > on.model.memory;
    };
    const bool must_fill = on.model == fit.model &&
                           std::ranges::count(dead_ends, Status::memory_full, &DeadEnd::error) > 0;
    return on.can_run() && !must_fill && std::ranges::none_of(examples, overfills);
}

HalfBytes room_left(const Fit& fit) { return fit.model.memory - fit.needed(); }

bool may_run_out(const Fit& fit) {
    // i is among those that (i) reaches on a 32SII, and takes no memory.
    const int reached = std::max<int>(letter_count, fit.model.last_indirect - 1);
    const HalfBytes all_variables = reached * fit.model.costs.variable;
    return fit.stores_indirectly && all_variables - fit.variables > room_left(fit);
}

CheckReport check_listing(const Listing& listing, const CheckOptions& options) {
    CheckReport report;
    for (const Model& each : models) report.every_fit.push_back(measure_fit(listing, each));
    report.fit = *std::ranges::find(report.every_fit, choose_model(listing, options.model).model,
                                    &Fit::model);

    judge_checksums(report, listing);
    judge_fit(report, listing);
    judge_runs(report, listing);
    judge_examples(report, listing, options.most_steps);
    append_findings(report, find_savings(listing, report.fit.model));
    report.is_listing_sound = !report.has_fault();
    judge_keyed_checksums(report, listing, options);
    return report;
}

}  // namespace hp32
