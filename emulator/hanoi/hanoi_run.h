#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "emulator/calculator/calculator.h"
#include "emulator/hanoi/tower.h"

namespace hp32 {

/// Niessen's routine M keeps the n, q and z of each level in three variables, from A to R.
inline constexpr Label hanoi_routine = label_named('M');
inline constexpr Register hanoi_level = variable_named('U');
inline constexpr int hanoi_frames = 6;

/// The first of the three variables of a level, counted from 1.
constexpr Register frame_start(int level) { return static_cast<Register>(3 * level - 2); }

/// One call M(n, q, z), as the variables stood when it was made.
struct HanoiCall {
    Number n{};
    Number from{};
    Number to{};
    /// 1 for the outermost.
    std::uint8_t level = 0;
    /// The returns pending once it was made.
    std::uint8_t depth = 0;
    /// How many calls it has made itself.
    std::uint8_t children = 0;

    /// `M(3, 1, 2)`.
    [[nodiscard]] std::string text() const;
};

/// A Hanoi listing running on the machine, with what an onlooker can tell from it. A copy is a
/// snapshot.
class HanoiRun {
  public:
    /// What the last line brought about.
    enum class Event : std::uint8_t { none, call, base_case, move, leave, end };

    /// Keys XEQ H, and later answers A, B and C with the puzzle.
    HanoiRun(Calculator calculator, Puzzle puzzle, Steps step_limit);

    /// Runs at most `budget` lines, and stops after one that brings an event.
    void advance(Steps budget);

    [[nodiscard]] Event event() const { return event_; }
    [[nodiscard]] bool ended() const { return event_ == Event::end; }
    [[nodiscard]] bool solved() const {
        return ended() && ending_ == Ending::finished && tower_.is_complete();
    }
    /// The last event in words; at the end, the result or why there is none.
    [[nodiscard]] std::string sentence() const;

    [[nodiscard]] const Calculator& calculator() const { return calculator_; }
    [[nodiscard]] const Tower& tower() const { return tower_; }
    /// True if the listing has a routine M that calls itself.
    [[nodiscard]] bool is_recursive() const { return is_recursive_; }
    /// The calls of M that are pending, outermost first.
    [[nodiscard]] std::span<const HanoiCall> frames() const {
        return {frames_.data(), frame_count_};
    }
    [[nodiscard]] std::uint64_t calls() const { return calls_; }
    [[nodiscard]] const Move& last_move() const { return move_; }

  private:
    enum class Ending : std::uint8_t { finished, error, illegal_move, strange_prompt, step_limit };

    void answer_prompt();
    void follow_calls(const Instruction& line);
    void note(Event event);
    void end(Ending ending);
    [[nodiscard]] std::string call_sentence() const;
    [[nodiscard]] std::string ending_sentence() const;

    Calculator calculator_;
    Tower tower_;
    Steps step_limit_;
    bool is_recursive_;
    std::array<HanoiCall, model_expanded.return_levels + 1> frames_{};
    std::size_t frame_count_ = 0;
    std::uint64_t calls_ = 0;
    Move move_{};
    Event event_ = Event::none;
    Event last_event_ = Event::none;
    Ending ending_ = Ending::finished;
};

inline Steps steps_of(const HanoiRun& run) { return run.calculator().machine().steps; }
bool replay(HanoiRun& run, Steps steps);

}  // namespace hp32
