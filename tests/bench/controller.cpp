// Times the controller: editing beside a short program and a long one, pastes, and stepping.

#include "emulator/controller/controller.h"

#include <fmt/format.h>

#include "tests/bench/timing.h"

namespace hp32 {
namespace {

std::string times(std::string_view text, std::size_t count) {
    std::string whole;
    for (std::size_t done = 0; done < count; ++done) whole += text;
    return whole;
}

Calculator holding(const std::string& listing) {
    return {load_listing(listing).listing.value(), model_expanded};
}

void finish(Controller& controller, const Action& action) {
    controller.act(action, {});
    while (controller.tick({}) == Time{}) {
    }
}

/// The best of several tries, in microseconds.
template <class Work>
double best_of(int tries, Work work) {
    double best = std::numeric_limits<double>::max();
    for (int count = 0; count < tries; ++count) best = std::min(best, microseconds_for(work));
    return best;
}

/// Microseconds for one round of `actions`, which leave the program as long as it was.
double time_round(std::size_t lines, const std::string& start, const std::vector<Action>& actions) {
    constexpr int rounds = 300;
    Controller controller{
        holding("LBL A\n" + times("SIN\n", lines / 2) + "LBL B\n" + times("COS\n", lines / 2 - 8))};
    finish(controller, Type{start});
    return best_of(5,
                   [&] {
                       for (int round = 0; round < rounds; ++round) {
                           for (const Action& action : actions) finish(controller, action);
                       }
                   }) /
           rounds;
}

void time_editing(std::string_view name, const std::string& start,
                  const std::vector<Action>& actions) {
    const double small = time_round(16, start, actions);
    const double large = time_round(10'000, start, actions);
    fmt::print("| {} | {:.1f} | {:.1f} | {:.2f} |\n", name, small, large, large / small);
}

void time_paste(std::string_view name, std::string_view words) {
    const Paste paste{times(words, 3'000'000 / words.size())};
    const double time = best_of(3, [&] {
        Controller controller{Calculator{}};
        finish(controller, paste);
    });
    fmt::print("| {} | {:.1f} |\n", name, static_cast<double>(paste.text.size()) / time);
}

void time_stepping(std::string_view name, bool has_breakpoint, int rounds) {
    Controller controller{holding(fmt::format(
        "LBL A\nXEQ B\nRTN\nLBL B\n{}\nSTO N\nLBL C\n1\nSTO+ S\nDSE N\nGTO C\nRTN\nLBL D\nRTN",
        rounds))};
    if (has_breakpoint) finish(controller, ToggleBreakpoint{14});
    finish(controller, StartAt{label_named('A')});
    finish(controller, Goal{});
    const double forwards = microseconds_for([&] { finish(controller, Goal{Goal::Kind::over}); });
    const Steps lines = steps_of(controller.calculator());
    const double backwards = microseconds_for([&] {
        finish(controller, Goal{Goal::Kind::over, true});
    });
    fmt::print("| {} million lines{} | {:.0f} | {:.0f} | {:.2f} |\n", lines / 1'000'000, name,
               forwards / 1000, backwards / 1000, backwards / forwards);
}

}  // namespace

void time_controller() {
    fmt::print(
        "\n| Through the controller | µs, 10 lines | µs, 10,000 lines | Ratio "
        "|\n|---|---|---|---|\n");
    time_editing("key `12.5 +`", "", {Type{"12.5 + "}});
    time_editing("key a line and delete it", "GTO B PRGM ", {Type{"TAN "}, EditKey::backspace});
    time_editing("key a line and undo it", "GTO B PRGM ", {Type{"TAN "}, Task::undo});
    time_editing("key a line, calculate and delete it", "GTO B ",
                 {Type{"PRGM TAN PRGM 2 + PRGM <- PRGM "}});
    time_editing("type an equation and undo it", "", {Paste{"EQ[X^2-2]"}, Task::undo});
    fmt::print("\n| A paste of 3 MB | MB a second |\n|---|---|\n");
    time_paste("a column of prices", "1234.56\n+\n");
    time_paste("mixed keys", "12.5 ENTER 3 * SQRT STO A RCL B + x<>y ");
    time_paste("`1 + 1 +`", "1 + ");
    fmt::print("\n| Over a call of | ms forwards | ms backwards | Ratio |\n|---|---|---|---|\n");
    time_stepping("", false, 14'000'000);
    time_stepping(", with a breakpoint set", true, 1'400'000);
}

}  // namespace hp32
