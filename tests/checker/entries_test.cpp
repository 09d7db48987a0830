#include "emulator/checker/entries.h"

#include "tests/checker/listings.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

std::string entry_labels(const std::string& text) {
    std::string labels;
    for (const EntryPoint& entry : entries_of(program_in(text))) {
        labels += entry.label == no_label ? "-" : label_name(entry.label);
    }
    return labels;
}

}  // namespace

TEST_CASE("the entries are the labels that nothing else leads to") {
    CHECK(entry_labels("LBL S|RTN|LBL A|XEQ S|LBL L|GTO L|LBL B|FN= F|SOLVE X|RTN|LBL F") == "AB");
    CHECK(entry_labels("LBL A|STOP|LBL B|RTN") == "AB");
    CHECK(entry_labels("1|+|RTN|LBL B") == "-B");
    CHECK(entry_labels("LBL A|GTO B|LBL B|GTO A") == "A");
    CHECK(entry_labels("LBL M|XEQ(i)|RTN|LBL A|1|RTN|LBL B|2|RTN|LBL Q|INPUT Q|RTN") == "MQ");
    CHECK(entry_labels("; example: 2 XEQ S => 4.0000|LBL A|XEQ S|RTN|LBL S|x²|RTN") == "SA");
}

TEST_CASE("an entry tells what it asks for, reads and writes") {
    const Program program = program_in(
        "LBL A|CLVARS|INPUT N|INPUT B|STO+(i)|SF 10|EQN: HELLO|CF 10|EQN: P×N|FS? 1|SF 2|RTN|"
        "LBL B|RTN");
    const std::vector<EntryPoint> entries = entries_of(program);
    CHECK(entry_text(entries.at(0)) ==
          "XEQ A asks for N and B; reads N P i (i); writes B N (i); clears all variables; "
          "tests flag 1; changes flags 2, 10");
    CHECK(entry_text(entries.at(1)) == "XEQ B has no prompts");
}

TEST_CASE("Hanoi starts at H") {
    const auto entries = entries_of(calculator_from("programs/hanoi.hp32").program());
    REQUIRE(entries.size() == 1);
    CHECK(entry_text(entries[0]).starts_with("XEQ H asks for A, B and C;"));
}

}  // namespace hp32
