#include "emulator/checker/verdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "emulator/checker/slips.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/fit.h"
#include "emulator/listing/syntax/claims.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::size_t most_slips = 8;
/// From this many lines on, some unlikely change fits about one checksum in five.
constexpr std::size_t long_label = 10;

const Model& real_model(const Model& model) {
    return model.family == Family::hp32s ? model_32s : model_32sii;
}
const Model& other_model(const Model& model) {
    return model.family == Family::hp32s ? model_32sii : model_32s;
}

/// The author's figures come before the printer's.
Claims all_claims(const Listing& listing) {
    Claims claims = published_claims(listing);
    for (const Claim& printed : listing.printed_claims) {
        Claim& claim = claims.at(printed.label);
        if (!claim.size) claim.size = printed.size;
        if (!claim.checksum) claim.checksum = printed.checksum;
    }
    return claims;
}

/// Likely codes may confirm a checksum, but never dispute one.
Verdict compare_checksum(const Checksum& own, std::uint16_t given) {
    if (own.standing != Standing::absent && own.value == given) return Verdict::match;
    return own.is_certain() ? Verdict::mismatch : Verdict::unknown;
}

bool gives(const Routine& routine, const Model& model, std::uint16_t checksum) {
    return compare_checksum(checksum_of(routine.lines, model), checksum) == Verdict::match;
}

/// Reports on one routine.
struct Judge {
    const Listing& listing;
    const Routine& routine;
    Claim claim;
    std::vector<Diagnostic>& findings;

    void report(std::size_t at, Severity severity, std::string message) const {
        findings.push_back(about_line(listing, routine.first + at, severity, std::move(message)));
    }

    [[nodiscard]] std::string_view letter() const { return label_name(routine.label); }

    void report_unknown(const Checksum& own, const Model& model) const {
        const Line& line = routine.lines[own.weakest];
        report(
            own.weakest, Severity::note,
            fmt::format("no checksum for {}: the {}'s code for {} is {}", letter(),
                        real_model(model).title,
                        line.op == op("equation") ? "an equation" : excerpt(instruction_text(line)),
                        own.standing == Standing::absent ? "not known" : "not certain"));
    }

    /// Authors miscount, so a likely slip stays even if it leaves another size.
    void prefer_size(std::vector<Slip>& slips, HalfBytes size, const Model& model) const {
        const HalfBytes change = size - size_of(routine.lines, model);
        const auto gives_size = [&](const Slip& slip) {
            return size_of(slip.inserted, model) -
                       size_of(routine.lines.subspan(slip.at, slip.removed), model) ==
                   change;
        };
        std::erase_if(slips, [&](const Slip& slip) {
            return slip.kind >= SlipKind::extra && !gives_size(slip);
        });
        std::stable_partition(slips.begin(), slips.end(), gives_size);
    }

    /// Says how the search went.
    [[nodiscard]] std::string report_slips(const Model& model, const Claim& wanted,
                                           Suspect suspect) const {
        const std::uint16_t checksum = wanted.checksum.value_or(0);
        std::vector<Slip> slips = find_slips(routine.lines, model, checksum, suspect);
        if (wanted.size) prefer_size(slips, *wanted.size, model);
        if (slips.empty()) return "no single slip with known codes explains it";
        const bool has_likely = slips.front().kind != SlipKind::other;
        if (has_likely) {
            std::erase_if(slips, [](const Slip& slip) { return slip.kind == SlipKind::other; });
        }
        slips.resize(std::min(slips.size(), most_slips));
        for (const Slip& slip : slips) {
            report(slip.removed == 0 ? slip.at - 1 : slip.at, Severity::warning,
                   fmt::format("to give {}={}: {}", letter(), checksum_text(checksum),
                               describe_slip(slip, routine.lines, suspect)));
        }
        std::string found = slips.size() == 1
                                ? "one slip explains it"
                                : fmt::format("{} slips explain it, likeliest first", slips.size());
        if (routine.lines.size() < long_label) return found;
        return fmt::format("{}, but in {} lines a match can be chance", found,
                           routine.lines.size());
    }

    Verdict judge_published(std::uint16_t published, const Model& author) const {
        const Checksum own = checksum_of(routine.lines, author);
        const Verdict verdict = compare_checksum(own, published);
        if (verdict == Verdict::match) return verdict;
        if (gives(routine, other_model(author), published)) {
            report(0, Severity::note,
                   fmt::format("the published checksum of {} is right for an {}", letter(),
                               other_model(author).title));
            return Verdict::match;
        }
        if (verdict == Verdict::unknown) return verdict;
        const std::string outcome = report_slips(author, claim, Suspect::listing);
        report(0, Severity::error,
               fmt::format("the lines of {} give {} on an {}, not the published {}; {}", letter(),
                           checksum_text(own.value), real_model(author).title,
                           checksum_text(published), outcome));
        return verdict;
    }

    /// Beside the only label of a page, or its first or last, may stand the size of the whole.
    void judge_size(HalfBytes published, const Model& author, Verdict verdict) const {
        const HalfBytes own = size_of(routine.lines, author);
        if (published == own || published == size_of(listing.lines, author)) return;
        report(0, Severity::note,
               fmt::format(
                   "the published size of {}, {:05.1f} bytes, should be {}{}",
                   routine.label == no_label ? "these lines" : letter(), published / 2.0,
                   bytes_text(own),
                   verdict == Verdict::match ? "; the checksum is right" : " for these lines"));
    }

    void report_doubts() const {
        for (std::size_t at = 0; at < routine.lines.size(); ++at) {
            const Line& line = routine.lines[at];
            std::optional<std::string> doubt = doubt_about_checksums(line.comment);
            for (auto row = line.heading.begin(); !doubt && row != line.heading.end(); ++row) {
                doubt = doubt_about_checksums(*row);
            }
            if (doubt) return report(at, Severity::note, *doubt);
        }
    }

    [[nodiscard]] LabelReport judge(const Model& model, const Model& author) const {
        LabelReport report{routine.label, routine.lines.size(), size_of(routine.lines, model)};
        report.published = claim;
        report_doubts();
        const std::optional<std::uint16_t> published = report.published.checksum;
        const Checksum own = checksum_of(routine.lines, model);
        if (routine.label != no_label) {
            if (published) report.verdict = judge_published(*published, author);
            if (own.is_certain() || (published && gives(routine, model, *published))) {
                report.checksum = own.value;
            } else {
                report_unknown(own, model);
            }
        }
        if (report.published.size) judge_size(*report.published.size, author, report.verdict);
        // A checksum that is right for the other model says nothing about this one's.
        if (report.verdict == Verdict::match && report.checksum != published) {
            report.verdict = Verdict::unpublished;
        }
        if (report.verdict == Verdict::unpublished && !report.checksum &&
            routine.label != no_label) {
            report.verdict = Verdict::unknown;
        }
        return report;
    }
};

}  // namespace

std::string_view verdict_name(Verdict verdict) {
    constexpr std::array<std::string_view, 4> names{"match", "mismatch", "unpublished", "unknown"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::optional<Model> model_of_checksums(const Listing& listing) {
    const Claims claims = all_claims(listing);
    int lead_of_32s = 0;
    for (const Routine& routine : routines_of(listing.lines)) {
        const std::optional<std::uint16_t> published = claims.at(routine.label).checksum;
        if (published && gives(routine, model_32s, *published)) ++lead_of_32s;
        if (published && gives(routine, model_32sii, *published)) --lead_of_32s;
    }
    if (lead_of_32s == 0) {
        const auto has_checksum = [](const Claim& claim) { return claim.checksum.has_value(); };
        const bool is_for_32s = listing.speaks_of_32s &&
                                std::ranges::any_of(claims, has_checksum) &&
                                measure_fit(listing, model_32s).can_be_keyed();
        return is_for_32s ? std::optional{model_32s} : std::nullopt;
    }
    return lead_of_32s > 0 ? model_32s : model_32sii;
}

std::vector<LabelReport> judge_labels(const Listing& listing, const Model& model,
                                      const Model& author, std::vector<Diagnostic>& findings) {
    const Claims claims = all_claims(listing);
    std::vector<LabelReport> reports;
    for (const Routine& routine : routines_of(listing.lines)) {
        reports.push_back(
            Judge{listing, routine, claims.at(routine.label), findings}.judge(model, author));
    }
    return reports;
}

Verdict judge_keying(const Listing& listing, const Model& model, Label label,
                     std::uint16_t checksum, std::vector<Diagnostic>& findings) {
    const std::vector<Routine> routines = routines_of(listing.lines);
    const Routine& routine = *std::ranges::find(routines, label, &Routine::label);
    const Judge judge{listing, routine, all_claims(listing).at(label), findings};
    const std::string got = fmt::format("{}={}", judge.letter(), checksum_text(checksum));
    for (const Model& candidate : {real_model(model), other_model(model)}) {
        if (!gives(routine, candidate, checksum)) continue;
        findings.push_back(
            {Severity::note, 0, "", fmt::format("{} is right for an {}", got, candidate.title)});
        return Verdict::match;
    }
    const Checksum own = checksum_of(routine.lines, model);
    const std::optional<std::uint16_t> published = judge.claim.checksum;
    if (!own.is_certain() && !(published && gives(routine, model, *published))) {
        findings.push_back(
            {Severity::note, 0, "", got + " cannot be checked, as a line's code is not certain"});
        return Verdict::unknown;
    }
    const std::string outcome = judge.report_slips(model, {.checksum = checksum}, Suspect::keying);
    findings.push_back(
        {.message = fmt::format("{} should be {} on an {}; {}", got, checksum_text(own.value),
                                real_model(model).title, outcome)});
    return Verdict::mismatch;
}

}  // namespace hp32
