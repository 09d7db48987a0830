#include "emulator/checker/summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "emulator/checker/phrases.h"
#include "emulator/instructions/memory_use.h"

namespace hp32 {

namespace {

constexpr std::size_t most_starts_named = 3;

std::string models_clause(const CheckReport& report) {
    std::vector<std::string> titles;
    const Fit* tightest = nullptr;
    bool fits_expanded = false;
    for (const Fit& fit : report.every_fit) {
        if (!report.has_room(fit)) continue;
        fits_expanded |= fit.model == model_expanded;
        if (fit.model == model_expanded) continue;
        titles.emplace_back(fit.model.title);
        const bool comes_first = tightest == nullptr || fit.model == report.fit.model;
        if (may_run_out(fit) && comes_first) tightest = &fit;
    }
    if (titles.empty()) {
        return fits_expanded ? "fits no real calculator, only the expanded model" : "fits no model";
    }
    if (fits_expanded && report.fit.model == model_expanded) titles.emplace_back("expanded model");
    std::string clause = fmt::format("{} the {}", report.is_listing_sound ? "runs on" : "fits",
                                     listed_in_words(titles));
    if (tightest == nullptr) return clause;
    return fmt::format("{}, as long as its data stays within the {} bytes left{}", clause,
                       bytes_text(room_left(*tightest)),
                       titles.size() > 1 ? fmt::format(" on the {}", tightest->model.title) : "");
}

/// The labels and listed equations for which `holds`.
std::vector<std::string> names_where(const CheckReport& report, const auto& holds) {
    std::vector<std::string> names;
    for (const LabelReport& label : report.labels) {
        if (std::invoke(holds, label)) names.emplace_back(label_name(label.label));
    }
    for (std::size_t at = 0; at < report.equations.size(); ++at) {
        if (std::invoke(holds, report.equations[at])) {
            names.push_back(fmt::format("equation {}", at + 1));
        }
    }
    return names;
}

std::string checksums_clause(const CheckReport& report) {
    const auto published_with = [&](Verdict verdict) {
        return names_where(report, [&](const LabelReport& item) {
            return item.published.checksum && item.verdict == verdict;
        });
    };
    const std::vector<std::string> wrong = published_with(Verdict::mismatch);
    const std::size_t unknown = published_with(Verdict::unknown).size();
    const std::size_t published = unknown + published_with(Verdict::match).size();
    if (wrong.size() == 1) return fmt::format("the checksum of {} does not match", wrong[0]);
    if (!wrong.empty()) {
        return fmt::format("the checksums of {} do not match", listed_in_words(wrong));
    }
    if (published == 0) return "it gives no checksums to compare";
    if (published == 1) {
        return unknown == 0 ? "its checksum matches" : "its checksum cannot be checked";
    }
    if (unknown == published) return "its checksums cannot be checked";
    if (unknown == 0) return fmt::format("its {} checksums match", published);
    return fmt::format("{} of its {} checksums cannot be checked, and the rest match", unknown,
                       published);
}

std::string keying_clause(const CheckReport& report) {
    const std::vector<std::string> miskeyed = names_where(report, &LabelReport::is_miskeyed);
    if (miskeyed.empty()) return "";
    return fmt::format("{} in your calculator {} not as listed here", listed_in_words(miskeyed),
                       miskeyed.size() == 1 ? "is" : "are");
}

std::string start_clause(const CheckReport& report) {
    if (report.labels.empty()) return "it has only equations, which the EQN key shows";
    std::vector<std::string> starts;
    for (const EntryPoint& entry : report.entries) {
        if (std::ranges::count(report.dead_ends, entry.label, &DeadEnd::start) > 0) continue;
        const std::string asks = listed_in_words(variable_names(entry.reach.asks));
        starts.push_back(start_text(entry.label) +
                         (asks.empty() ? "" : ", which asks for " + asks));
    }
    if (starts.size() > most_starts_named) {
        const std::size_t others = starts.size() - 1;
        starts.resize(1);
        starts.push_back(fmt::format("one of the {} other entries below", others));
    }
    return starts.empty() ? "" : fmt::format("start it with {}", fmt::join(starts, ", or with "));
}

std::string faults_clause(const CheckReport& report) {
    if (!report.dead_ends.empty()) return report.dead_ends[0].text;
    return report.is_listing_sound ? "" : "read the faults below before you use it";
}

}  // namespace

std::string summary_of(const CheckReport& report) {
    if (report.labels.empty() && report.equations.empty()) {
        return "There are no program lines or equations.";
    }
    std::vector<std::string> clauses{models_clause(report), checksums_clause(report),
                                     keying_clause(report), start_clause(report),
                                     faults_clause(report)};
    std::erase(clauses, "");
    return fmt::format("This program {}.", fmt::join(clauses, "; "));
}

}  // namespace hp32
