#include "keypad/commands/workbench.h"

#include <fmt/format.h>

#include "emulator/text/text.h"
#include "keypad/host/failure.h"
#include "keypad/host/output.h"

namespace hp32 {
namespace {

void start(Workbench& bench, std::optional<Calculator> memory, const Loaded* loaded,
           const Options& options) {
    Start started = start_with(std::move(memory), loaded, options.model,
                               options.replace ? OnClash::replace : OnClash::ask);
    if (!started.calculator) {
        throw Failure{located(bench.source, started.notes.back()) +
                      (started.is_clash ? "; --replace puts the listing's in their place" : "")};
    }
    bench.calculator = std::move(*started.calculator);
    if (bench.memory) std::ranges::copy(bench.memory->notices(), std::back_inserter(bench.notices));
    for (const Diagnostic& note : started.notes)
        bench.notices.push_back(located(bench.source, note));
    if (bench.listing.saved || (bench.memory && bench.memory->is_d32()))
        bench.notices.push_back(located(bench.source, {.message = std::string{dm32_digits_note}}));
    for (const std::string& notice : bench.notices) tell(notice);
}

}  // namespace

LoadedListing load_and_report(const std::string& source, const LoadOptions& options) {
    LoadedListing loaded = load_text(read_listing(source), source, options);
    for (const std::string& notice : loaded.notices) tell(notice);
    return loaded;
}

void refuse_state(const Options& options, std::string_view command) {
    if (!options.state) return;
    throw Failure{fmt::format(
        "hp32: {0} takes no --state; for the programs in that memory, use: hp32 {0} {1}", command,
        printable(*options.state))};
}

Workbench open_workbench(const Options& options, const std::optional<std::string>& source) {
    Workbench bench;
    std::optional<Loaded> loaded;
    if (source) {
        bench.text = read_listing(*source);
        LoadedListing read = load_text(bench.text, *source, options.load_options());
        bench.source = *source;
        bench.listing = read.listing;
        bench.notices = std::move(read.notices);
        loaded = Loaded{std::move(read.listing), read.model, {}};
    }
    if (options.state) bench.memory = std::make_unique<ContinuousMemory>(*options.state);
    if (bench.memory && !bench.memory->lock(std::chrono::seconds{3}))
        throw Failure{printable(*options.state) + ": another hp32 is using it"};
    start(bench, bench.memory ? bench.memory->load() : std::nullopt, loaded ? &*loaded : nullptr,
          options);
    return bench;
}

Workbench open_continuous_memory(const Options& options) {
    Workbench bench;
    bench.memory = std::make_unique<ContinuousMemory>(
        options.state ? std::filesystem::path{*options.state} : default_memory_path());
    const bool is_own = bench.memory->lock(std::chrono::milliseconds{0});
    const std::optional<Calculator> kept = bench.memory->load();
    start(bench, kept ? *kept : first_memory(options.model), nullptr, options);
    if (!is_own) {
        bench.memory.reset();
        bench.notices = {
            "Another hp32 has continuous memory open, so this is a scratch copy of it."};
    }
    return bench;
}

}  // namespace hp32
