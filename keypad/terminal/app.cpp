#include "keypad/terminal/app.h"

#include <fmt/format.h>

#include "emulator/memory/program_memory.h"
#include "keypad/host/failure.h"
#include "keypad/terminal/panes/plot_pane.h"

namespace hp32 {

namespace {

/// Leaves room for the write itself within the second that a kill may cost.
constexpr std::chrono::milliseconds save_delay{500};

/// One row has no room for a file's name, or for many notes.
std::string opening_notice(const Workbench& bench) {
    if (bench.notices.empty()) return "";
    std::string_view first = bench.notices[0];
    if (first.starts_with(bench.source + ": ")) first.remove_prefix(bench.source.size() + 2);
    constexpr std::size_t row_length = 78;
    if (bench.notices.size() == 1 && first.size() <= row_length) return std::string{first};
    return fmt::format("Loaded {} lines, with {} {}, which you will see on quitting.",
                       bench.listing.lines.size(), bench.notices.size(),
                       bench.notices.size() == 1 ? "note" : "notes");
}

}  // namespace

std::span<const App::Errand> App::errands() {
    static constexpr auto table = std::to_array<Errand>({
        {"quit", "QC", [](App& app) { app.ask_to_quit(); }},
        {"undo", "Z", [](App& app) { app.desk_.undo(); }},
        {"redo", "Y", [](App& app) { app.desk_.redo(); }},
        {"open", "O", [](App& app) { app.librarian_.ask_to_open(); }},
        {"save", "S", [](App& app) { app.librarian_.ask_to_save(); }},
        {"model", "N", [](App& app) { app.librarian_.ask_for_model(); }},
        {"debug", "D", [](App& app) { app.open_debugger(); }},
        {"hanoi", "T", [](App& app) { app.open_visualiser(); }},
        {"graph", "G", [](App& app) { app.open_graph(); }},
        {"help", "",
         [](App& app) { app.screen_.emplace<HelpScreen>(app.desk_.calculator().model()); }},
    });
    return table;
}

std::vector<std::string> App::errand_words() {
    std::vector<std::string> words;
    for (const Errand& errand : errands()) words.emplace_back(errand.word);
    return words;
}

std::string_view App::shortcut_in(const Event& event) {
    for (const Errand& errand : errands()) {
        if (std::ranges::any_of(errand.letters,
                                [&](char letter) { return event.is_control(letter); })) {
            return errand.word;
        }
    }
    return {};
}

App::App(Workbench bench, const Options& options)
    : desk_{std::move(bench.calculator), options.max_steps},
      memory_{std::move(bench.memory)},
      step_limit_{options.step_limit()},
      librarian_{desk_, dialog_, bench.source},
      keypad_{desk_, errand_words()} {
    desk_.notice = {opening_notice(bench)};
    plan_save();
}

void App::plan_save() {
    if (memory_ && !save_due_) save_due_ = Clock::now() + save_delay;
}

std::optional<std::string> App::save_memory() {
    save_due_.reset();
    try {
        if (memory_) memory_->save(desk_.calculator());
        return std::nullopt;
    } catch (const Failure& failure) {
        return failure.what();
    }
}

void App::ask_to_quit() {
    const auto quit = [this] { is_done_ = true; };
    const auto choose = [this, quit](const std::string& choice) {
        choice == "s" ? librarian_.ask_to_save(quit) : quit();
    };
    if (const std::optional<std::string> complaint = save_memory()) {
        dialog_ = Dialog::question("Memory is not saved", *complaint,
                                   {{"s", "Save the programs elsewhere, then quit"},
                                    {"q", "Quit, leaving a copy in the temporary folder"}},
                                   choose);
    } else if (!memory_ && librarian_.has_unsaved_edits()) {
        dialog_ = Dialog::question(
            "Quit", "This is a scratch calculator, and its program has unsaved changes.",
            {{"s", "Save it, then quit"}, {"q", "Quit and lose the changes"}}, choose);
    } else {
        quit();
    }
}

void App::open_debugger() {
    if (std::exchange(debugged_, desk_.calculator().state().program) !=
        desk_.calculator().state().program) {
        breakpoints_.lines.clear();
    }
    const auto [calculator, timeline] = desk_.lend();
    screen_.emplace<DebuggerScreen>(calculator, timeline, breakpoints_);
}

void App::open_visualiser() {
    const Calculator& calculator = desk_.calculator();
    if (!plays_hanoi(calculator.program())) {
        desk_.complain("Hanoi is not in memory; Ctrl-O opens it.");
        return;
    }
    screen_.emplace<HanoiScreen>(Calculator{listing_of(calculator.program()), calculator.model()},
                                 puzzle_in(calculator.machine().variables).value_or(Puzzle{}),
                                 step_limit_);
}

void App::open_graph() {
    if (desk_.calculator().machine().finding.kind == Finding::Kind::none) {
        return desk_.complain("There is a graph after SOLVE or ∫.");
    }
    screen_.emplace<GraphScreen>();
}

void App::obey(std::string_view word) {
    keypad_.reset();
    desk_.notice = {};
    std::ranges::find(errands(), word, &Errand::word)->carry_out(*this);
}

void App::handle_on_screen(const Event& event) {
    const auto stays_open = [&]<class Screen>(Screen& screen) {
        if constexpr (requires { screen.handle(event); }) return screen.handle(event);
        return event.kind == Event::Kind::resize;
    };
    if (!std::visit(stays_open, screen_)) screen_.emplace<std::monostate>();
}

bool App::is_run_in_view() const {
    return desk_.calculator().running() && !dialog_ && screen_.index() == 0;
}

void App::handle(const Event& event) {
    act_on_held_keys();
    if (!type_ahead_.hold(event, is_run_in_view())) return act_on(event);
    desk_.notice = {"The rest of what you typed is waiting for the run to halt."};
}

/// Gives false if there was nothing to do.
bool App::act_on_held_keys() {
    if (type_ahead_.empty() || is_run_in_view()) return false;
    const bool has_halted =
        !desk_.calculator().running() && desk_.calculator().state().halt != Status::ok;
    if (!has_halted || dialog_ || screen_.index() != 0) {
        type_ahead_.drop();
        desk_.complain("The keys that were waiting for the run to halt are dropped.");
    } else if (!desk_.notice.is_error) {
        desk_.notice = {};
    }
    while (!type_ahead_.empty() && !is_run_in_view() && !is_done_) act_on(type_ahead_.release());
    return true;
}

void App::act_on(const Event& event) {
    if (event.kind != Event::Kind::resize) plan_save();
    const std::string_view shortcut = shortcut_in(event);
    if (dialog_) {
        if (event.is_control('C')) return dialog_.reset();
        // Its action may put up another dialog.
        if (dialog_->handle(event)) std::exchange(dialog_, std::nullopt)->conclude();
    } else if (screen_.index() != 0 && shortcut != "quit") {
        handle_on_screen(event);
    } else if (!shortcut.empty()) {
        obey(shortcut);
    } else if (event.kind == Event::Kind::paste) {
        keypad_.reset();
        desk_.notice = {};
        librarian_.take_paste(event.pasted);
    } else {
        const std::size_t mark = desk_.undo_mark();
        if (const std::optional<std::string> word = keypad_.handle(event)) return obey(*word);
        if (desk_.calculator().state().off && desk_.undo_mark() > mark) obey("quit");
    }
}

std::optional<Time> App::tick() {
    const Steps steps = steps_of(desk_.calculator());
    const bool had_script = desk_.has_script();
    std::optional<Time> due;
    if (auto* debugger = std::get_if<DebuggerScreen>(&screen_)) {
        due = debugger->tick();
    } else if (auto* visualiser = std::get_if<HanoiScreen>(&screen_)) {
        due = visualiser->tick();
    } else {
        due = desk_.tick();
    }
    if (act_on_held_keys()) due = Clock::now();
    if (had_script || steps != steps_of(desk_.calculator())) plan_save();
    if (save_due_ && *save_due_ <= Clock::now()) {
        if (const std::optional<std::string> complaint = save_memory()) {
            desk_.complain("Memory is not saved: " + *complaint);
            save_due_ = Clock::now() + 4 * save_delay;
        }
    }
    return sooner(due, save_due_);
}

void App::draw(Canvas& canvas) {
    const auto draw_screen = [&]<class Screen>(Screen& screen) {
        if constexpr (std::is_same_v<Screen, std::monostate>) {
            keypad_.draw(canvas);
        } else if constexpr (std::is_same_v<Screen, GraphScreen>) {
            Rect area = canvas.area();
            draw_hints(canvas, area.take_bottom(1), "Any key goes back to the keypad");
            draw_plot(canvas, area.inset(1), desk_.calculator());
        } else {
            screen.draw(canvas);
        }
    };
    std::visit(draw_screen, screen_);
    if (dialog_) dialog_->draw(canvas);
}

std::string App::close() {
    if (const std::optional<std::string> complaint = save_memory()) {
        return *complaint + "\n" + ContinuousMemory::rescue(desk_.calculator());
    }
    const bool is_cut_off = !memory_ && !is_done_ && librarian_.has_unsaved_edits();
    return is_cut_off
               ? "hp32: ended with unsaved changes. " + ContinuousMemory::rescue(desk_.calculator())
               : "";
}

}  // namespace hp32
