#pragma once

#include <deque>

#include "emulator/calculator/key_script.h"
#include "emulator/controller/actions.h"
#include "emulator/controller/inputs.h"
#include "emulator/controller/tape.h"
#include "emulator/hanoi/tower_watch.h"

namespace hp32 {

/// All that undo brings back.
struct Snapshot {
    Calculator calculator;
    WordReader reader{};
    Tape tape{};
    TowerWatch watch{};
    Breakpoints breakpoints{};
};

/// Where these lines are after an edit. A line that has gone gives the one that took its place.
std::set<Address> moved_lines(const std::set<Address>& lines, const Program& before,
                              const Program& after);

/// The calculator with its undo, its tape, the history of its run, and its timers.
class Session {
  public:
    /// A run is interrupted after `run_limit` lines.
    Session(Calculator calculator, Steps run_limit);

    void set_time(Time now);

    /// Starts a change that one undo takes back.
    void begin_change();
    /// Takes it back as if it had never been begun.
    void abandon_change();
    void undo();
    void redo();

    /// These go into the change that has been begun.
    void key_in(const Word& word);
    std::optional<Word> next_word(Script& script) {
        return script.next(kept_.reader, kept_.calculator);
    }
    void replace(Calculator calculator);
    /// The calculator with a run started or resumed in it by other means than keys.
    void take_run(Calculator calculator, bool is_new);

    /// Shows what `text` would do if nothing more were typed, without doing it. Gives false, and
    /// shows what it did before, if the text would be refused or would start a run.
    bool preview(std::string_view text);
    void end_preview() { preview_.reset(); }
    [[nodiscard]] bool has_preview() const { return preview_.has_value(); }

    /// Looking at the rest of a long display is no change.
    void scroll(int direction) { kept_.calculator.scroll(direction); }
    void light(const Word& word);

    /// Runs at most `budget` lines, unless it is in a PSE. Gives false if it has cut the run short.
    bool run(Steps budget);
    /// When something is next due, a run's next lines included.
    [[nodiscard]] std::optional<Time> due() const;

    /// For changes that are not undone one by one: breakpoints, and the moves of the debugger.
    [[nodiscard]] Snapshot& editable() { return kept_; }
    [[nodiscard]] Timeline& timeline() { return timeline_; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }

    /// Without any preview, and with it.
    [[nodiscard]] const Snapshot& kept() const { return kept_; }
    [[nodiscard]] const Snapshot& shown() const { return preview_ ? *preview_ : kept_; }
    [[nodiscard]] std::optional<Key> lit_key() const { return lit_until_ ? lit_ : std::nullopt; }
    [[nodiscard]] bool shows_overflow() const { return overflow_until_.has_value(); }

    /// Of the last run that began with XEQ.
    std::optional<Inputs> inputs;
    /// Adds X to them, if a run has just gone on from a prompt for this variable.
    void note_answer(Register prompt);
    Notice notice;
    void complain(std::string text) { notice = {std::move(text), true}; }

  private:
    void apply(Snapshot& snapshot, const Word& word);
    void collect(Snapshot& snapshot);
    void after_change(const std::shared_ptr<const Program>& program_before);
    void restore(Snapshot snapshot);
    bool run_to_breakpoint(Steps budget, Steps limit);

    Snapshot kept_;
    std::optional<Snapshot> preview_;
    std::deque<Snapshot> undo_;
    std::vector<Snapshot> redo_;
    std::vector<Snapshot> redo_before_change_;
    Timeline timeline_;
    Steps run_limit_;
    Steps run_start_ = 0;
    /// The run was started at a label, and so has yet to stop at a breakpoint there.
    bool is_on_first_line_ = false;
    Time now_{};
    std::optional<Key> lit_;
    std::optional<Time> lit_until_;
    std::optional<Time> paused_until_;
    std::optional<Time> overflow_until_;
};

}  // namespace hp32
