#pragma once

#include <type_traits>

#include "emulator/instructions/solving.h"
#include "emulator/memory/memory_fields.h"

namespace hp32 {

/// Calls `visit(name, value)` for each plain value inside `member`. The parts of a structure or an
/// array add to its name, as in `method-best-x`, and an enumeration is its number.
template <class Member, class Visit>
void for_each_part(const std::string& name, Member& member, Visit& visit) {
    if constexpr (std::is_enum_v<Member>) {
        auto number = static_cast<std::underlying_type_t<Member>>(member);
        visit(name, number);
        member = static_cast<Member>(number);
    } else if constexpr (std::is_integral_v<Member> || std::is_same_v<Member, Number>) {
        visit(name, member);
    } else if constexpr (requires { member.front(); }) {
        for (std::size_t index = 0; index < member.size(); ++index) {
            for_each_part(fmt::format("{}{}", name, index), member[index], visit);
        }
    } else {
        member.for_each_member([&](std::string_view part_name, auto& part) {
            for_each_part(fmt::format("{}-{}", name, part_name), part, visit);
        });
    }
}

/// A maths error, as the display words it.
struct MathsErrorField {
    Status& status;
};

inline std::string field_text(MathsErrorField field) {
    return std::string{field.status == Status::ok ? "none" : message_of(field.status)};
}

inline bool read_field(std::string_view text, MathsErrorField field) {
    for (const Status error : maths_errors) {
        if (message_of(error) == text) field.status = error;
    }
    return field_text(field) == text;
}

/// A field that must be in the file, and whose value is of no use.
struct UnusedField {};
inline std::string field_text(UnusedField /*field*/) { return ""; }
inline bool read_field(std::string_view text, UnusedField /*field*/) { return !text.empty(); }

/// Version 1 holds the workings of other methods. Only the problem is taken from it, and the search
/// starts again once the evaluation under way has ended.
template <class Visit>
void read_version_1_method(Search& search, Visit& visit) {
    const auto pass_over = [&](std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) {
            visit(fmt::format("method-{}", name), UnusedField{});
        }
    };
    Number first{};
    Number second{};
    visit(search.solving() ? "method-first" : "method-lower", first);
    visit(search.solving() ? "method-second" : "method-upper", second);
    if (search.solving()) {
        pass_over({"phase", "evaluations", "steps", "streak", "sides", "next", "best", "fbest",
                   "other", "fother", "third", "fthird", "mark"});
        search.method = Solver{first, second};
    } else {
        DisplayFormat accuracy;
        for_each_part("method-notation", accuracy.notation, visit);
        visit("method-places", accuracy.places);
        pass_over({"sample", "sum", "band", "edge", "oldedge", "estimate", "change", "uncertainty",
                   "row0", "row1", "row2", "row3", "row4", "row5"});
        search.method = Integrator{first, second, accuracy};
    }
    // The first evaluation is at the same point as it was.
    search.stale = search.repeating;
}

/// Calls `visit(name, value)` for each field of a SOLVE or ∫ in progress.
template <class Visit>
void for_each_search_field(Search& search, int version, Visit&& visit) {
    visit("search-unknown", search.unknown);
    visit("search-function", search.function);
    visit("search-exit", search.exit);
    visit("search-keyed", search.keyed);
    visit("search-repeating", search.repeating);
    visit("search-held", search.held);
    visit("search-trial", search.trial);
    if (version == 1) return read_version_1_method(search, visit);
    visit("search-stale", search.stale);
    visit("search-had-overflow", search.had_overflow_flag);
    visit("search-avoided", MathsErrorField{search.avoided});
    if (auto* solver = std::get_if<Solver>(&search.method)) for_each_part("method", *solver, visit);
    if (auto* integrator = std::get_if<Integrator>(&search.method)) {
        for_each_part("method", *integrator, visit);
    }
}

}  // namespace hp32
