#include "keypad/commands/setup.h"

#include "emulator/text/text.h"
#include "keypad/host/failure.h"
#include "keypad/host/output.h"

namespace hp32 {
namespace {

void start(Setup& setup, std::optional<Calculator> memory, const Loaded* loaded,
           const Options& options) {
    Start started = start_with(std::move(memory), loaded, options.model,
                               options.replace ? OnClash::replace : OnClash::ask);
    if (!started.calculator) {
        throw Failure{located(setup.source, started.notes.back()) +
                      (started.is_clash ? "; --replace puts the listing's in their place" : "")};
    }
    setup.calculator = std::move(*started.calculator);
    const auto add = [&](const std::vector<Diagnostic>& notes) {
        for (const Diagnostic& note : notes) setup.notices.push_back(located(setup.source, note));
    };
    if (loaded != nullptr) add(diagnostics_on(setup.calculator.model(), *loaded));
    if (setup.memory) std::ranges::copy(setup.memory->notices(), std::back_inserter(setup.notices));
    add(started.notes);
    if (setup.listing.saved || (setup.memory && setup.memory->is_d32())) {
        add({{.message = std::string{dm32_digits_note}}});
    }
    for (const std::string& notice : setup.notices) tell(notice);
}

}  // namespace

Setup set_up(const Options& options, const std::optional<std::string>& source) {
    Setup setup;
    std::optional<Loaded> loaded;
    if (source) {
        setup.text = read_listing(*source);
        LoadedListing read = load_text(setup.text, *source, options.load_options());
        setup.source = *source;
        setup.listing = read.listing;
        loaded = Loaded{std::move(read.listing), read.model, std::move(read.diagnostics)};
    }
    if (options.state) setup.memory = std::make_unique<ContinuousMemory>(*options.state);
    if (setup.memory && !setup.memory->lock(std::chrono::seconds{3})) {
        throw Failure{printable(*options.state) + ": another hp32 is using it"};
    }
    start(setup, setup.memory ? setup.memory->load() : std::nullopt, loaded ? &*loaded : nullptr,
          options);
    return setup;
}

Setup set_up_continuous_memory(const Options& options) {
    Setup setup;
    setup.memory = std::make_unique<ContinuousMemory>(
        options.state ? std::filesystem::path{*options.state} : default_memory_path());
    const bool is_own = setup.memory->lock(std::chrono::milliseconds{0});
    const std::optional<Calculator> kept = setup.memory->load();
    start(setup, kept ? *kept : first_memory(options.model), nullptr, options);
    if (!is_own) {
        setup.memory.reset();
        setup.notices = {
            "Another hp32 has continuous memory open, so this is a scratch copy of it."};
    }
    return setup;
}

}  // namespace hp32
