#include "keypad/screen/app.h"

#include <fmt/format.h>

#include "emulator/calculator/program_memory.h"
#include "keypad/host/failure.h"
#include "keypad/screen/plot_pane.h"

namespace hp32 {

namespace {

/// What can be asked for by name, or with Ctrl and a letter.
constexpr auto shortcuts = std::to_array<std::pair<char, std::string_view>>({{'Q', "quit"},
                                                                             {'C', "quit"},
                                                                             {'Z', "undo"},
                                                                             {'Y', "redo"},
                                                                             {'O', "open"},
                                                                             {'S', "save"},
                                                                             {'N', "model"},
                                                                             {'D', "debug"},
                                                                             {'T', "hanoi"},
                                                                             {'G', "graph"},
                                                                             {'?', "help"}});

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

std::vector<std::string> shortcut_words() {
    std::vector<std::string> words;
    for (const auto& [letter, word] : shortcuts) {
        if (words.empty() || words.back() != word) words.emplace_back(word);
    }
    return words;
}

}  // namespace

App::App(Workbench bench, const Options& options)
    : desk_{std::move(bench.calculator), options.max_steps},
      memory_{std::move(bench.memory)},
      step_limit_{options.step_limit()},
      librarian_{desk_, dialog_, bench.source},
      keypad_{desk_, shortcut_words()} {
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
        desk_.calculator().state().program)
        breakpoints_.lines.clear();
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

void App::obey(const std::string& word) {
    keypad_.reset();
    desk_.notice = {};
    if (word == "quit") ask_to_quit();
    if ((word == "undo" && !desk_.undo()) || (word == "redo" && !desk_.redo()))
        desk_.complain("Nothing to " + word + ".");
    if (word == "open") librarian_.ask_to_open();
    if (word == "save") librarian_.ask_to_save();
    if (word == "model") librarian_.ask_for_model();
    if (word == "debug") open_debugger();
    if (word == "hanoi") open_visualiser();
    if (word == "help") screen_.emplace<HelpScreen>(desk_.calculator().model());
    if (word == "graph" && desk_.calculator().machine().finding.kind != Finding::Kind::none) {
        screen_.emplace<GraphScreen>();
    } else if (word == "graph") {
        desk_.complain("There is a graph after SOLVE or ∫.");
    }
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
    if (!type_ahead_.hold(event, is_run_in_view())) act_on(event);
}

/// Gives false if there was nothing to do.
bool App::act_on_held_keys() {
    if (type_ahead_.empty() || is_run_in_view()) return false;
    const bool has_halted =
        !desk_.calculator().running() && desk_.calculator().state().halt != Status::ok;
    if (!has_halted || dialog_ || screen_.index() != 0) {
        type_ahead_.drop();
        desk_.complain("The keys that were waiting for the run to halt are dropped.");
    }
    while (!type_ahead_.empty() && !is_run_in_view() && !is_done_) act_on(type_ahead_.release());
    return true;
}

void App::act_on(const Event& event) {
    if (event.kind != Event::Kind::resize) plan_save();
    const auto* shortcut = std::ranges::find_if(
        shortcuts, [&](const auto& entry) { return event.is_control(entry.first); });
    const bool has_shortcut = shortcut != shortcuts.end();
    if (dialog_) {
        if (event.is_control('C')) return dialog_.reset();
        // Its action may put up another dialog.
        if (dialog_->handle(event)) std::exchange(dialog_, std::nullopt)->conclude();
    } else if (screen_.index() != 0 && !(has_shortcut && shortcut->second == "quit")) {
        handle_on_screen(event);
    } else if (has_shortcut) {
        obey(std::string{shortcut->second});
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
    if (const std::optional<std::string> complaint = save_memory())
        return *complaint + "\n" + ContinuousMemory::rescue(desk_.calculator());
    const bool is_cut_off = !memory_ && !is_done_ && librarian_.has_unsaved_edits();
    return is_cut_off
               ? "hp32: ended with unsaved changes. " + ContinuousMemory::rescue(desk_.calculator())
               : "";
}

}  // namespace hp32
