#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "emulator/calculator/key_script.h"
#include "emulator/memory/memory_file.h"
#include "emulator/number/approximate.h"
#include "tests/support/fixtures.h"

// SOLVE and ∫ as a person meets them: the display, the stack, the notices and the memory file.
namespace hp32 {
namespace {

/// What is told beside the display while the script plays, joined.
std::string notices_from(Calculator& calculator, std::string_view script) {
    std::string notices;
    CHECK(!play_script(
        calculator, script,
        {.on_notice = [&](std::size_t /*row*/, const std::string& text) { notices += text; }}));
    return notices;
}

struct SearchCase {
    std::string_view keys;
    std::string_view display;
    /// Part of the notice, or empty if there must be none.
    std::string_view notice{};
};

void check_cases(std::initializer_list<SearchCase> cases) {
    for (const SearchCase& row : cases) {
        Calculator calculator;
        const std::string notices = notices_from(calculator, row.keys);
        INFO(row.keys, " told: ", notices);
        CHECK(calculator.display().text == row.display);
        CHECK((row.notice.empty() ? notices.empty() : notices.find(row.notice) != notices.npos));
    }
}

/// SQRT(100-X^2)=6, with the root taken in a subroutine. Routine A solves it and adds one.
constexpr std::string_view circle_program =
    "LBL A\nFN= F\n0\nSTO X\n5\nSOLVE X\n1\n+\nRTN\n"
    "LBL F\nXEQ G\n6\n-\nRTN\nLBL G\n100\nRCL X\nSTO P\nx²\n-\nSQRT\nRTN\n";

}  // namespace

TEST_CASE("SOLVE gives the nearest true root") {
    check_cases({
        {"1 STO X 2 EQ[(X-0.5)*EXP(0-X^2)] SOLVE X", "X=0.5000"},
        {"40 STO X 50 EQ[(X-0.5)*EXP(0-X^2)] SOLVE X", "X=0.5000"},
        {"30 STO X 31 EQ[EXP(0-(X-4)^2)=0.5] SOLVE X", "X=4.8326"},
        {"EQ[COS(X)=0.5] SOLVE X", "X=60.0000"},
        {"EQ[TAN(X)=10] SOLVE X", "X=84.2894"},
        {"EQ[X^2=4] SOLVE X", "X=2.0000"},
        {"1 STO X 5 EQ[1/(X-2)=4] SOLVE X", "X=2.2500", "DIVIDE BY 0"},
        {"RAD 1 STO X 4.6 EQ[TAN(X)-X-0.6] SOLVE X", "X=1.0169"},
        {"1 STO X 2 EQ[1/X] SOLVE X", "NO ROOT FND", "DIVIDE BY 0"},
    });
}

TEST_CASE("SOLVE tells of a pole, a jump, an underflow and an error that it stepped back from") {
    check_cases({
        {"RAD 1 STO X 2 EQ[TAN(X)-X] SOLVE X", "X=1.5708", "a pole"},
        {"2.3 STO X 2.7 EQ[X/(X^2-6)-1] SOLVE X", "X=2.4495", "a pole"},
        {"1 STO X 3 EQ[1/(X-2)] SOLVE X", "X=2.0000", "a pole"},
        {"0 STO X 5 EQ[IP(X)=1.5] SOLVE X", "X=2.0000", "a jump"},
        {"2000 STO X 3000 EQ[EXP(0-X)] SOLVE X", "X=2,000.0000", "underflow"},
        {"0 STO X 5 EQ[SQRT(100-X^2)=6] SOLVE X", "X=8.0000", "SQRT(NEG)"},
        {"0 STO X 1 EQ[SQRT(2-X^2)] SOLVE X", "X=1.4142", "A real calculator may stop"},
        {"20 STO X 30 EQ[LN(X-10)=0-3] SOLVE X", "X=10.0498", "LOG(NEG)"},
        {"11 STO X 5 EQ[SQRT(100-X^2)=6] SOLVE X", "SQRT(NEG)"},
        {"5 STO X 11 EQ[SQRT(100-X^2)=6] SOLVE X", "SQRT(NEG)"},
    });
}

TEST_CASE("an integral is right over a wide range, and divergence is told") {
    check_cases({
        {"0 ENTER 1E4 EQ[EXP(-X)] INTEG X", "∫=1.0000"},
        {"0 ENTER 1E99 EQ[EXP(-X)] INTEG X", "∫=1.0000"},
        {"-1E99 ENTER 1E99 EQ[EXP(0-X^2)] INTEG X", "∫=1.7725"},
        {"0 ENTER 1E6 EQ[EXP(0-(X-123456)^2)] INTEG X", "∫=1.7725"},
        {"0 ENTER 1.002 EQ[IP(X)] INTEG X", "∫=0.0020"},
        {"RAD FIX 8 0 ENTER 2 EQ[(1-COS(X))/X^2] INTEG X", "∫=0.89733956"},
        {"RAD 1 +/- ENTER 3 EQ[SIN(X)/X] INTEG X", "∫=2.7947"},
        {"RAD 1 +/- ENTER 1 EQ[SIN(X)/X] INTEG X", "DIVIDE BY 0"},
        {"0 ENTER 2 EQ[SQRT(1-X^2)] INTEG X", "SQRT(NEG)"},
        {"0 ENTER 1 EQ[0*X] INTEG X", "∫=0.0000", "at every sample"},
    });
    for (const std::string_view keys :
         {"0 ENTER 1 EQ[1/X]", "1 +/- ENTER 2 EQ[1/X]", "0 ENTER 90 EQ[TAN(X)]",
          "0 ENTER 100 EQ[TAN(X)]", "0 ENTER 1 EQ[1/(EXP(X)-1)]", "0 ENTER 0.5 EQ[1/X/LN(X)]",
          "RAD 0 ENTER 1 EQ[1/(1-COS(X))]"}) {
        Calculator calculator;
        INFO(keys);
        CHECK(notices_from(calculator, fmt::format("{} INTEG X", keys)).find("does not converge") !=
              std::string::npos);
        CHECK(calculator.machine().stack.y == largest_number);
    }
}

TEST_CASE("Y is at the root too") {
    for (const std::string_view keys :
         {"0 STO X -10 EQ[X^2+X-6] SOLVE X", "1 STO X 5 EQ[X+3] SOLVE X"}) {
        Calculator calculator;
        play(calculator, keys);
        CHECK(calculator.machine().stack == Stack{Number::integer(-3), Number::integer(-3)});
    }
}

TEST_CASE("SOLVE and ∫ do not put the argument on the stack") {
    Calculator calculator = calculator_with("LBL F\nSTOP\nRCL X\nRTN\n");
    play(calculator, "1 STO X 5 FN= F SOLVE X");
    CHECK(calculator.machine().stack == Stack{Number::integer(5), one});

    calculator = Calculator{};
    play(calculator, "7 STO X 0 ENTER 2 EQ[X*A] INTEG X");
    CHECK(calculator.machine().stack.y == Number::integer(2));
    CHECK(calculator.machine().stack.t == Number::integer(7));
}

TEST_CASE("SOLVE from the keyboard leaves the pointer at the top, and needs its routine") {
    Calculator calculator = calculator_with("LBL F\nRCL X\n5\n-\nRTN\n");
    play(calculator, "GTO F FN= F SOLVE X");
    CHECK(calculator.state().line_shown() == program_top);
    play(calculator, "GTO F PRGM <- PRGM SOLVE X");
    CHECK(calculator.display().text == "SELECT FN");
}

TEST_CASE("SOLVE in a program steps back out of subroutines, line by line as at full speed") {
    Calculator whole = calculator_with(circle_program);
    Calculator stepped = whole;
    CHECK(notices_from(whole, "XEQ A").find("SQRT(NEG)") != std::string::npos);
    CHECK(whole.display().text == "9.0000");
    // The routine's last run was at the root.
    CHECK(std::abs(to_double(whole.machine().variables[Register{16}]) - 8) < 1e-9);

    play(stepped, "GTO A");
    Steps lines = 0;
    for (stepped.resume(); stepped.running(); ++lines) stepped.advance(1);
    CHECK(stepped.machine().stack == whole.machine().stack);
    CHECK(lines == whole.machine().steps);
    CHECK(stepped.machine().steps == lines);
}

TEST_CASE("an overflow at a point that SOLVE merely tried leaves no mark") {
    for (const std::string_view flags : {"", "SF 5", "SF 6"}) {
        Calculator calculator;
        INFO(flags);
        const auto shown = play(calculator, fmt::format("{} EQ[5*X^2/(2*X^2+1)=3] SOLVE X", flags));
        CHECK(calculator.display().text == "NO ROOT FND");
        CHECK(std::ranges::count(shown, "OVERFLOW") == 0);
        CHECK(calculator.machine().modes.is_set(Flag::overflowed) == (flags == "SF 6"));
    }
}

TEST_CASE("a search that is saved after stepping back still tells of it") {
    Calculator calculator = calculator_with(circle_program);
    play(calculator, "GTO A");
    calculator.resume();
    calculator.advance(100);
    REQUIRE(calculator.machine().search.active());
    calculator = read_state(write_state(calculator)).calculator.value();
    CHECK(notices_from(calculator, "R/S").find("SQRT(NEG)") != std::string::npos);
    CHECK(calculator.display().text == "9.0000");
}

TEST_CASE("runs that hp32 1.0 saved part way finish with the right answer") {
    // The first five add the root of x³ - 2x + 2 to the area under x³ from 0 to 3.
    constexpr double root_and_area = -1.76929235424 + 20.25;
    const std::initializer_list<std::pair<std::string_view, double>> files{
        {"solve-at-first-guess", root_and_area},
        {"solve-in-valley", root_and_area},
        {"solve-in-bracket", root_and_area},
        {"integral-early", root_and_area},
        {"integral-late", root_and_area},
        {"solve-equation", 2.09455148154},
        {"solve-at-error", 8},
        {"sum", 500'500}};
    const auto finished = [](std::string_view name) {
        const std::string text =
            project_file(fmt::format("tests/calculator/version-1/{}.txt", name));
        // It is saved again first, as happens when the keypad is opened and closed.
        const Calculator opened = read_state(text).calculator.value();
        Calculator calculator = read_state(write_state(opened)).calculator.value();
        play(calculator, "R/S");
        return calculator.machine().stack.x;
    };
    for (const auto& file : files) {
        INFO(file.first);
        CHECK(to_double(finished(file.first)) == doctest::Approx(file.second).epsilon(1e-11));
    }
    // 1E450 times the sine integral of 2.
    const Number huge = finished("integral-equation");
    CHECK(exponent_of(huge) == 450);
    CHECK(std::abs(huge.coefficient() - 160'541'297'680) <= 1);
}

}  // namespace hp32
