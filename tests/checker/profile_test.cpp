#include "emulator/checker/profile.h"

#include "emulator/checker/timing.h"
#include "emulator/instructions/memory_use.h"
#include "tests/checker/listings.h"
#include "tests/checker/random_programs.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

Calculator after_profiling(const std::string& text, std::string_view keys,
                           const Model& model = model_32sii) {
    Calculator calculator = profiling(Calculator{listing_in(text), model});
    play(calculator, keys);
    return calculator;
}

double seconds_of(const std::string& text, std::string_view keys,
                  const Model& model = model_32sii) {
    const Calculator calculator = after_profiling(text, keys, model);
    return real_seconds(profile_of(calculator), calculator.program());
}

/// Runs `lines` lines one at a time, with R/S at each halt, and looks at the machine after each.
Profile watch_each_line(Calculator& calculator, Steps lines) {
    const Program& program = calculator.program();
    const Machine& machine = calculator.machine();
    Profile seen;
    seen.counts.resize(program.last_line() + 1);
    for (int turn = 0; turn < 1000 && machine.steps < lines; ++turn) {
        calculator.resume();
        const Address line = next_line(machine);
        const Steps before = machine.steps;
        calculator.advance(program.is_line(line) ? 1 : 0);
        if (machine.steps != before) ++seen.counts[line];
        seen.peak.program =
            std::max(seen.peak.program, program.model.memory - free_memory(machine, program));
        seen.deepest = std::max(seen.deepest, machine.returns.depth);
        if (calculator.error() != Status::ok || calculator.state().halt == Status::finished) break;
    }
    return seen;
}

}  // namespace

TEST_CASE("a profile counts lines, the deepest return and the memory at its peak") {
    const Profile profile = profile_of(after_profiling(
        "LBL A|STO N|LBL B|XEQ C|DSE N|GTO B|RTN|LBL C|STO Q|STO i|CLx|STO Q|1", "3 XEQ A"));
    CHECK(profile.counts == std::vector<Steps>{0, 1, 1, 3, 3, 3, 2, 1, 3, 3, 3, 3, 3, 3});
    CHECK(profile.lines == 32);
    CHECK(profile.deepest == 1);
    CHECK(profile.peak.holders == std::vector{variable_named('N'), variable_named('Q')});
    CHECK(profile.peak.total() == 2 * (13 * 1.5 + 16));
}

TEST_CASE("the peak includes the scratch of a search") {
    const Profile profile =
        profile_of(after_profiling("LBL A|FN= F|SOLVE X|RTN|LBL F|RCL X|2|-|RTN", "5 XEQ A"));
    CHECK(profile.peak.scratch == 2 * 33.5);
    CHECK(profile.evaluations == profile.counts[5]);
    CHECK(profile.deepest == 1);
}

TEST_CASE("a calculator that does not count has an empty profile") {
    Calculator calculator{listing_in("LBL A|RTN"), model_32sii};
    play(calculator, "XEQ A");
    CHECK(profile_of(calculator).counts == std::vector<Steps>{0, 0, 0});
}

TEST_CASE("the estimate is near the owners' stopwatches") {
    const std::string counting = "LBL A|1|STO- N|R↓|RCL N|x=0?|GTO B|+|GTO A|LBL B";
    CHECK(seconds_of(counting, "1000 STO N XEQ A") == doctest::Approx(37).epsilon(0.02));
    CHECK(seconds_of(counting, "1000 STO N XEQ A", model_32s) ==
          doctest::Approx(37 * 0.7).epsilon(0.02));
    CHECK(seconds_of("LBL A|PSE|PSE", "XEQ A", model_32s) == doctest::Approx(2).epsilon(0.01));
    const double solving = seconds_of("LBL F|EQN: X^3=3^X", "50 STO X FN= F SOLVE X");
    CHECK(solving > 21.7 / 2);
    CHECK(solving < 21.7 * 2);
}

TEST_CASE("counting in slices agrees with watching each line, and changes nothing") {
    const std::vector<std::string> stock{
        "1",      "0",     "3",     "STO A",  "STO B",    "STO i", "STO(i)",       "STO- A",
        "x<> C",  "RCL A", "DSE B", "ISG i",  "x=0?",     "x<y?",  "GTO B",        "GTO C",
        "XEQ B",  "XEQ C", "RTN",   "GTO(i)", "CLVARS",   "Σ+",    "CLΣ",          "INPUT D",
        "VIEW A", "PSE",   "SF 11", "1/x",    "EQN: E+F", "STOP",  "FN= C|∫FN d X"};
    std::mt19937 random{16};
    for (int round = 0; round < 300; ++round) {
        const std::string text = random_routines(random, stock, 8);
        INFO(text);
        Calculator watched{listing_in(text), model_32sii};
        play(watched, "2 ENTER");
        Calculator counted = profiling(watched);
        const Profile seen = watch_each_line(watched, 200);
        const Steps lines = watched.machine().steps;
        while (counted.machine().steps < lines) {
            counted.resume();
            counted.advance(std::min<Steps>(1 + random() % 50, lines - counted.machine().steps));
        }
        const Profile profile = profile_of(counted);
        CHECK(profile.counts == seen.counts);
        CHECK(profile.peak.total() == seen.peak.program);
        CHECK(profile.deepest == seen.deepest);
        CHECK(counted.machine().variables == watched.machine().variables);
    }
}

}  // namespace hp32
