#pragma once

#include "emulator/controller/player.h"
#include "emulator/controller/session.h"

namespace hp32 {

/// A session's calculator while the debugger has it. All its moves are one change to undo.
class Debugging {
  public:
    /// Stops any run.
    explicit Debugging(Session& session);
    Debugging(const Debugging&) = delete;
    Debugging& operator=(const Debugging&) = delete;
    /// Leaves the calculator halted where it has got to.
    ~Debugging();

    void act(const Goal& goal);
    void act(const StartAt& start);
    void act(const Seek& seek);
    void act(const GiveValue& value);
    void act(const Play& play);
    void act(const ChangePace& change) { player_.change_pace(change.levels); }
    std::optional<Time> tick(Time now, Steps budget);

    /// Why it stopped last.
    [[nodiscard]] Arrival arrival() const { return arrival_; }
    [[nodiscard]] bool is_working() const { return is_working_; }
    /// The highest count of lines that it has been to.
    [[nodiscard]] Steps furthest() const {
        return std::max({furthest_, steps_of(calculator_), session_.timeline().latest()});
    }
    [[nodiscard]] const Player& player() const { return player_; }
    /// Why the last value was not taken, if it was not.
    [[nodiscard]] const std::string& refusal() const { return refusal_; }

  private:
    void begin_moving();
    void arrive(Arrival arrival);
    void arrive_as_it_stands();

    Session& session_;
    Calculator& calculator_;
    Debugger debugger_;
    Player player_{2};
    Arrival arrival_ = Arrival::goal;
    Steps furthest_ = 0;
    bool has_moved_ = false;
    bool is_working_ = false;
    std::string refusal_;
};

}  // namespace hp32
