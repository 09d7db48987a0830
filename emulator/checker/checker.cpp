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

/// The verdict on a checksum from someone's calculator counts if it is a fault, or the only one.
void add_keyed_verdict(LabelReport& report, Verdict keyed) {
    if (report.verdict == Verdict::unpublished || keyed == Verdict::mismatch) {
        report.verdict = keyed;
    }
}

void judge_equation_list(CheckReport& report, const Listing& listing, const CheckOptions& options) {
    std::vector<Diagnostic> findings;
    report.equations = judge_equations(listing, report.fit.model, findings);
    for (const auto& [index, checksum] : options.got_for_equations) {
        add_keyed_verdict(
            report.equations.at(index),
            judge_keyed_equation(listing, report.fit.model, index, checksum, report.findings));
    }
    append_findings(report, std::move(findings));
}

void judge_checksums(CheckReport& report, const Listing& listing, const CheckOptions& options) {
    const Model& model = report.fit.model;
    std::vector<Verdict> keyed;
    keyed.reserve(options.got.size());
    for (const Claim& got : options.got) {
        keyed.push_back(
            judge_keying(listing, model, got.label, got.checksum.value_or(0), report.findings));
    }
    report.labels =
        judge_labels(listing, model, report.checksum_model.value_or(model), report.findings);
    for (std::size_t at = 0; at < keyed.size(); ++at) {
        add_keyed_verdict(
            *std::ranges::find(report.labels, options.got[at].label, &LabelReport::label),
            keyed[at]);
    }
    const bool is_disputed = std::ranges::find(report.labels, Verdict::mismatch,
                                               &LabelReport::verdict) != report.labels.end();
    if (is_disputed && !report.checksum_model && !options.model_is_named &&
        measure_fit(listing, model_32s).can_be_keyed()) {
        report.findings.push_back({Severity::note, 0, "", "an HP-32S has other checksums",
                                   DiagnosticKind::other, Remedy::use_model, find_model("32s")});
    }
}

void judge_fit(CheckReport& report, const Listing& listing) {
    const Fit& fit = report.fit;
    append_findings(report, keying_faults(listing, fit));
    if (!fit.can_be_keyed() || fit.can_run()) return;
    report.findings.push_back(
        {Severity::warning, 0, "",
         fmt::format("a run may end in MEMORY FULL: with its variables{} the program needs {} "
                     "bytes, and the {} has {}",
                     fit.scratch > 0 ? " and scratch" : "", bytes_text(fit.needed()),
                     fit.model.title, fit.model.memory / 2)});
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
    report.checksum_model = model_of_claims(listing);
    const auto asked = options.model_is_named ? std::optional{options.model} : std::nullopt;
    report.fit = measure_fit(listing, choose_model(listing, asked).model);
    for (const Model& each : models) report.every_fit.push_back(measure_fit(listing, each));

    judge_checksums(report, listing, options);
    judge_equation_list(report, listing, options);
    judge_fit(report, listing);
    judge_runs(report, listing);
    judge_examples(report, listing, options.most_steps);
    append_findings(report, find_savings(listing, report.fit.model));
    return report;
}

}  // namespace hp32
