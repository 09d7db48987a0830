#include "emulator/debugger/call_tree.h"

#include <fmt/format.h>

#include "emulator/instructions/lookup.h"

namespace hp32 {

namespace {

Call call_at(int level, const Machine& machine, const Program& program) {
    const Address address = machine.returns.addresses[level];
    const Search& search = machine.search;
    if (address == ReturnStack::to_search && search.keyed) {
        return {fmt::format("{} {}", search.solving() ? "SOLVE" : "∫FN d",
                            register_name(search.unknown)),
                level + 1};
    }
    const Address site = (address == ReturnStack::to_search ? search.exit : address) - 1;
    return {program.is_line(site) ? fmt::format("{} {}", program.line_name(site),
                                                instruction_text(program.line(site)))
                                  : "PRGM TOP",
            level + 1};
}

}  // namespace

std::vector<Call> call_stack(const Machine& machine, const Program& program) {
    std::vector<Call> calls;
    calls.reserve(machine.returns.depth);
    for (int level = 0; level < machine.returns.depth; ++level) {
        calls.push_back(call_at(level, machine, program));
    }
    return calls;
}

std::vector<Call> call_tree(const Timeline& timeline, const Calculator& now) {
    constexpr Steps window = 2000;
    const Steps end = steps_of(now);
    Calculator moment =
        timeline.leaving(std::max(timeline.earliest(), end - std::min(end, window)));
    std::vector<Call> calls;
    std::vector<std::size_t> open;
    const auto follow = [&](const Machine& machine) {
        for (; static_cast<int>(open.size()) > machine.returns.depth; open.pop_back()) {
            calls[open.back()].pending = false;
        }
        while (static_cast<int>(open.size()) < machine.returns.depth) {
            calls.push_back(call_at(static_cast<int>(open.size()), machine, now.program()));
            open.push_back(calls.size() - 1);
        }
    };
    for (follow(moment.machine());
         steps_of(moment) < end && replay(moment, steps_of(moment) + 1);) {
        follow(moment.machine());
        const Calculator* keyed = timeline.copy_at(steps_of(moment));
        if (keyed == nullptr || steps_of(moment) == end) continue;
        moment = *keyed;
        follow(moment.machine());
    }
    follow(now.machine());
    return calls;
}

}  // namespace hp32
