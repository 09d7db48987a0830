#include "emulator/checker/reach.h"

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "tests/checker/listings.h"

namespace hp32 {
namespace {

std::string asked_by_a(const std::string& text, const Modes& modes = {}) {
    std::string names;
    for (const Operand variable : reach_from(program_in(text), label_named('A'), modes).asks) {
        names += operand_text(op("INPUT"), variable);
    }
    return names;
}

}  // namespace

TEST_CASE("a label asks for what a run can come to, in order") {
    CHECK(asked_by_a("LBL A|x²|RTN|LBL B|INPUT B|RTN") == "");
    CHECK(asked_by_a("LBL A|x²|LBL B|INPUT B|RTN") == "B");
    CHECK(asked_by_a("LBL A|x=0?|RTN|INPUT i|INPUT(i)") == "i(i)");
    CHECK(asked_by_a("LBL A|INPUT Z|XEQ B|INPUT C|RTN|LBL B|x=0?|RTN|INPUT B|RTN") == "ZBC");
    CHECK(asked_by_a("LBL B|INPUT B|RTN|LBL A|GTO(i)|INPUT C") == "B");
    CHECK(asked_by_a("LBL A|XEQ B|INPUT C|LBL B|GTO B") == "");
}

TEST_CASE("an equation asks only under flag 11, which it clears") {
    CHECK(asked_by_a("LBL A|EQN: P×V|RTN") == "");
    CHECK(asked_by_a("LBL A|SF 11|EQN: P×V|EQN: T+1|RTN") == "PV");
    CHECK(asked_by_a("LBL A|SF 11|SF 10|EQN: HI|CF 10|EQN: T+1|RTN") == "T");
    CHECK(asked_by_a("LBL A|XEQ B|EQN: T+1|RTN|LBL B|SF 11|RTN") == "T");
    Modes prompting;
    prompting.set(Flag::prompt_equations, true);
    CHECK(asked_by_a("LBL A|EQN: P×V|RTN", prompting) == "PV");
    CHECK(asked_by_a("LBL A|CF 11|EQN: P×V|RTN", prompting) == "");
}

TEST_CASE("a search asks for all of its function's variables but the unknown") {
    const std::string functions = "|RTN|LBL F|INPUT X|INPUT P|RTN|LBL G|INPUT Y|RTN";
    CHECK(asked_by_a("LBL A|FN= F" + functions) == "");
    CHECK(asked_by_a("LBL A|FN= F|SOLVE X|RTN|INPUT Q" + functions) == "PQ");
    CHECK(asked_by_a("LBL A|FN= F|SOLVE X|RTN|FN= G|∫FN d Y" + functions) == "P");
    const Program program = program_in("LBL A|SOLVE X" + functions);
    CHECK_FALSE(reach_from(program, label_named('A')).can_prompt());
    CHECK(reach_from(program, label_named('A'), {}, label_named('G')).can_prompt());
}

TEST_CASE("the lines that a label reaches") {
    const Program program = program_in("1|LBL A|x=0?|GTO B|RTN|2|LBL B");
    CHECK(reach_from(program, label_named('A')).lines ==
          std::vector{false, false, true, true, true, true, false, true});
    CHECK(reach_from(program, no_label).lines[1]);
    CHECK(reach_from(program, label_named('Q')).lines == std::vector(8, false));
}

}  // namespace hp32
