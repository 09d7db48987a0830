#include "keypad/terminal/launch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emulator/views/json.h"
#include "keypad/commands/setup.h"
#include "keypad/host/failure.h"
#include "keypad/terminal/app.h"
#include "keypad/terminal/input/bindings.h"
#include "keypad/terminal/terminal.h"

namespace hp32 {
namespace {

void run_event_loop(App& app) {
    // Drawing is kept rare while there is work to do, which then loses little by it.
    constexpr Time work_slice{3};
    constexpr Time busy_frame{100};
    Terminal terminal;
    Time drawn{};
    for (bool has_news = true; !terminal.must_end() && !app.is_done();) {
        std::optional<Time> due;
        Time now = terminal_time();
        for (const Time end = now + work_slice;
             (due = app.tick(now)) && *due <= now && now < end;) {
            now = terminal_time();
        }
        const bool is_busy = terminal.has_more() || (!has_news && due && *due <= now);
        if (!is_busy || now - drawn >= busy_frame) {
            Canvas canvas = terminal.blank_canvas();
            app.draw(canvas);
            terminal.show(canvas);
            drawn = now;
        }
        const std::vector<InputEvent> events =
            app.is_done() ? std::vector<InputEvent>{} : terminal.next_events(due);
        for (const InputEvent& event : events) {
            if (!app.is_done()) app.handle(event, terminal_time());
        }
        has_news = !events.empty();
    }
}

/// A few rows have no room for a file's name, or for many notes.
std::string opening_notice(const Setup& setup) {
    if (setup.notices.empty()) return "";
    std::string_view first = setup.notices[0];
    if (first.starts_with(setup.source + ": ")) first.remove_prefix(setup.source.size() + 2);
    if (setup.notices.size() == 1) return std::string{first};
    return fmt::format("Loaded {} lines, with {} notes, which you will see on quitting.",
                       setup.listing.lines.size(), setup.notices.size());
}

}  // namespace

ExitStatus keypad_command(const std::optional<std::string>& listing, const Options& options) {
    if (options.json) throw Failure{"hp32: --json goes with a command, such as run or keys"};
    Setup setup = listing ? set_up(options, listing) : set_up_continuous_memory(options);
    const ControllerOptions given{
        .is_continuous = setup.memory != nullptr,
        .is_copy = !listing && setup.memory == nullptr,
        .keeps_comments = setup.memory == nullptr || !setup.memory->is_d32(),
        .run_limit = options.max_steps ? options.step_limit() : no_step_limit,
        .unattended_limit = options.step_limit(),
        .file = listing && holds_only(setup.calculator, setup.listing) ? *listing : "",
        .file_text = setup.text,
        .notice = opening_notice(setup)};
    App app{std::move(setup.calculator), given, std::move(setup.memory)};
    run_event_loop(app);
    if (const std::string complaint = app.close(); !complaint.empty()) throw Failure{complaint};
    return ExitStatus::done;
}

ExitStatus visualiser_command(const HanoiRequest& request, const Options& options) {
    App app{hanoi_calculator(request, options), {.unattended_limit = options.step_limit()}};
    app.watch(request.puzzle);
    run_event_loop(app);
    return hanoi_view(*app.controller().visualiser(), 0).outcome == HanoiView::Outcome::failed
               ? ExitStatus::fault
               : ExitStatus::done;
}

ExitStatus help_command(const std::vector<std::string>& words, const Options& options,
                        Output& output) {
    constexpr int name_width = 18;
    const std::vector<HelpTopic> topics =
        help_view(fmt::format("{}", fmt::join(words, " ")), options.model.value_or(model_32sii),
                  key_topics(Screen::keypad));
    if (topics[0].name.empty()) throw Failure{"hp32: " + topics[0].text};
    const Canvas page{0, 0, true};
    Json json = Json::array();
    for (HelpTopic topic : topics) {
        json.push_back({{"name", topic.name}, {"text", topic.text}});
        for (const std::string& row : options.json ? std::vector<std::string>{}
                                                   : page.wrapped(topic.text, 80 - name_width)) {
            const int padding = std::max(name_width - page.width_of(topic.name), 1);
            output.write_row(std::exchange(topic.name, "") + std::string(padding, ' ') + row);
        }
    }
    if (options.json) output.write_row(json_text({{"topics", json}}));
    return ExitStatus::done;
}

}  // namespace hp32
