#include "emulator/checker/dead_ends.h"

#include <fmt/format.h>

#include "emulator/instructions/interpreter.h"
#include "emulator/instructions/lookup.h"
#include "emulator/number/arithmetic.h"
#include "tests/checker/listings.h"
#include "tests/checker/random_programs.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

std::string fate_of_a(const std::string& text, const Model& model = model_32sii) {
    const Program program = program_in(text, model);
    const std::vector<DeadEnd> ends = find_dead_ends(program, {label_named('A')});
    if (ends.empty()) return "";
    if (ends[0].error == Status::ok) return "loops";
    return fmt::format("{} {}{}", program.line_name(ends[0].line), message_of(ends[0].error),
                       ends[0].may_loop ? ", or loops" : "");
}

Machine random_machine(const Program& program, std::mt19937& random) {
    const auto number = [&] {
        const Number whole = Number::integer(static_cast<int>(random() % 9) - 3);
        return random() % 4 == 0 ? divide(whole, Number::integer(4)).value : whole;
    };
    Machine machine{.stack = {number(), number(), number(), number(), number()}};
    for (const Register variable : {Register{1}, Register{2}, Register{3}, index_register}) {
        machine.variables[variable] = number();
    }
    for (Register sum = first_sum; sum <= last_register; ++sum) machine.variables[sum] = number();
    machine.modes.flags = static_cast<std::uint16_t>(random() & 0x3DF);
    machine.modes.angle = static_cast<AngleMode>(random() % 3);
    machine.modes.base = random() % 4 == 0 ? Base::octal : Base::decimal;
    machine.modes.display.places = static_cast<std::uint8_t>(random() % 3);
    machine.pc = program.labels[1];
    return machine;
}

/// How a run ends when each prompt gets some answer: `ok` if it goes on and on.
Status ending_of_run(const Program& program, std::mt19937& random) {
    Machine machine = random_machine(program, random);
    for (int prompts = 0; prompts < 100; ++prompts) {
        const Status status = run(machine, program, 2000);
        if (status != Status::prompting) return status;
        machine.stack.x = Number::integer(static_cast<int>(random() % 4));
    }
    return Status::prompting;
}

}  // namespace

TEST_CASE("a run that must fail is found") {
    CHECK(fate_of_a("LBL A|0|1/x|RTN") == "A03 DIVIDE BY 0");
    CHECK(fate_of_a("LBL A|INPUT B|CLx|STO C|RCL B|RCL÷ C|VIEW B") == "A06 DIVIDE BY 0");
    CHECK(fate_of_a("LBL A|4|+/-|RCL B|x²|x<>y|SQRT") == "A07 SQRT(NEG)");
    CHECK(fate_of_a("LBL A|x=0?|GTO B|0|LN|LBL B|CLVARS|RCL(i)") == "B03 INVALID (i)");
    CHECK(fate_of_a("LBL A|CLVARS|EQN: 1÷B") == "A03 DIVIDE BY 0");
    CHECK(fate_of_a("LBL A|2|STO i|XEQ(i)|RTN") == "A04 NONEXISTENT");
    CHECK(fate_of_a("LBL A|1|STO i|LBL B|RCL(i)|1|STO+ i|GTO B") == "B02 INVALID (i)");
    CHECK(fate_of_a("LBL A|9|STO N|LBL B|DSE N|XEQ B|RTN") == "B03 XEQ OVERFLOW");
    CHECK(fate_of_a("LBL A|x>0?|GTO A|0|÷") == "A05 DIVIDE BY 0, or loops");
}

TEST_CASE("a run that must fill memory is found") {
    const std::string filling = "LBL A|26|STO i|LBL B|STO(i)|DSE i|GTO B|RTN";
    // 26 variables take 208 bytes, which leaves 176 for the lines.
    CHECK(fate_of_a(filling + repeated("|+", 109)) == "");
    CHECK(fate_of_a(filling + repeated("|+", 110)) == "B02 MEMORY FULL");
}

TEST_CASE("a run that can never halt is found") {
    CHECK(fate_of_a("LBL A|+|GTO A") == "loops");
    CHECK(fate_of_a("LBL A|INPUT N|1|STO C|LBL B|RCL C|x≠0?|GTO B|RTN") == "loops");
    CHECK(fate_of_a("LBL A|SF 1|0|LBL B|1|+|FS? 1|GTO B|RTN") == "loops");
}

TEST_CASE("a run that may deliver is no dead end") {
    CHECK(fate_of_a("LBL A|1/x|RTN") == "");
    CHECK(fate_of_a("LBL A|x≥0?|RTN|0|1/x") == "");
    // These fail on the stack of ones that is tried first, so every way has to be followed.
    CHECK(fate_of_a("LBL A|LN|1/x|RTN") == "");
    CHECK(fate_of_a("LBL A|x<0?|STOP|0|1/x") == "");
    CHECK(fate_of_a("LBL A|0|x>y?|RTN|1/x") == "");
    CHECK(fate_of_a("LBL A|1|+|PSE|GTO A") == "");
    CHECK(fate_of_a("LBL A|x=0?|INPUT X|x²|STO X|GTO A") == "");
    CHECK(fate_of_a("LBL A|STOP|0|1/x") == "");
    CHECK(fate_of_a("LBL A|90|COS|1/x") == "");
    CHECK(fate_of_a("LBL A|EQN: 1÷0|RTN|LBL B|SF 10") == "");
    CHECK(fate_of_a("LBL A|1000000|STO N|LBL B|DSE N|GTO B|RTN") == "");
}

TEST_CASE("no real run contradicts a dead end") {
    std::vector<std::string> stock{"INPUT A", "EQN: A÷B", "EQN: LN(C-1)", "EQN: RANDOM", "FIX 0"};
    for (const Op each : all_ops()) {
        if (model_has(model_32sii, each) && spec(each).operand == OperandKind::none) {
            stock.emplace_back(spec(each).name);
        }
    }
    for (int times = 0; times < 4; ++times) {
        stock.insert(stock.end(), {"0",      "0",      "1",      "2",          "-1",     "0.5",
                                   "1/x",    "LN",     "÷",      "-",          "ENTER",  "x<>y",
                                   "STO A",  "STO i",  "STO(i)", "STO÷ B",     "STO- A", "RCL A",
                                   "RCL÷ A", "RCL(i)", "x<> B",  "DSE A",      "ISG(i)", "CLVARS",
                                   "GTO B",  "GTO C",  "XEQ C",  "GTO(i)",     "x=0?",   "x<y?",
                                   "SF 1",   "CF 1",   "FS? 1",  "CF 6|FS? 6", "SF 11",  "LASTx"});
    }
    std::mt19937 random{16};
    int found = 0;
    for (int round = 0; round < 600; ++round) {
        const std::string text = random_routines(random, stock, 7);
        const Program program = program_in(text);
        for (const DeadEnd& end : find_dead_ends(program, {label_named('A')})) {
            ++found;
            for (int trial = 0; trial < 12; ++trial) {
                const Status ending = ending_of_run(program, random);
                REQUIRE_MESSAGE((is_error(ending) || (end.may_loop && ending == Status::ok)), text);
            }
        }
    }
    CHECK(found > 100);
}

}  // namespace hp32
