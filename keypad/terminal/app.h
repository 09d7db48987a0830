#pragma once

#include "keypad/host/continuous_memory.h"
#include "keypad/terminal/screens/debugger_screen.h"
#include "keypad/terminal/screens/dialog.h"
#include "keypad/terminal/screens/hanoi_screen.h"
#include "keypad/terminal/screens/help_screen.h"
#include "keypad/terminal/screens/keypad_screen.h"

namespace hp32 {

/// The controller's host in a terminal, but for ncurses: events in, a canvas out, and the files.
class App {
  public:
    /// `memory` is locked, or null for a scratch calculator.
    App(Calculator calculator, ControllerOptions options,
        std::unique_ptr<ContinuousMemory> memory = nullptr);

    /// Makes it the visualiser alone, which ends when that is left.
    void watch(Puzzle puzzle);

    void handle(const InputEvent& event, Time now);
    /// Gives the time at which it is next needed; nothing if it can sleep.
    std::optional<Time> tick(Time now);
    void draw(Canvas& canvas);

    [[nodiscard]] bool is_done() const { return is_done_; }
    /// Saves for the last time. Gives what standard error should be told if that fails.
    std::string close();

    [[nodiscard]] const Controller& controller() const { return controller_; }
    /// True while what is typed is the path of a file.
    [[nodiscard]] bool asks_for_path() const { return file_dialog_.has_value(); }

  private:
    std::optional<Action> action_for(const InputEvent& event);
    std::optional<Action> action_on_screen(const InputEvent& event);
    Action action_for_file(const std::string& path, bool is_for_saving) const;
    void act(const Action& action);
    void serve(const KeepMemory& request);
    void serve(const ChooseFile& request) { file_dialog_.emplace(request); }
    void serve(const WriteFile& request);
    /// The terminal does not ask for these.
    void serve(const ShowListing& /*request*/) {}
    void serve(Screen screen);
    void serve(const Quit& request);
    void serve_requests();
    /// Gives the time of the next look, if there is a file to follow.
    std::optional<Time> follow_file();
    /// Gives the complaint if it fails.
    std::optional<std::string> keep_memory();

    Controller controller_;
    std::unique_ptr<ContinuousMemory> memory_;
    Time now_{};
    Time next_look_{};
    std::optional<FileStamp> file_stamp_;
    Screen screen_ = Screen::keypad;
    KeypadScreen keypad_;
    DebuggerScreen debugger_;
    HanoiScreen hanoi_;
    std::optional<HelpScreen> help_;
    std::optional<FileDialog> file_dialog_;
    Dialog dialog_;
    bool is_visualiser_alone_ = false;
    bool is_done_ = false;
};

}  // namespace hp32
