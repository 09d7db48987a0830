#include "emulator/memory/dm32_state.h"

#include <utility>

#include "emulator/listing/formats/d32_reader.h"
#include "emulator/memory/program_memory.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

Listing listing_with_state(const Calculator& calculator) {
    const Machine& machine = calculator.machine();
    Listing listing = listing_of(calculator.program());
    listing.saved = {.stack = machine.stack,
                     .variables = machine.variables,
                     .modes = machine.modes,
                     .seed = machine.seed,
                     .function = machine.function,
                     .line = calculator.state().line_shown(),
                     .equation = calculator.state().equation};
    return listing;
}

}  // namespace

bool is_dm32_state(std::string_view text) { return is_d32(split_rows(plain_text(text))); }

ReadDm32State read_dm32_state(std::string_view text) {
    Reading reading = read_d32_text(text).reading;
    ReadDm32State read{std::nullopt, std::move(reading.diagnostics)};
    tidy(read.diagnostics);
    if (has_error(read.diagnostics)) return read;
    State state = Calculator{reading.listing, model_expanded}.state();
    if (auto fault = misfit(state.machine, *state.program)) {
        read.diagnostics.push_back({.message = std::move(fault->reason)});
        return read;
    }
    const SavedState saved = reading.listing.saved.value_or(SavedState{});
    state.machine.pc = static_cast<Address>(saved.line);
    state.equation = saved.equation;
    read.calculator.emplace(std::move(state));
    return read;
}

D32File write_dm32_state(Calculator calculator, std::string_view original) {
    calculator.settle();
    D32File file = print_d32(listing_with_state(calculator), original);
    if (calculator.state().prompting() || calculator.machine().returns.depth > 0) {
        file.diagnostics.push_back(
            {Severity::warning, 0, "",
             "a .d32 file has no place for the prompt or the returns of a halted run"});
    }
    return file;
}

}  // namespace hp32
