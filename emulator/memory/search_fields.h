#pragma once

#include "emulator/memory/memory_fields.h"

namespace hp32 {

/// Calls `visit(name, value)` for each field of a SOLVE or ∫ in progress.
template <class Visit>
void for_each_search_field(Search& search, Visit&& visit) {
    visit("search-unknown", search.unknown);
    visit("search-function", search.function);
    visit("search-exit", search.exit);
    visit("search-keyed", search.keyed);
    visit("search-repeating", search.repeating);
    visit("search-held", search.held);
    visit("search-trial", search.trial);
    const auto visit_member = [&](std::string_view name, auto& member) {
        visit(fmt::format("method-{}", name), member);
    };
    if (auto* solver = std::get_if<Solver>(&search.method)) solver->for_each_member(visit_member);
    if (auto* integrator = std::get_if<Integrator>(&search.method)) {
        integrator->for_each_member(visit_member);
    }
}

}  // namespace hp32
