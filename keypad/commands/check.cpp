#include "keypad/commands/check.h"

#include <fmt/format.h>

#include "emulator/views/check_report.h"
#include "keypad/commands/setup.h"
#include "keypad/host/failure.h"

namespace hp32 {

ExitStatus check_command(const CheckRequest& request, const Options& options, Output& output) {
    refuse_state(options, "check");
    LoadOptions load = options.load_options();
    load.must_fit = false;
    const LoadedListing loaded =
        load_and_tell(read_listing(request.listing), request.listing, load);
    CheckOptions check{loaded.model, options.model || loaded.listing.model};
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

}  // namespace hp32
