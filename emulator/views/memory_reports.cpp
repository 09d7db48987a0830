#include "emulator/views/memory_reports.h"

#include "emulator/listing/printer.h"
#include "emulator/views/check_report.h"
#include "emulator/views/shrink_view.h"

namespace hp32 {
namespace {

/// By way of its text, so that the checksums in its comments count as published.
std::optional<Listing> listing_in_memory(const Controller& controller) {
    const Listing listing = listing_of(controller.calculator().program());
    return load_listing(print_listing(listing, {.sizes = false})).listing;
}

std::string rows_for(const std::vector<Diagnostic>& findings) {
    std::string text;
    for (const Diagnostic& finding : findings) {
        text += finding.line + (finding.line.empty() ? "" : ": ") + finding.message + "\n";
    }
    return text;
}

}  // namespace

Report check_report_view(const Controller& controller) {
    const std::optional<Listing> listing = listing_in_memory(controller);
    if (!listing) return {"Check", "Memory holds no program."};
    const CheckReport report = check_listing(*listing, {controller.calculator().model()});
    // The panel is small, so the faults come straight after the verdict.
    std::vector<Diagnostic> faults;
    std::vector<Diagnostic> notes;
    for (const Diagnostic& finding : report.findings) {
        (finding.severity == Severity::note ? notes : faults).push_back(finding);
    }
    std::string text = check_text(report, *listing);
    if (!faults.empty()) text.insert(text.find('\n') + 1, "\n" + rows_for(faults));
    return {"Check", text + rows_for(notes)};
}

Report shrink_report_view(const Controller& controller) {
    const std::optional<Listing> listing = listing_in_memory(controller);
    if (!listing) return {"Shrink", "Memory holds no program."};
    const Shrunk shrunk = shrink(*listing);
    Report report{"Shrink", ""};
    for (const std::string& row : shrink_summary(shrunk)) report.text += row + "\n";
    report.text += rows_for(saving_notes(shrunk, *listing));
    if (shrunk.listing && shrunk.size_after < shrunk.size_before) {
        report.proposal = OpenText{.name = "the smaller program",
                                   .text = print_listing(*shrunk.listing),
                                   .on_clash = OnClash::replace_all,
                                   .is_edit = true};
    }
    return report;
}

}  // namespace hp32
