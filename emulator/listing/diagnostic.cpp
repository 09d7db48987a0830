#include "emulator/listing/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace hp32 {

std::string_view severity_name(Severity severity) {
    constexpr std::array<std::string_view, 3> names{"note", "warning", "error"};
    return names.at(static_cast<std::size_t>(severity));
}

bool has_error(const std::vector<Diagnostic>& diagnostics) {
    return std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity) !=
           diagnostics.end();
}

void tidy(std::vector<Diagnostic>& diagnostics) {
    constexpr std::size_t most = 100;
    std::ranges::stable_sort(diagnostics, {}, &Diagnostic::row);
    std::array<std::size_t, 3> counts{};
    std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
        return ++counts.at(static_cast<std::size_t>(diagnostic.severity)) > most;
    });
    for (const Severity severity : {Severity::note, Severity::warning, Severity::error}) {
        const std::size_t count = counts.at(static_cast<std::size_t>(severity));
        if (count <= most) continue;
        diagnostics.push_back(
            {severity, 0, "",
             fmt::format("and {} more {}s", count - most, severity_name(severity))});
    }
}

}  // namespace hp32
