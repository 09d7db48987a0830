#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "keypad/commands/workbench.h"
#include "keypad/terminal/librarian.h"
#include "keypad/terminal/screens/debugger_screen.h"
#include "keypad/terminal/screens/hanoi_screen.h"
#include "keypad/terminal/screens/help_screen.h"
#include "keypad/terminal/screens/keypad_screen.h"
#include "keypad/terminal/type_ahead.h"

namespace hp32 {

/// The keypad and the screens that it leads to, apart from the terminal: events in, a canvas out.
class App {
  public:
    /// Without `bench.memory` it is a scratch calculator.
    App(Workbench bench, const Options& options);
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    void handle(const Event& event);
    /// Does what is due. Gives the time at which it is next needed; nothing if it can sleep.
    std::optional<Time> tick();
    void draw(Canvas& canvas);

    [[nodiscard]] bool is_done() const { return is_done_; }
    /// Saves for the last time. Gives what standard error should be told if that fails.
    std::string close();

    [[nodiscard]] const Desk& desk() const { return desk_; }
    /// True while what is typed goes to a dialog's line of text, such as the path of a file.
    [[nodiscard]] bool asks_for_text() const { return dialog_ && dialog_->takes_text(); }

  private:
    struct GraphScreen {};

    /// What can be asked for by its word, or with Ctrl and one of its letters.
    struct Errand {
        std::string_view word;
        std::string_view letters;
        void (*carry_out)(App&);
    };

    static std::span<const Errand> errands();
    static std::vector<std::string> errand_words();
    /// The word of the errand that a Ctrl key asks for; empty if it is no such key.
    static std::string_view shortcut_in(const Event& event);

    void act_on(const Event& event);
    bool act_on_held_keys();
    [[nodiscard]] bool is_run_in_view() const;
    /// `word` must be an errand's.
    void obey(std::string_view word);
    void open_graph();
    void handle_on_screen(const Event& event);
    void open_debugger();
    void open_visualiser();
    void ask_to_quit();
    void plan_save();
    /// Gives the complaint if it fails.
    std::optional<std::string> save_memory();

    Desk desk_;
    std::unique_ptr<ContinuousMemory> memory_;
    Steps step_limit_;
    std::optional<Dialog> dialog_;
    Librarian librarian_;
    KeypadScreen keypad_;
    TypeAhead type_ahead_;
    std::variant<std::monostate, HelpScreen, GraphScreen, DebuggerScreen, HanoiScreen> screen_;
    Breakpoints breakpoints_;
    /// Line breakpoints hold for this program only.
    std::shared_ptr<const Program> debugged_;
    std::optional<Time> save_due_;
    bool is_done_ = false;
};

}  // namespace hp32
