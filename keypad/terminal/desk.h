#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "emulator/calculator/script/key_words.h"
#include "emulator/debugger/timeline.h"
#include "emulator/hanoi/tower_watch.h"
#include "keypad/terminal/event.h"

namespace hp32 {

/// Why a word cannot be keyed, with the keypad's way round it if there is one.
std::string problem_text(const WordMeaning& meaning);

/// The calculator with what a terminal keeps around it: a tape, undo, its past and the passing of
/// time.
class Desk {
  public:
    /// All that undo brings back.
    struct Snapshot {
        Calculator calculator;
        std::vector<std::string> tape{};
        TowerWatch watch{};
    };

    struct Bookmark {
        Snapshot snapshot;
        std::size_t undo_mark = 0;
    };

    /// A run is interrupted after `run_limit` lines, if there is a limit.
    Desk(Calculator calculator, std::optional<Steps> run_limit);

    /// Makes one change that can be undone.
    void change(const std::function<void(Calculator&)>& action);
    void press(Key key);
    void key_in(const WordMeaning& meaning);
    /// Keys words one after another, each once the calculator is idle. If one cannot be keyed, all
    /// are taken back.
    void queue_script(std::vector<std::string> words);

    void undo();
    void redo();
    [[nodiscard]] Bookmark bookmark() const { return {now_, undo_mark()}; }
    /// Goes back without leaving a trace.
    void rewind(const Bookmark& bookmark);
    /// Rises with each change.
    [[nodiscard]] std::size_t undo_mark() const { return forgotten_ + undo_.size(); }

    /// Runs for a slice if there is work. Gives the time at which it is next needed.
    std::optional<Time> tick();

    /// Stops any run, and lends the calculator and its past to the debugger as one change.
    std::pair<Calculator&, Timeline&> lend();

    [[nodiscard]] bool has_script() const { return !script_.empty(); }
    [[nodiscard]] const Snapshot& now() const { return now_; }
    [[nodiscard]] const Calculator& calculator() const { return now_.calculator; }
    /// The calculator's display, or for a moment its OVERFLOW.
    [[nodiscard]] Display display() const;
    [[nodiscard]] std::optional<Key> lit_key() const { return lit_until_ ? lit_ : std::nullopt; }

    /// What the desk has to say, until it is replaced.
    struct Notice {
        std::string text{};
        bool is_error = false;
    } notice;
    void complain(std::string text) { notice = {std::move(text), true}; }

  private:
    void remember();
    void apply(const std::function<void(Calculator&)>& action);
    void forget_undos_beyond(std::size_t count);
    void restore(Snapshot snapshot);
    void light(std::optional<Key> key);
    void collect();
    void run_slice();
    void key_queued_words();

    Snapshot now_;
    std::deque<Snapshot> undo_;
    std::vector<Snapshot> redo_;
    std::size_t forgotten_ = 0;
    Timeline timeline_;

    std::optional<Steps> run_limit_;
    Steps run_start_ = 0;
    std::deque<std::string> script_;
    std::optional<Key> lit_;
    std::optional<Time> lit_until_;
    std::optional<Time> paused_until_;
    std::optional<Time> warning_until_;
};

}  // namespace hp32
