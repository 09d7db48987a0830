#pragma once

#include <bitset>
#include <optional>
#include <set>

#include "emulator/debugger/timeline.h"

namespace hp32 {

/// How far to go, unless a breakpoint comes first.
struct Goal {
    enum class Kind : std::uint8_t { into, over, out, line, onward };

    Kind kind = Kind::into;
    bool backwards = false;
    Address line = program_top;
};

enum class Arrival : std::uint8_t {
    goal,
    breakpoint,
    /// A variable with a breakpoint has changed.
    change,
    /// An INPUT or an equation wants a value.
    prompt,
    stop,
    error,
    end_of_run,
    start_of_history,
};

struct Breakpoints {
    /// Stops with the pointer on one of these.
    std::set<Address> lines;
    /// Stops just after one of these registers has changed.
    std::bitset<last_register + 1> variables;

    [[nodiscard]] bool empty() const { return lines.empty() && variables.none(); }
    void toggle(Address line) {
        if (lines.erase(line) == 0) lines.insert(line);
    }
    /// Why to stop after a line, if there is a reason. `before` is brought up to date.
    std::optional<Arrival> stop_at(Variables& before, const Machine& after) const;
};

/// Moves a calculator along its timeline in either direction, a slice at a time. It stands outside
/// the interpreter, which has no hooks.
class Debugger {
  public:
    /// `timeline` must already hold the calculator's past, or at least its present.
    Debugger(Calculator& calculator, Timeline& timeline, const Breakpoints& breakpoints)
        : calculator_{&calculator}, timeline_{&timeline}, breakpoints_{&breakpoints} {}

    void aim(Goal goal);
    /// Does about `budget` lines of work. Gives nothing while there is more to do.
    std::optional<Arrival> work(Steps budget);
    /// Aims, and works until it arrives.
    Arrival go(Goal goal);

  private:
    [[nodiscard]] std::optional<Arrival> arrival_at(Variables& before, const Machine& after) const;
    [[nodiscard]] std::optional<Arrival> obstacle() const;
    [[nodiscard]] bool is_at_goal(const Machine& machine) const;
    [[nodiscard]] bool may_arrive_within(const Calculator& from, Steps lines) const;
    Steps stride_from(Steps start);
    std::optional<Arrival> stride_forwards();
    std::optional<Arrival> work_forwards(Steps budget);
    std::optional<Arrival> work_backwards(Steps budget);

    Calculator* calculator_;
    Timeline* timeline_;
    const Breakpoints* breakpoints_;
    Goal goal_;
    int depth_ = 0;
    /// Going backwards, the lines from here on have been searched.
    Steps searched_ = 0;
    /// Going forwards, the goal may come before this, so each line is looked at.
    Steps careful_until_ = 0;
};

}  // namespace hp32
