#include <doctest/doctest.h>

#include "emulator/debugger/call_tree.h"
#include "emulator/debugger/debugger.h"
#include "emulator/debugger/narrator.h"
#include "emulator/debugger/plot.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/memory/memory_file.h"
#include "emulator/number/approximate.h"
#include "tests/support/fixtures.h"

namespace hp32 {

namespace {

using enum Goal::Kind;

/// A calculator under the debugger, about to run a label.
struct Debugged {
    Debugged(Calculator start, char label) : calculator{std::move(start)} {
        calculator.perform(op("XEQ"));
        calculator.perform(Letter{letter_number(label)});
        timeline.record(calculator);
    }

    void answer(std::string_view value) {
        for (const Command& key : number_commands(value)) calculator.perform(key);
        calculator.resume();
        timeline.record(calculator);
    }

    /// One line forwards, answering prompts from `values`. False at the end.
    bool step(std::vector<std::string>& values) {
        Arrival arrival = debugger.go({into});
        for (; arrival == Arrival::prompt; arrival = debugger.go({into})) {
            answer(values.front());
            values.erase(values.begin());
        }
        return arrival == Arrival::goal;
    }

    [[nodiscard]] std::string line() const {
        return calculator.program().line_name(calculator.machine().pc);
    }

    Calculator calculator;
    Timeline timeline;
    Breakpoints breakpoints;
    Debugger debugger{calculator, timeline, breakpoints};
};

bool same_state(const Machine& left, const Machine& right) {
    return left.stack == right.stack && left.variables == right.variables &&
           left.modes == right.modes && left.pc == right.pc && left.steps == right.steps &&
           left.seed == right.seed &&
           std::ranges::equal(left.returns.pending(), right.returns.pending()) &&
           left.view.variable == right.view.variable &&
           left.search.active() == right.search.active();
}

/// Steps to the end and back again, and gives the number of lines whose states were equal both
/// ways.
std::size_t lines_equal_both_ways(Debugged& debugged, std::vector<std::string> values) {
    std::vector<Machine> states{debugged.calculator.machine()};
    while (debugged.step(values)) states.push_back(debugged.calculator.machine());
    std::size_t equal = 0;
    for (states.pop_back(); !states.empty(); states.pop_back()) {
        debugged.debugger.go({into, true});
        equal += same_state(debugged.calculator.machine(), states.back()) ? 1 : 0;
    }
    CHECK(debugged.debugger.go({into, true}) == Arrival::start_of_history);
    return equal;
}

Calculator hanoi() { return calculator_from("programs/hanoi.hp32"); }

void start_tower(Debugged& debugged, const char* discs) {
    for (const char* value : {discs, "1", "3"}) {
        REQUIRE(debugged.debugger.go({onward}) == Arrival::prompt);
        debugged.answer(value);
    }
}

}  // namespace

TEST_CASE("the six-disc run, stepped back from its end, has all 16,314 states of the forward run") {
    Debugged debugged{hanoi(), 'H'};
    CHECK(lines_equal_both_ways(debugged, {"6", "1", "3"}) == 16314);
}

TEST_CASE(
    "stepping back crosses INPUT, RANDOM and SOLVE, and forwards again takes the same course") {
    Debugged debugged{calculator_with("LBL A\nINPUT K\nRANDOM\nSTO+ K\nFN= F\nSOLVE "
                                      "X\nRTN\nRTN\nLBL F\nRCL X\neˣ\nRCL- K\nRTN"),
                      'A'};
    const std::size_t equal = lines_equal_both_ways(debugged, {"5"});
    CHECK(debugged.debugger.go({onward}) == Arrival::end_of_run);
    CHECK(equal == debugged.calculator.machine().steps);
    CHECK(equal > 30);
    CHECK(truncated(debugged.calculator.machine().variables[variable_named('K')]) == 5);
}

TEST_CASE("over, out and run to a line, in both directions") {
    Debugged debugged{hanoi(), 'H'};
    start_tower(debugged, "2");
    const Address routine = debugged.calculator.program().labels[letter_number('M')];
    const auto go = [&](Goal goal) {
        CHECK(debugged.debugger.go(goal) == Arrival::goal);
        return debugged.line();
    };
    CHECK(go({line, false, routine + 3}) == "M04");
    CHECK(go({Goal::Kind::over}) == "M05");
    CHECK(go({Goal::Kind::over, true}) == "M04");
    CHECK(go({into}) == "B01");
    CHECK(go({out}) == "M05");
    CHECK(go({into, true}) == "B11");
    CHECK(go({out, true}) == "M04");
    CHECK(go({out}) == "H09");
    CHECK(go({line, true, routine + 75}) == "M76");
}

TEST_CASE("breakpoints on a line and on a variable stop a run in both directions") {
    Debugged debugged{hanoi(), 'H'};
    start_tower(debugged, "6");
    const auto moves = [&] {
        return debugged.calculator.machine().variables[variable_named('Z')].word();
    };
    debugged.breakpoints.lines.insert(debugged.calculator.program().labels[letter_number('D')]);
    int stops = 0;
    while (debugged.debugger.go({onward}) == Arrival::breakpoint) CHECK(moves() == stops++);
    CHECK(stops == 63);

    debugged.breakpoints = {};
    debugged.breakpoints.variables.set(letter_number('Z'));
    while (debugged.debugger.go({onward, true}) == Arrival::change) {
        CHECK(debugged.line() == "D14");
        CHECK(moves() == stops--);
    }
    CHECK(stops == 0);
}

TEST_CASE("an error can be stepped back from, and is met again") {
    Debugged debugged{hanoi(), 'H'};
    start_tower(debugged, "7");
    CHECK(debugged.debugger.go({onward}) == Arrival::error);
    CHECK(call_stack(debugged.calculator.machine(), debugged.calculator.program()).size() == 7);
    debugged.debugger.go({into, true});
    CHECK(debugged.line() == "M03");
    CHECK(debugged.debugger.go({onward}) == Arrival::error);
    CHECK(debugged.line() == "M04");
}

TEST_CASE("history is bounded, and a wide gap is filled in when it is needed") {
    // docs/debugger.md promises this many lines.
    CHECK(Timeline::most_copies * Timeline::spacing >= 100'000'000);
    Debugged debugged{calculator_with("LBL A\n1\n+\nGTO A"), 'A'};
    debugged.calculator.advance(4'000'000);
    CHECK(debugged.timeline.after(3'999'999).machine().stack.x == Number::integer(1'000'000));
    CHECK(debugged.timeline.size() < 16);

    State state = debugged.calculator.state();
    for (std::size_t copy = 0; copy < Timeline::most_copies + 100; ++copy) {
        state.machine.steps += Timeline::spacing;
        debugged.timeline.pass(Calculator{state});
    }
    CHECK(debugged.timeline.size() == Timeline::most_copies);
}

TEST_CASE("the call tree holds the calls that have returned and those that are pending") {
    Debugged debugged{
        calculator_with("LBL A\nXEQ B\nXEQ C\nRTN\nLBL B\nRTN\nLBL C\nXEQ B\nSTOP\nRTN"), 'A'};
    CHECK(debugged.debugger.go({onward}) == Arrival::stop);
    std::string tree;
    for (const Call& call : call_tree(debugged.timeline, debugged.calculator)) {
        tree += std::to_string(call.depth) + " " + call.site + (call.pending ? "*" : "") + ", ";
    }
    CHECK(tree == "1 A02 XEQ B, 1 A03 XEQ C*, 2 C02 XEQ B, ");
}

TEST_CASE("each step is a sentence with its real values") {
    Debugged debugged{calculator_with("LBL A\n6\n7\n×\n3\nSTO i\nSTO+(i)\nx>y?\nRTN\nRTN"), 'A'};
    std::string story;
    for (Machine before = debugged.calculator.machine();
         debugged.debugger.go({into}) == Arrival::goal; before = debugged.calculator.machine()) {
        story +=
            narrate(before, debugged.calculator.machine(), debugged.calculator.program()) + " ";
    }
    CHECK(story ==
          "Enter routine A. Put 6 in X. Put 7 in X. Multiply 6 by 7, giving 42. Put 3 in X. Store "
          "3 in i. "
          "Add 3 to C, by way of i, making 3. Is 3 greater than 42? No, so skip a line. Return. No "
          "return is pending, so the run ends. ");
}

TEST_CASE("the words of every row can be filled in") {
    for (const Op function : all_ops()) {
        Listing listing;
        listing.lines = {
            {.op = function, .operand = takes_operand(function) ? Operand{1} : Operand{0}}};
        const Calculator calculator{listing, model_32sii};
        CHECK(narrate(calculator.machine(), calculator.machine(), calculator.program()).find('{') ==
              std::string::npos);
    }
}

TEST_CASE("stepping over a long call, and back over it, stops on the very line") {
    // The call is 1 + 3 + 4 × 30,000 lines: XEQ, the set-up, and rounds whose last GTO is a RTN.
    Calculator calculator =
        calculator_with("LBL A\nXEQ B\n7\nRTN\nLBL B\n30000\nSTO N\nLBL C\nSIN\nDSE N\nGTO C\nRTN");
    calculator.start_at(label_named('A'));
    Timeline timeline;
    timeline.record(calculator);
    const Breakpoints none;
    Debugger debugger{calculator, timeline, none};
    debugger.go({});
    debugger.go({Goal::Kind::over});
    CHECK((steps_of(calculator) == 120'005 && calculator.machine().pc == 3));
    debugger.go({Goal::Kind::over, true});
    CHECK((steps_of(calculator) == 1 && calculator.machine().pc == 2));
    debugger.go({});
    debugger.go({Goal::Kind::out});
    CHECK(steps_of(calculator) == 120'005);
    debugger.go({Goal::Kind::into, true});
    debugger.go({Goal::Kind::out, true});
    CHECK(steps_of(calculator) == 1);
}

TEST_CASE("the plot samples the function on a copy, with gaps where it fails") {
    Calculator calculator;
    play(calculator, "0 ENTER 8 EQ[A×SQRT(X)] ∫ X 3 R/S");
    const std::string before = write_state(calculator);
    const Plot plot = plot_finding(calculator);
    CHECK(plot.left == -one);
    CHECK(!plot.values[0]);
    CHECK(to_double(plot.values[200].value()) ==
          doctest::Approx(3 * std::sqrt(-1 + 10 * 200.0 / 399)));
    CHECK(plot.values.back() == Number::integer(9));
    CHECK(write_state(calculator) == before);
}

}  // namespace hp32
