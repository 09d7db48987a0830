#include "keypad/commands/workbench.h"

#include <fmt/format.h>

#include "emulator/memory/program_memory.h"
#include "emulator/text/text.h"
#include "keypad/host/failure.h"
#include "keypad/host/output.h"

namespace hp32 {

namespace {

void add_to_memory(Workbench& bench, const Options& options) {
    Calculator& calculator = bench.calculator;
    if (holds_listing(calculator.program(), bench.listing)) return;
    const std::string source = printable(bench.source);
    if (const auto clashes = clashing_labels(calculator.program(), bench.listing);
        !clashes.empty() && !options.replace) {
        throw Failure{
            fmt::format("{}: memory already has {}; --replace puts the listing's in their place",
                        source, label_list(clashes))};
    }
    const Model before = calculator.model();
    const std::vector<std::string> warnings = merge_warnings(calculator.program(), bench.listing);
    const auto reason = options.model ? add_listing(calculator, bench.listing)
                                      : add_listing_to_any_model(calculator, bench.listing);
    if (reason) throw Failure{fmt::format("{}: cannot add it to memory: {}", source, *reason)};
    for (const std::string& warning : warnings) {
        bench.notices.push_back(fmt::format("{}: {}", source, warning));
        tell(bench.notices.back());
    }
    if (calculator.model() != before) {
        tell(fmt::format("{}: memory is now an {}, to hold it", source, calculator.model().title));
    }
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

std::string Workbench::at_pointer(const std::string& message) const {
    const Program& program = calculator.program();
    const Address at = pointer(calculator.machine(), program);
    if (at == program_top) return located(source, {.message = message});
    const bool is_as_loaded =
        at <= listing.rows.size() && std::ranges::equal(program.lines, listing.lines);
    return located(source, {.row = is_as_loaded ? listing.rows[at - 1] : 0,
                            .line = program.line_name(at),
                            .message = message});
}

void Workbench::save() const {
    if (memory) memory->save(calculator);
}

void apply_model(Calculator& calculator, const Options& options, const ContinuousMemory& memory) {
    if (const auto reason = switch_model(calculator, options.model.value_or(calculator.model()))) {
        throw Failure{fmt::format("{}: cannot change the model: {}",
                                  printable(memory.path().string()), *reason)};
    }
}

Workbench open_workbench(const Options& options, const std::optional<std::string>& source) {
    Workbench bench;
    Model model = options.model.value_or(model_32sii);
    if (source) {
        LoadedListing loaded = load_and_report(*source, options.load_options());
        bench.source = *source;
        bench.listing = std::move(loaded.listing);
        bench.notices = std::move(loaded.notices);
        model = loaded.model;
    }
    std::optional<Calculator> saved;
    if (options.state) {
        bench.memory = std::make_unique<ContinuousMemory>(*options.state);
        if (!bench.memory->lock(std::chrono::seconds{3})) {
            throw Failure{printable(*options.state) + ": another hp32 is using it"};
        }
        saved = bench.memory->load();
    }
    bench.calculator = saved ? std::move(*saved) : Calculator{bench.listing, model};
    if (saved) {
        apply_model(bench.calculator, options, *bench.memory);
        add_to_memory(bench, options);
    }
    return bench;
}

}  // namespace hp32
