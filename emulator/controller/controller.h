#pragma once

#include <deque>

#include "emulator/controller/debugging.h"
#include "emulator/controller/opening.h"
#include "emulator/controller/visualiser.h"
#include "emulator/debugger/plot.h"

namespace hp32 {

struct ControllerOptions {
    /// False for a scratch calculator, which asks before its contents are lost.
    bool is_continuous = false;
    /// It stands in for continuous memory that is in use elsewhere, so every change counts.
    bool is_copy = false;
    /// False if continuous memory is a DM32 file.
    bool keeps_comments = true;
    /// A run is interrupted after `run_limit` lines. The visualiser and the count for heat give up
    /// after `unattended_limit`.
    Steps run_limit = no_step_limit;
    Steps unattended_limit = 1'000'000'000;
    /// The file that all of the program came from, if there is one, and its text. The host sends
    /// `FileChanged` when it is edited.
    std::string file{};
    std::string file_text{};
    /// Something to say at the start.
    std::string notice{};
    /// A pasted listing is not opened, but handed back as `ShowListing`.
    bool shows_pasted_listings = false;
    /// False in a browser.
    bool can_quit = true;
};

/// Everything that a person can do with a calculator. It has no clock, files or screen: a front end
/// gives it actions and the time, shows its views and its question, and sees to its requests.
///
/// Actions that come together, with no `tick` between them, wait for the runs that they start, as
/// the words of a script do. One that comes later meets the run as a key would on the calculator.
class Controller {
  public:
    explicit Controller(Calculator calculator, ControllerOptions options = {});
    Controller(const Controller&) = delete;
    Controller& operator=(const Controller&) = delete;

    void act(const Action& action, Time now);
    /// Does about `budget` lines of work, and gives the time at which it is next needed.
    std::optional<Time> tick(Time now, Steps budget = 4096);

    [[nodiscard]] const std::optional<Question>& question() const { return question_; }
    std::vector<Request> take_requests() { return std::exchange(requests_, {}); }

    /// What is on show, and what continuous memory is to keep.
    [[nodiscard]] const Calculator& calculator() const { return session_.shown().calculator; }
    /// True for a scratch calculator that holds something which is nowhere else.
    [[nodiscard]] bool has_unsaved_work() const;
    /// True if the programs or equations are not as they were last opened or saved.
    [[nodiscard]] bool has_unsaved_programs() const;

    // The rest is for the views.
    [[nodiscard]] const Session& session() const { return session_; }
    [[nodiscard]] const ControllerOptions& options() const { return options_; }
    [[nodiscard]] const std::optional<Debugging>& debugging() const { return debugging_; }
    [[nodiscard]] const std::optional<Visualiser>& visualiser() const { return visualiser_; }
    /// What has been typed of the present word.
    [[nodiscard]] const std::string& typed() const { return typed_; }
    /// True if that word was refused. `typed` then has what followed it too, with a line end for
    /// each Enter, and none of it has been keyed.
    [[nodiscard]] bool is_typing_held() const { return held_.has_value(); }
    /// The names that start with it, shortest first.
    [[nodiscard]] std::vector<std::string> completions() const;
    [[nodiscard]] bool is_pasting() const { return paste_.has_value(); }
    /// The function of the last SOLVE or ∫, sampled once for each result. Null if there is none.
    [[nodiscard]] const Plot* plot() const;
    /// A copy that has counted the last run, while heat is on; otherwise null.
    [[nodiscard]] const Calculator* heat() const;

  private:
    struct Heat {
        Calculator calculator;
        Inputs inputs;
        std::shared_ptr<const Program> program;
        Steps limit = 0;
        bool is_done = false;
    };

    /// A refused word. It stays at the start of `typed_` until it is corrected or dropped.
    struct HeldWord {
        std::size_t length = 0;
        Notice refusal;
    };

    // controller.cpp
    void perform(const Action& action);
    void perform_task(Task task);
    void take_cure(const Notice& notice);
    void perform(const Answer& answer);
    void perform(const WatchHanoi& watch);
    [[nodiscard]] bool must_wait(const Action& action) const;
    void release_waiting_actions();
    void drop_waiting_actions();
    bool open_debugger();
    void request(Request wanted) { requests_.push_back(std::move(wanted)); }
    void show(Screen screen);
    /// The delay leaves room for the write itself within the second that a kill may cost.
    void plan_to_keep(Time delay = Time{500});

    // typing.cpp
    void perform(const Type& type);
    void perform(const Press& press);
    void perform(EditKey key);
    void perform(const StoreEquation& equation);
    void end_typing();
    bool end_typed_equation();
    void ask_which_is_meant(const Refusal& refusal);
    void complain_of_run();
    void type_comment(const std::string& character);
    void press_enter();
    void press_backspace();
    void press_cancel();
    void complete_name();
    bool read_typed(TextEnd end);
    void preview_typed();
    bool key_word(const Word& word, std::string_view text = "");
    void add_to_held(const std::string& character);
    void edit_held(EditKey key);
    void retype_held();
    void drop_typed();

    // pasting.cpp
    void perform(const Paste& paste);
    void open_pasted(const std::string& text, const Loaded& loaded);
    void key_pasted_words(Steps budget);
    void refuse_paste(const Refusal& refusal);
    void take_back_paste(Notice cause);
    void stop_pasting();

    // files.cpp
    void perform(const OpenText& open);
    void perform(const SaveAs& save);
    void perform(const SetModel& choice);
    void perform(const FileWritten& written);
    void perform(const MemoryNotKept& failure);
    void offer_listing(const OpenText& open, const Loaded& loaded);
    void reload(const OpenText& open, const Loaded& loaded);
    void ask_to_save(Task task);
    void ask_for_model();
    void ask_to_quit();
    void replace_calculator(Calculator calculator, std::string notice);

    // authoring.cpp
    void perform(const RunLabel& run);
    void perform(const ReplaceMemory& memory);
    void perform(const SetComment& comment);
    void perform(const FileChanged& change);
    bool begin_run();
    void replay();
    void go_on_replaying();
    void toggle_heat();
    bool count_heat(Steps budget);

    ControllerOptions options_;
    Session session_;
    std::optional<Debugging> debugging_;
    std::optional<Visualiser> visualiser_;
    std::optional<Question> question_;
    std::vector<Request> requests_;
    Time now_{};
    std::optional<Time> keep_due_;

    std::string typed_;
    /// The last word was a name that no space has ended yet, so Enter only ends it.
    bool is_in_name_ = false;
    std::optional<HeldWord> held_;
    /// It is pasted again after the cure.
    std::optional<Paste> refused_paste_;
    std::optional<Script> paste_;
    std::string pasted_text_;
    std::deque<Action> waiting_;
    /// A tick has passed since the run began, so a person could have seen it.
    bool is_run_seen_ = false;

    /// The calculator as it was last opened or saved.
    Calculator saved_;
    /// For a copy, the memory that it began as.
    std::string copied_;
    bool has_stored_by_key_ = false;
    Task saving_for_ = Task::save;
    std::string text_being_saved_;

    /// The answers that a replay has still to give.
    std::optional<Inputs> replay_;
    std::optional<Heat> heat_;
    mutable std::optional<Plot> plot_;
};

}  // namespace hp32
