// What the fuzzers have found, as plain cases with their right values.

#include <doctest/doctest.h>

#include "emulator/listing/loader.h"
#include "emulator/memory/memory_file.h"
#include "tests/support/fixtures.h"

namespace hp32 {

TEST_CASE("a control character in an unfinished equation does not reach the display") {
    Calculator calculator;
    calculator.type_equation("A\x1B[2J\xC3");
    CHECK(calculator.display().text == "A\uFFFD[2J\uFFFD■");
}

TEST_CASE("a no-break space in a typed equation is a space") {
    Calculator calculator;
    play(calculator, "EQ[A\u00A0+\u200BB]");
    CHECK(calculator.display().text == "A+B");
}

TEST_CASE("memory keeps an equation that has only an odd space") {
    const Calculator calculator = calculator_with("A01 LBL A\nA02 EQN: \"\\xA0;\"\n");
    const ReadState read = read_state(write_state(calculator));
    REQUIRE(read.calculator);
    CHECK(read.calculator->program().lines.to_vector().at(1).equation == "\u00A0");
}

TEST_CASE("a .d32 file cannot set a flag that the model lacks") {
    const Loaded loaded =
        load_listing("# FLAGS\nF2\nF8\n\n# PROGRAM\nPGM\nLBL A\nPGMEND\n", {.model = model_32s});
    REQUIRE(loaded.listing);
    CHECK(loaded.listing->saved.value().modes.flags == 1U << 2);
    CHECK(loaded.diagnostics.back().message == "the HP-32S has no flag 8, so it is dropped");
    CHECK(read_state(write_state(Calculator{*loaded.listing, loaded.model})).calculator);
}

}  // namespace hp32
