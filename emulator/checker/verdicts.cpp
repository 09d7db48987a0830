#include "emulator/checker/verdicts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "emulator/checker/authors.h"
#include "emulator/checker/slips.h"
#include "emulator/checker/unknown_codes.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/claims.h"

namespace hp32 {

namespace {

/// From this many lines on, some unlikely change fits about one checksum in five.
constexpr std::size_t long_label = 10;

/// True if the lines give every figure that `claim` has.
bool bears_out(const Routine& routine, const Claim& claim, const Model& model) {
    const HalfBytes size = size_of(routine.lines, model);
    return claim.size.value_or(size) == size &&
           (!claim.checksum || checksum_of(routine.lines, model).confirms(*claim.checksum));
}

/// Adds to the author's figures those that the printer wrote. These go out of date with any edit,
/// so they count only while they are right.
void add_printed_claim(Claim& claim, const Listing& listing, const Routine& routine,
                       const Model& model, std::vector<Diagnostic>& findings) {
    const auto printed = std::ranges::find(listing.printed_claims, routine.label, &Claim::label);
    if (printed == listing.printed_claims.end()) return;
    if (bears_out(routine, *printed, model) || bears_out(routine, *printed, other_model(model))) {
        if (!claim.size) claim.size = printed->size;
        if (!claim.checksum) claim.checksum = printed->checksum;
        return;
    }
    findings.push_back(
        about_line(listing, routine.first, Severity::note,
                   fmt::format("the figures that hp32 wrote for these lines ({}) are out of date; "
                               "save or list the program again to renew them",
                               claim_text(*printed))));
}

/// False if there is no slip, or only one of those that often fit by chance.
bool has_likely_slip(const std::vector<Slip>& slips) {
    return std::ranges::any_of(slips, [](const Slip& slip) { return slip.kind < SlipKind::extra; });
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

    /// True if every code is known, or the published checksum bears out the likely ones.
    [[nodiscard]] bool is_trusted(const Checksum& own) const {
        return own.is_certain() || (claim.checksum && own.confirms(*claim.checksum));
    }

    void report_unknown(const Model& model) const {
        if (!has_codes(model)) return;
        const Checksum own = checksum_of(routine.lines, model);
        const std::string remedy = labels_that_settle(routine.lines, listing, model);
        report(own.weakest, Severity::note,
               fmt::format("no checksum can be given for {}, as {}{}{}", name(),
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

    /// Reports each slip that is worth it, and says in a clause how many there are.
    [[nodiscard]] std::string report_slips(std::vector<Slip> slips, std::uint16_t checksum,
                                           Suspect suspect) const {
        if (slips.empty()) return "no single slip was found that explains it";
        keep_likeliest(slips);
        for (const Slip& slip : slips) {
            report(
                slip.removed == 0 ? slip.at - 1 : slip.at, Severity::warning,
                fmt::format("{}; that would explain the checksum {}",
                            describe_slip(slip, routine.lines, suspect), checksum_text(checksum)));
        }
        std::string found =
            slips.size() == 1
                ? "one slip explains it"
                : fmt::format("any one of {} slips explains it, and the likeliest comes first",
                              slips.size());
        if (routine.lines.size() < long_label) return found;
        return fmt::format("{}, though in {} lines a slip can fit by chance", found,
                           routine.lines.size());
    }

    [[nodiscard]] std::vector<Slip> slips_in_listing(const Model& author) const {
        if (!checksum_of(routine.lines, author).is_certain()) return {};
        std::vector<Slip> slips =
            find_slips(routine.lines, author, claim.checksum.value_or(0), Suspect::listing);
        if (claim.size) prefer_size(slips, *claim.size, author);
        return slips;
    }

    void report_mismatch(const Model& author, std::vector<Slip> slips) const {
        const std::uint16_t published = claim.checksum.value_or(0);
        const std::string outcome = report_slips(std::move(slips), published, Suspect::listing);
        report(0, Severity::error,
               fmt::format("the checksum of {} is {} on an {}, but {} was published; {}", name(),
                           checksum_text(checksum_of(routine.lines, author).value),
                           real_model(author).title, checksum_text(published), outcome));
    }

    /// `opening` is the start of a sentence that goes on with the other calculator's name.
    void suggest_other_model(const Model& model, std::string_view opening) const {
        const Model& other = other_model(model);
        const auto is_on_other = [&](const Line& line) { return model_has(other, line); };
        if (!std::ranges::all_of(routine.lines, is_on_other)) return;
        report(0, Severity::note,
               fmt::format("{} an {}, whose checksums differ", opening, other.title));
        findings.back().remedy = Remedy::use_model;
        findings.back().model = find_model(other.name);
    }

    /// Explains a mismatch where nothing tells which calculator the author had: a likely slip on
    /// the other one speaks for that. Gives the calculator that it has taken.
    [[nodiscard]] Model report_mismatch_on_either(const Model& usual) const {
        const Model& other = other_model(usual);
        std::vector<Slip> slips = slips_in_listing(usual);
        const bool is_explained = has_likely_slip(slips);
        if (std::vector<Slip> rival = is_explained ? std::vector<Slip>{} : slips_in_listing(other);
            has_likely_slip(rival)) {
            report_mismatch(other, std::move(rival));
            return other;
        }
        report_mismatch(usual, std::move(slips));
        if (!is_explained) suggest_other_model(usual, "the author may have had");
        return usual;
    }

    /// Beside the only label of a page, or its first or last, may stand the size of the whole.
    void judge_size(HalfBytes published, const Model& author, Verdict verdict) const {
        const HalfBytes own = size_on(author);
        if (published == own || published == size_of(listing.lines, author)) return;
        report(0, Severity::note,
               fmt::format("the size of {} is {} bytes, but {} was published{}", name(),
                           bytes_text(own), bytes_text(published),
                           verdict == Verdict::match ? "; its checksum is right" : ""));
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

    /// Fills in the verdict on the published checksum, and gives the calculator that it is for.
    /// `author` is null if only `usual_author` is to go by.
    Model judge_published(LabelReport& report, const Model* author,
                          const Model& usual_author) const {
        const Model& likeliest = author != nullptr ? *author : usual_author;
        if (!claim.checksum || !has_checksum()) return likeliest;
        report.published_model = model_that_gives(routine.lines, *claim.checksum, likeliest);
        if (report.published_model != nullptr) {
            report.verdict = Verdict::match;
            return *report.published_model;
        }
        const Checksum own = checksum_of(routine.lines, likeliest);
        report.verdict = own.is_certain() ? Verdict::mismatch : Verdict::unknown;
        if (!own.is_certain()) return likeliest;
        if (author == nullptr) return report_mismatch_on_either(usual_author);
        report_mismatch(*author, slips_in_listing(*author));
        return *author;
    }

    [[nodiscard]] LabelReport judge(const Model& model, const Model* author,
                                    const Model& usual_author) const {
        LabelReport report{routine.label, routine.lines.size(), size_on(model)};
        report.published = claim;
        report_doubts();
        const Model judged_on = judge_published(report, author, usual_author);
        if (claim.size) judge_size(*claim.size, judged_on, report.verdict);
        if (!has_checksum()) return report;
        const Checksum own = checksum_of(routine.lines, model);
        if (is_trusted(own)) {
            report.checksum = own.value;
        } else if (report.verdict == Verdict::unpublished) {
            report.verdict = Verdict::unknown;
        }
        if (!report.checksum) {
            report_unknown(model);
        } else if (report.verdict == Verdict::unknown) {
            report_unknown(judged_on);
        }
        return report;
    }

    [[nodiscard]] Verdict judge_keying(const Model& model, std::uint16_t checksum) const {
        const auto tell = [&](Severity severity, const std::string& words) {
            findings.push_back({severity, 0, "",
                                fmt::format("your calculator's checksum for {}, {}, {}", name(),
                                            checksum_text(checksum), words)});
        };
        if (!has_codes(model)) {
            tell(
                Severity::note,
                fmt::format("cannot be checked, as the {}'s checksums are not known", model.title));
            return Verdict::unknown;
        }
        if (const Model* own_model = model_that_gives(routine.lines, checksum, model)) {
            tell(Severity::note, fmt::format("is right for an {}", own_model->title));
            if (!checksum_of(routine.lines, *own_model).is_certain()) {
                tell(Severity::note, lesson_of_checksum(routine.lines, *own_model, checksum));
            }
            return Verdict::match;
        }
        const Checksum own = checksum_of(routine.lines, model);
        if (!is_trusted(own)) {
            tell(Severity::note, lesson_of_checksum(routine.lines, model, checksum));
            return Verdict::unknown;
        }
        if (checksum == claim.checksum) {
            tell(Severity::note, "is the published one, so the slip is in this listing");
            return Verdict::match;
        }
        const std::vector<Slip> slips = find_slips(routine.lines, model, checksum, Suspect::keying);
        const std::string outcome = report_slips(slips, checksum, Suspect::keying);
        tell(Severity::error, fmt::format("should be {} on an {}; {}", checksum_text(own.value),
                                          real_model(model).title, outcome));
        if (!has_likely_slip(slips)) suggest_other_model(model, "you may have");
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
                                      const Model& usual_author,
                                      std::vector<Diagnostic>& findings) {
    const std::vector<Routine> routines = routines_of(listing.lines);
    Claims claims = published_claims(listing);
    const Authors authors = authors_of(routines, claims, model);
    std::vector<LabelReport> reports;
    for (const Routine& routine : routines) {
        Claim& claim = claims.at(routine.label);
        add_printed_claim(claim, listing, routine, usual_author, findings);
        reports.push_back(Judge{listing, routine, claim, findings}.judge(
            model, authors.at(routine.label), usual_author));
    }
    if (!has_codes(model)) {
        findings.push_back(
            {Severity::note, 0, "",
             fmt::format("no checksums can be given, as the {}'s way of working them out is not "
                         "known",
                         model.title)});
    }
    return reports;
}

KeyedChecksum judge_keying(const Listing& listing, const Model& model, Label label,
                           std::uint16_t checksum, std::vector<Diagnostic>& findings) {
    const std::vector<Routine> routines = routines_of(listing.lines);
    const Judge judge{listing, *std::ranges::find(routines, label, &Routine::label),
                      published_claims(listing).at(label), findings};
    return {checksum, judge.judge_keying(model, checksum)};
}

std::vector<LabelReport> judge_equations(const Listing& listing, const Model& model,
                                         std::vector<Diagnostic>& findings) {
    std::vector<LabelReport> reports;
    for (std::size_t index = 0; index < listing.equations.size(); ++index) {
        const Line line{.op = op("equation"), .equation = listing.equations[index]};
        reports.push_back(
            equation_judge(listing, index, line, findings).judge(model, &model, model));
    }
    return reports;
}

KeyedChecksum judge_keyed_equation(const Listing& listing, const Model& model, std::size_t index,
                                   std::uint16_t checksum, std::vector<Diagnostic>& findings) {
    const Line line{.op = op("equation"), .equation = listing.equations.at(index)};
    return {checksum, equation_judge(listing, index, line, findings).judge_keying(model, checksum)};
}

}  // namespace hp32
