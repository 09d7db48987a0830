#include <doctest/doctest.h>
#include <fmt/format.h>

#include "emulator/instructions/interpreter.h"
#include "tests/support/fixtures.h"
#include "tests/support/hanoi_solver.h"

namespace hp32 {

namespace {

std::vector<std::string> run_hanoi(Calculator& calculator, int discs, int from, int to) {
    std::vector<std::string> shown =
        play(calculator, fmt::format("XEQ H {} R/S {} R/S {} R/S", discs, from, to));
    while (calculator.error() == Status::ok && calculator.state().halt != Status::finished) {
        std::ranges::move(play(calculator, "R/S"), std::back_inserter(shown));
    }
    return shown;
}

std::vector<std::string> expected_views(int discs, int from, int to) {
    std::vector<ExpectedMove> moves;
    solve_hanoi(discs, from, to, moves);
    std::vector<std::string> views;
    for (const ExpectedMove& move : moves) {
        views.insert(views.end(),
                     {fmt::format("S={}.0000", move.from), fmt::format("T={}.0000", move.to)});
    }
    views.push_back(fmt::format("Z={}.0000", moves.size()));
    return views;
}

constexpr std::array<std::pair<int, int>, 6> peg_pairs{
    {{1, 2}, {1, 3}, {2, 1}, {2, 3}, {3, 1}, {3, 2}}};

}  // namespace

TEST_CASE("Niessen's program solves every tower of 1 to 6 discs in its known number of lines") {
    constexpr std::array<Steps, 6> lines{70, 594, 1642, 3738, 7930, 16314};
    for (int discs = 1; discs <= 6; ++discs) {
        for (const auto& [from, to] : peg_pairs) {
            Calculator calculator = calculator_from("programs/hanoi.hp32");
            CHECK(calculator.model() == model_32s);
            CHECK(run_hanoi(calculator, discs, from, to) == expected_views(discs, from, to));
            CHECK(calculator.machine().steps == lines.at(discs - 1));
        }
    }
}

TEST_CASE("7 discs, or none, stop with XEQ OVERFLOW at M04 before any move") {
    for (const int discs : {7, 0}) {
        Calculator calculator = calculator_from("programs/hanoi.hp32");
        CHECK(run_hanoi(calculator, discs, 1, 3) == std::vector<std::string>{"XEQ OVERFLOW"});
        CHECK(calculator.program().line_name(calculator.machine().pc) == "M04");
        CHECK(calculator.machine().returns.depth == 7);
    }
}

TEST_CASE("the iterative program fits a 32S and solves towers past six discs") {
    for (int discs = 0; discs <= 9; ++discs) {
        for (const auto& [from, to] : peg_pairs) {
            Calculator calculator = calculator_from("programs/hanoi-iterative.hp32");
            CHECK(calculator.model() == model_32s);
            CHECK(run_hanoi(calculator, discs, from, to) == expected_views(discs, from, to));
        }
    }
}

TEST_CASE("the six workloads give their answers in their known number of lines") {
    struct Workload {
        std::string_view name;
        char label;
        Steps lines;
        std::string_view answer;
    };
    for (const Workload& workload : {Workload{"count", 'A', 25'000'004, "5000000"},
                                     {"queens", 'Q', 11'114'204, "876"},
                                     {"savage", 'S', 1'099'764, "2499.99948647"},
                                     {"hanoi", 'H', 16'191'004, "63"},
                                     {"series", 'E', 8'000'006, "1843.52138963"},
                                     {"primes", 'P', 16'750'809, "9592"}}) {
        CAPTURE(workload.name);
        Calculator calculator = calculator_from(
            fmt::format("tests/bench/workloads/{}.hp32", workload.name), model_expanded);
        play(calculator, fmt::format("XEQ {}", workload.label));
        CHECK(to_text(calculator.machine().stack.x) == workload.answer);
        CHECK(calculator.machine().steps == workload.lines);
    }
}

TEST_CASE("a run is the same however it is cut into budgets, and each budget is exact") {
    const Calculator start = calculator_from("tests/bench/workloads/queens.hp32");
    constexpr Steps total = 5040;
    Machine whole = start.machine();
    REQUIRE(run(whole, start.program(), total) == Status::ok);
    for (const Steps budget : {1, 2, 3, 5, 7, 630, 1008}) {
        Machine cut = start.machine();
        for (Steps done = budget; done <= total; done += budget) {
            run(cut, start.program(), budget);
            REQUIRE(cut.steps == done);
        }
        CHECK((cut.stack == whole.stack && cut.variables == whole.variables && cut.pc == whole.pc));
    }
}

TEST_CASE("running off the end is no line, so it is within a limit of exactly the lines") {
    for (const Steps limit : {2, 3}) {
        Calculator calculator = calculator_with("LBL A\n1\n2");
        CHECK(play_script(calculator, "XEQ A", {.step_limit = limit}).has_value() == (limit == 2));
        CHECK(calculator.machine().steps == limit);
    }
}

TEST_CASE("an equation that fails takes no random number") {
    Calculator calculator = calculator_with("LBL A\nEQN: RANDOM÷0");
    play(calculator, "1 SEED XEQ A C RANDOM");
    CHECK(to_text(calculator.machine().stack.x) == "0.731362440213");
}

TEST_CASE("SOLVE needs a return level of its own") {
    const auto error_under = [](char first) {
        std::string text;
        for (char label = 'A'; label < 'H'; ++label) {
            text += fmt::format("LBL {}\nXEQ {:c}\nRTN\n", label, label + 1);
        }
        Calculator calculator = calculator_with(text + "LBL H\nSOLVE X\nRTN\nRTN\nLBL Z\nRCL X");
        play(calculator, fmt::format("FN= Z XEQ {}", first));
        return calculator.error();
    };
    CHECK(error_under('B') == Status::ok);
    CHECK(error_under('A') == Status::call_overflow);
}

constexpr const char* toro_page = HP32_SOURCE_DIR "/../shared/listings/35s-tvm-toro.txt";

TEST_CASE("Toro's time value of money gives its published answer" *
          doctest::skip(!std::filesystem::exists(toro_page))) {
    Calculator calculator = calculator_from(toro_page);
    play(calculator, "FN= T SOLVE F 31536000 R/S 10 ENTER 31536000 ÷ R/S 0 R/S -0.01 R/S 0 R/S");
    CHECK(calculator.display().text == "F=331,667.0067");
}

}  // namespace hp32
