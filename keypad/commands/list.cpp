#include "keypad/commands/list.h"

#include <unistd.h>

#include "keypad/commands/setup.h"
#include "keypad/host/failure.h"

namespace hp32 {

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

}  // namespace hp32
