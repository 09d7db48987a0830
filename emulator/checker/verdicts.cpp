#include "emulator/checker/verdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "emulator/checker/slips.h"
#include "emulator/checker/unknown_codes.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/claims.h"

namespace hp32 {

namespace {

/// From this many lines on, some unlikely change fits about one checksum in five.
constexpr std::size_t long_label = 10;

/// The other calculator whose checksums are known.
const Model& other_model(const Model& model) {
    return model.family == Family::hp32s ? model_32sii : model_32s;
}

/// Likely codes may confirm a checksum, but never dispute one.
Verdict compare_checksum(const Checksum& own, std::uint16_t given) {
    if (own.standing != Standing::absent && own.value == given) return Verdict::match;
    return own.is_certain() ? Verdict::mismatch : Verdict::unknown;
}

bool gives(const Routine& routine, const Model& model, std::uint16_t checksum) {
    return compare_checksum(checksum_of(routine.lines, model), checksum) == Verdict::match;
}

/// True if the lines give every figure that `claim` has.
bool bears_out(const Routine& routine, const Claim& claim, const Model& model) {
    const HalfBytes size = size_of(routine.lines, model);
    return claim.size.value_or(size) == size &&
           (!claim.checksum || gives(routine, model, *claim.checksum));
}

/// Adds to the author's figures those that the printer wrote. These go stale with any edit, so they
/// count only while they are right.
void add_printed_claim(Claim& claim, const Listing& listing, const Routine& routine,
                       const Model& model, std::vector<Diagnostic>& findings) {
    const auto printed = std::ranges::find(listing.printed_claims, routine.label, &Claim::label);
    if (printed == listing.printed_claims.end()) return;
    if (bears_out(routine, *printed, model) || bears_out(routine, *printed, other_model(model))) {
        if (!claim.size) claim.size = printed->size;
        if (!claim.checksum) claim.checksum = printed->checksum;
        return;
    }
    findings.push_back(about_line(listing, routine.first, Severity::note,
                                  fmt::format("the figures that hp32 wrote for these lines, {}, "
                                              "are stale; saving or listing them again renews them",
                                              claim_text(*printed))));
}

/// Reports on one routine, or on a listed equation as a routine of one line.
struct Judge {
    const Listing& listing;
    Routine routine;
    Claim claim;
    std::vector<Diagnostic>& findings;
    /// The place of an equation in the list, from 1; zero for a routine.
    std::size_t equation = 0;

    void report(std::size_t at, Severity severity, std::string message) const {
        findings.push_back(
            equation > 0 ? Diagnostic{severity, 0, "", std::move(message)}
                         : about_line(listing, routine.first + at, severity, std::move(message)));
    }

    [[nodiscard]] bool has_checksum() const { return equation > 0 || routine.label != no_label; }

    [[nodiscard]] std::string name() const {
        if (equation > 0) return fmt::format("equation {}", equation);
        return std::string{has_checksum() ? label_name(routine.label) : "these lines"};
    }

    [[nodiscard]] HalfBytes size_on(const Model& model) const {
        return equation > 0 ? equation_size(routine.lines[0].equation, model)
                            : size_of(routine.lines, model);
    }

    void report_unknown(const Checksum& own, const Model& model) const {
        const std::string remedy = labels_that_settle(routine.lines, listing, model);
        report(own.weakest, Severity::note,
               fmt::format("no checksum for {}: {}{}{}", name(),
                           doubt_about_code(routine.lines[own.weakest], model),
                           remedy.empty() ? "" : "; ", remedy));
    }

    /// Authors miscount, so a likely slip stays even if it leaves another size.
    void prefer_size(std::vector<Slip>& slips, HalfBytes size, const Model& model) const {
        const HalfBytes change = size - size_on(model);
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
        keep_likeliest(slips);
        for (const Slip& slip : slips) {
            report(slip.removed == 0 ? slip.at - 1 : slip.at, Severity::warning,
                   fmt::format("to give {}={}: {}", name(), checksum_text(checksum),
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
        if (verdict == Verdict::match || !has_codes(author)) return verdict;
        if (gives(routine, other_model(author), published)) {
            report(0, Severity::note,
                   fmt::format("the published checksum of {} is right for an {}", name(),
                               other_model(author).title));
            return Verdict::match;
        }
        if (verdict == Verdict::unknown) return verdict;
        const std::string outcome = report_slips(author, claim, Suspect::listing);
        report(0, Severity::error,
               fmt::format("{} {} on an {}, not the published {}; {}",
                           equation > 0 ? name() + " gives" : "the lines of " + name() + " give",
                           checksum_text(own.value), real_model(author).title,
                           checksum_text(published), outcome));
        return verdict;
    }

    /// Beside the only label of a page, or its first or last, may stand the size of the whole.
    void judge_size(HalfBytes published, const Model& author, Verdict verdict) const {
        const HalfBytes own = size_on(author);
        if (published == own || published == size_of(listing.lines, author)) return;
        report(0, Severity::note,
               fmt::format(
                   "the published size of {}, {:05.1f} bytes, should be {}{}", name(),
                   published / 2.0, bytes_text(own),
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
        LabelReport report{routine.label, routine.lines.size(), size_on(model)};
        report.published = claim;
        report_doubts();
        const std::optional<std::uint16_t> published = report.published.checksum;
        const Checksum own = checksum_of(routine.lines, model);
        if (has_checksum()) {
            if (published) report.verdict = judge_published(*published, author);
            if (own.is_certain() || (published && gives(routine, model, *published))) {
                report.checksum = own.value;
            } else if (has_codes(model)) {
                report_unknown(own, model);
            }
        }
        if (report.published.size) judge_size(*report.published.size, author, report.verdict);
        // A checksum that is right for the other model says nothing about this one's.
        if (report.verdict == Verdict::match && report.checksum != published) {
            report.verdict = Verdict::unpublished;
        }
        if (report.verdict == Verdict::unpublished && !report.checksum && has_checksum()) {
            report.verdict = Verdict::unknown;
        }
        return report;
    }

    [[nodiscard]] Verdict judge_keying(const Model& model, std::uint16_t checksum) const {
        const auto tell = [&](Severity severity, const std::string& words) {
            findings.push_back(
                {severity, 0, "", fmt::format("{}={} {}", name(), checksum_text(checksum), words)});
        };
        if (!has_codes(model)) {
            tell(
                Severity::note,
                fmt::format("cannot be checked, as the {}'s checksums are not known", model.title));
            return Verdict::unknown;
        }
        for (const Model& candidate : {real_model(model), other_model(model)}) {
            if (!gives(routine, candidate, checksum)) continue;
            tell(Severity::note, fmt::format("is right for an {}", candidate.title));
            if (!checksum_of(routine.lines, candidate).is_certain()) {
                tell(Severity::note, lesson_of_checksum(routine.lines, candidate, checksum));
            }
            return Verdict::match;
        }
        const Checksum own = checksum_of(routine.lines, model);
        if (!own.is_certain() && !(claim.checksum && gives(routine, model, *claim.checksum))) {
            tell(Severity::note, lesson_of_checksum(routine.lines, model, checksum));
            return Verdict::unknown;
        }
        const std::string outcome = report_slips(model, {.checksum = checksum}, Suspect::keying);
        tell(Severity::error, fmt::format("should be {} on an {}; {}", checksum_text(own.value),
                                          real_model(model).title, outcome));
        return Verdict::mismatch;
    }
};

/// `line` is the listed equation at `index`.
Judge equation_judge(const Listing& listing, std::size_t index, const Line& line,
                     std::vector<Diagnostic>& findings) {
    const std::vector<Claim>& claims = listing.equation_claims;
    return {listing,
            {.lines = {&line, 1}},
            index < claims.size() ? claims[index] : Claim{},
            findings,
            index + 1};
}

}  // namespace

std::string_view verdict_name(Verdict verdict) {
    constexpr std::array<std::string_view, 4> names{"match", "mismatch", "unpublished", "unknown"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::vector<LabelReport> judge_labels(const Listing& listing, const Model& model,
                                      const Model& author, std::vector<Diagnostic>& findings) {
    Claims claims = published_claims(listing);
    std::vector<LabelReport> reports;
    for (const Routine& routine : routines_of(listing.lines)) {
        add_printed_claim(claims.at(routine.label), listing, routine, author, findings);
        reports.push_back(
            Judge{listing, routine, claims.at(routine.label), findings}.judge(model, author));
    }
    if (!has_codes(model)) {
        findings.push_back({Severity::note, 0, "",
                            fmt::format("no checksums: the {}'s are not known", model.title)});
    }
    return reports;
}

Verdict judge_keying(const Listing& listing, const Model& model, Label label,
                     std::uint16_t checksum, std::vector<Diagnostic>& findings) {
    const std::vector<Routine> routines = routines_of(listing.lines);
    const Routine& routine = *std::ranges::find(routines, label, &Routine::label);
    return Judge{listing, routine, published_claims(listing).at(label), findings}.judge_keying(
        model, checksum);
}

std::vector<LabelReport> judge_equations(const Listing& listing, const Model& model,
                                         std::vector<Diagnostic>& findings) {
    std::vector<LabelReport> reports;
    for (std::size_t index = 0; index < listing.equations.size(); ++index) {
        const Line line{.op = op("equation"), .equation = listing.equations[index]};
        reports.push_back(equation_judge(listing, index, line, findings).judge(model, model));
    }
    return reports;
}

Verdict judge_keyed_equation(const Listing& listing, const Model& model, std::size_t index,
                             std::uint16_t checksum, std::vector<Diagnostic>& findings) {
    const Line line{.op = op("equation"), .equation = listing.equations.at(index)};
    return equation_judge(listing, index, line, findings).judge_keying(model, checksum);
}

}  // namespace hp32
