#include "keypad/terminal/launch.h"

#include "keypad/host/failure.h"
#include "keypad/host/shipped_programs.h"
#include "keypad/terminal/app.h"
#include "keypad/terminal/terminal.h"

namespace hp32 {

namespace {

/// Feeds events to `screen` and draws it until `handle` gives false or the terminal goes.
template <class Screen, class Handle>
void run_event_loop(Screen& screen, Handle handle) {
    constexpr std::chrono::milliseconds busy_frame{100};
    Terminal terminal;
    Time drawn{};
    for (bool is_stale = true; !terminal.must_end();) {
        const std::optional<Time> due = screen.tick();
        // Drawing is kept rare during a run or a burst of keys, which then lose little by it.
        const Time now = Clock::now();
        const bool is_busy = terminal.has_more() || (!is_stale && due && *due <= now);
        if (!is_busy || now - drawn >= busy_frame) {
            Canvas canvas = terminal.blank_canvas();
            screen.draw(canvas);
            terminal.show(canvas);
            drawn = now;
        }
        const std::optional<Event> event = terminal.next_event(due);
        if (event && !handle(*event)) return;
        is_stale = event.has_value();
    }
}

Workbench continuous_workbench(const Options& options) {
    Workbench bench;
    bench.memory = std::make_unique<ContinuousMemory>(
        options.state ? std::filesystem::path{*options.state} : default_memory_path());
    const bool is_own = bench.memory->lock(std::chrono::milliseconds{0});
    if (std::optional<Calculator> saved = bench.memory->load()) {
        bench.calculator = std::move(*saved);
        apply_model(bench.calculator, options, *bench.memory);
    } else {
        const LoadedListing hanoi =
            load_text(shipped_file("hanoi.hp32").value(), "hanoi", {.model = options.model});
        bench.calculator = Calculator{hanoi.listing, hanoi.model};
    }
    if (!is_own) {
        bench.memory.reset();
        bench.notices = {
            "Another hp32 has continuous memory open, so this is a scratch copy of it."};
    }
    return bench;
}

}  // namespace

ExitStatus keypad_command(const std::optional<std::string>& listing, const Options& options) {
    if (options.json) throw Failure{"hp32: --json goes with a command, such as run or keys"};
    App app{listing ? open_workbench(options, listing) : continuous_workbench(options), options};
    run_event_loop(app, [&](const Event& event) {
        app.handle(event);
        return !app.is_done();
    });
    if (const std::string complaint = app.close(); !complaint.empty()) throw Failure{complaint};
    return ExitStatus::done;
}

ExitStatus visualiser_command(const HanoiRequest& request, const Options& options) {
    HanoiScreen screen{hanoi_calculator(request, options), request.puzzle, options.step_limit()};
    run_event_loop(screen, [&](const Event& event) {
        return screen.handle(event) && !event.is_control('C') && !event.is_control('Q');
    });
    return screen.has_failed() ? ExitStatus::fault : ExitStatus::done;
}

}  // namespace hp32
