#include <doctest/doctest.h>

#include "emulator/instructions/lookup.h"
#include "emulator/listing/loader.h"
#include "emulator/memory/memory_file.h"
#include "emulator/memory/merging.h"
#include "emulator/memory/program_memory.h"
#include "tests/support/fixtures.h"

namespace hp32 {

namespace {

Calculator reopened(const Calculator& calculator) {
    ReadState read = read_state(write_state(calculator));
    REQUIRE_MESSAGE(read.calculator.has_value(), read.fault.message);
    CHECK(write_state(*read.calculator) == write_state(calculator));
    return *read.calculator;
}

std::string steps_text(const Calculator& calculator) {
    std::string text;
    for (const Line& line : calculator.program().lines) text += instruction_text(line) + ";";
    return text;
}

}  // namespace

TEST_CASE("memory fills to the byte") {
    // 245 lines leave 16.5 of the 384 bytes: two variables and no third.
    Calculator calculator =
        calculator_with("LBL A\nSTO C\n" + repeated("ENTER\n", 243), model_32sii);
    play(calculator, "1 STO A STO B STO i MEM");
    CHECK(calculator.display().text == "000.5 VAR PGM");
    for (const std::string keys : {"STO C", "STO+ C", "x<> C", "ISG C", "Σ+", "PRGM SIN",
                                   "FN= A SOLVE A", "EQN RCL A", "XEQ A"}) {
        CAPTURE(keys);
        Calculator full = calculator;
        play(full, std::string{"C "} + keys);
        CHECK(full.display().text == "MEMORY FULL");
        CHECK(full.machine().variables == calculator.machine().variables);
        CHECK(full.machine().stack == calculator.machine().stack);
    }
    play(calculator, "C 2 STO A 0 STO B 3 STO C");
    CHECK(calculator.display().text == "3.0000");
}

TEST_CASE("SOLVE and ∫ need 33.5 and 140 bytes") {
    const auto outcome = [](int lines, const char* keys) {
        Calculator calculator =
            calculator_with("LBL F\nRCL X\nRTN\n" + repeated("ENTER\n", lines - 3), model_32sii);
        play(calculator, std::string{"FN= F 1 STO X 0 ENTER 2 "} + keys);
        return calculator.display().text;
    };
    CHECK(outcome(228, "SOLVE X") == "X=0.0000");
    CHECK(outcome(229, "SOLVE X") == "MEMORY FULL");
    CHECK(outcome(157, "∫ X") == "∫=2.0000");
    CHECK(outcome(158, "∫ X") == "MEMORY FULL");
}

TEST_CASE("lines past 99 have the calculator's names, and GTO . reaches them") {
    Calculator calculator = calculator_with("LBL A\n" + repeated("ENTER\n", 320), model_expanded);
    for (const std::string name : {"A99", "A.00", "A,05", "A301"}) {
        play(calculator, "GTO . " + name);
        CHECK(calculator.program().line_name(calculator.machine().pc) == name);
    }
    CHECK(calculator.machine().pc == 301);
}

TEST_CASE("a model switch keeps memory, or is refused with the reason") {
    Calculator calculator = calculator_from("programs/hanoi.hp32");
    play(calculator, "XEQ H 2 R/S 1 R/S 3 R/S");
    CHECK(!switch_model(calculator, model_32sii));
    CHECK(play(calculator, "R/S") == std::vector<std::string>{"T=2.0000"});

    for (const auto& [keys, reason] :
         {std::pair{"SF 8", "flag 8"}, {"EQ[A]", "equation"}, {"PRGM R↑", "R↑"}}) {
        Calculator richer = calculator;
        play(richer, keys);
        CHECK(switch_model(richer, model_32s).value().reason.find(reason) != std::string::npos);
        CHECK(richer.model() == model_32sii);
    }
    Calculator roomy = calculator_with(repeated("ENTER\n", 257), model_expanded);
    CHECK(switch_model(roomy, model_32sii).value().reason ==
          "the program takes 385.5 bytes, and the HP-32SII has 384");
}

TEST_CASE("a listing replaces only the routines that it clashes with") {
    Calculator calculator = calculator_with("LBL A\n1\nLBL B\n2\nRTN\nLBL C\n3\nRTN", model_32s);
    const Listing listing = *load_listing("LBL B\nR↑\nRTN\nLBL D\nRTN").listing;
    CHECK(label_list(clashing_labels(calculator.program(), listing)) == "LBL B");
    CHECK(add_listing(calculator, listing, model_32sii).has_value());
    CHECK(!add_listing_to_any_model(calculator, listing, model_32sii));
    CHECK(calculator.model() == model_32sii);
    CHECK(steps_text(calculator) == "LBL A;1;LBL B;R↑;RTN;LBL D;RTN;LBL C;3;RTN;");
    CHECK(holds_listing(calculator.program(), listing));
}

TEST_CASE("a listing is placed so that no routine runs on into a stranger, or else that is told") {
    struct Case {
        std::string memory;
        std::string added;
        std::string merged;
        std::vector<std::string> warnings;
    };
    for (const Case& each :
         std::vector<Case>{{"LBL A\nRTN\nLBL B\nRTN", "LBL A\n1", "LBL B;RTN;LBL A;1;", {}},
                           {"LBL A\nx=0?\nRTN", "LBL B\nRTN", "LBL B;RTN;LBL A;x=0?;RTN;", {}},
                           {"LBL A\n1",
                            "LBL B\n2",
                            "LBL A;1;LBL B;2;",
                            {"A run through LBL A now goes on into LBL B, not the end."}},
                           {"LBL A\n1\nLBL B\nRTN",
                            "LBL C\nRTN\nLBL B\nRTN",
                            "LBL A;1;LBL C;RTN;LBL B;RTN;",
                            {"A run through LBL A now goes on into LBL C, not LBL B."}},
                           {"LBL A\nXEQ B\nRTN\nLBL B\nRTN",
                            "LBL B\n2\nRTN",
                            "LBL A;XEQ B;RTN;LBL B;2;RTN;",
                            {"A replaced routine is still used by LBL A."}}}) {
        CAPTURE(each.merged);
        Calculator calculator = calculator_with(each.memory);
        const Listing listing = *load_listing(each.added).listing;
        CHECK(merge_warnings(calculator.program(), listing) == each.warnings);
        CHECK(!add_listing(calculator, listing, model_32sii));
        CHECK(steps_text(calculator) == each.merged);
    }
}

TEST_CASE("memory text keeps a run in progress, with its comments") {
    Calculator calculator = calculator_from("programs/hanoi.hp32");
    play(calculator, "XEQ H 3 R/S 1");
    calculator = reopened(calculator);
    CHECK(calculator.display().text == "B?1.0000");
    play(calculator, "R/S 3 R/S");
    Calculator later = reopened(calculator);
    CHECK(later.display().text == "S=1.0000");
    CHECK(later.program().lines.to_vector() == calculator.program().lines.to_vector());
    CHECK(play(later, repeated("R/S ", 14)).back() == "Z=7.0000");
}

TEST_CASE("SOLVE and ∫ can be interrupted, saved and resumed at any line") {
    for (const std::string start : {"0 STO X 9 SOLVE", "FIX 2 0 ENTER 3 ∫"}) {
        Calculator whole = calculator_with("LBL F\nRCL X\nRCL× X\nRCL× X\n2\n-\nRTN");
        play(whole, std::string{"FN= F "} + start);
        Calculator broken = whole;
        play(whole, "X");
        broken.perform(Letter{letter_number('X')});
        int breaks = 0;
        for (broken.advance(5); broken.running(); broken.advance(5), ++breaks) {
            CHECK((broken.display().text == "SOLVING" || broken.display().text == "INTEGRATING"));
            broken = reopened(broken);
            broken.perform(Control::run_stop);
        }
        CHECK(breaks > 5);
        CHECK(broken.machine().stack == whole.machine().stack);
        CHECK(broken.display().text == whole.display().text);
    }
}

TEST_CASE("an equation that is still being keyed is kept") {
    Calculator calculator;
    play(calculator, "EQN RCL A + 2");
    CHECK(reopened(calculator).display().text == "A+2");
}

TEST_CASE("a version 1 memory file opens whole") {
    // It was left by: RAD FIX 2 SF 1 16 /c FIX 2 7 SEED 3 ENTER 4 Σ+ EQ[A^2-B] C, then SOLVE X on
    // routine F, which stopped at its prompt for B.
    Calculator calculator =
        read_state(project_file("tests/calculator/memory-version-1.txt")).calculator.value();
    CHECK(calculator.display().text == "B?0.00");
    CHECK(calculator.display().is_lit(Annunciator::radians));
    CHECK(calculator.display().is_lit(Annunciator::flag_1));
    CHECK(calculator.program().equations.to_vector() == std::vector<std::string>{"A^2-B"});
    CHECK(calculator.program().line(2).comment == "the square");
    CHECK(play(calculator, "49 R/S Σxy") == std::vector<std::string>{"X=7.00"});
    CHECK(calculator.display().text == "12.00");
    Calculator seeded;
    play(seeded, "7 SEED");
    CHECK(calculator.machine().seed == seeded.machine().seed);
    CHECK(calculator.machine().modes.denominator_limit == 16);
}

TEST_CASE("a damaged, cut or newer memory file is refused") {
    const std::string text = project_file("tests/calculator/memory-version-1.txt");
    for (std::size_t length = 0; length + 1 < text.size(); ++length) {
        CHECK(!read_state(text.substr(0, length)).calculator);
    }
    const std::vector<std::string> rows = rows_of(text);
    for (const std::string& lost : rows) {
        if (lost.empty() || lost.starts_with(';')) continue;
        CAPTURE(lost);
        std::string rest;
        for (const std::string& row : rows) rest += &row == &lost ? "" : row + "\n";
        CHECK(!read_state(rest).calculator);
    }
    const auto with = [&](const std::string& from, const std::string& to) {
        return read_state(std::string{text}.replace(text.find(from), from.size(), to));
    };
    CHECK(with("version 1", "version 3").fault.message.find("newer") != std::string::npos);
    CHECK(!with("pointer 2", "pointer 99").calculator);
    CHECK(!with("returns search", "returns none").calculator);
    CHECK(with("places 2", "places two").fault.row > 0);
}

}  // namespace hp32
