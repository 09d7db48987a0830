#include "keypad/host/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <tuple>

#include "emulator/text/text.h"
#include "keypad/host/failure.h"
#include "keypad/host/files.h"

namespace hp32 {

namespace {

/// The remedy as an option of the command line.
std::string remedy_text(const Diagnostic& diagnostic) {
    switch (diagnostic.remedy) {
        case Remedy::choose_version: return "; choose one, as with --pick 1";
        case Remedy::use_model: return fmt::format("; try --model {}", diagnostic.model->name);
        case Remedy::renumber: return "; if no line is missing, try list --renumber";
        case Remedy::none: break;
    }
    return "";
}

}  // namespace

bool Output::goes_to_terminal() { return isatty(STDOUT_FILENO) != 0; }

void Output::flush() {
    const bool written = write_all(STDOUT_FILENO, buffer_);
    buffer_.clear();
    // A reader that has had enough, such as `head`, needs no complaint.
    if (!written) {
        throw Failure{errno == EPIPE ? "" : system_complaint("standard output", "write it")};
    }
}

void tell(std::string_view text) {
    std::ignore = write_all(STDERR_FILENO, fmt::format("{}\n", text));
}

std::string located(std::string_view file, const Diagnostic& diagnostic) {
    return fmt::format("{}{}: {}{}{}", printable(file),
                       diagnostic.row == 0 ? "" : fmt::format(":{}", diagnostic.row),
                       diagnostic.line.empty() ? "" : diagnostic.line + ": ", diagnostic.message,
                       remedy_text(diagnostic));
}

std::string located_rows(std::string_view file, const std::vector<Diagnostic>& diagnostics) {
    std::string rows;
    for (const Diagnostic& each : diagnostics) {
        rows += (rows.empty() ? "" : "\n") + located(file, each);
    }
    return rows;
}

}  // namespace hp32
