#include <doctest/doctest.h>

#include <random>

#include "emulator/memory/memory_file.h"
#include "emulator/text/text.h"
#include "tests/keypad/keypad_driver.h"

namespace hp32 {

TEST_CASE("typing the characters of any test script does what the script does") {
    int compared = 0;
    for (const std::string file : {"manual", "entry", "programming", "equations"}) {
        std::optional<KeypadDriver> typed;
        Calculator played;
        for (std::string row :
             rows_of(project_file(std::string{"tests/scripts/"} + file + ".keys"))) {
            if (row.starts_with("== ")) {
                played = Calculator{row.ends_with("@ 32s") ? model_32s : model_32sii};
            }
            if (row.starts_with('{')) {
                std::ranges::replace(row, ';', '\n');
                played = calculator_with(row.substr(1, row.size() - 2), played.model());
            }
            if (row.starts_with("== ") || row.starts_with('{')) typed.emplace(played);
            const std::size_t arrow = row.find(" =>");
            if (arrow == std::string::npos) continue;
            CAPTURE(row);
            play(played, row.substr(0, arrow));
            typed->type(row.substr(0, arrow + 1));
            // The keypad waits out each PSE, which a test has no time for.
            if (typed->calculator().paused()) typed.emplace(played);
            CHECK(typed->display() == played.display().text);
            CHECK((write_state(typed->calculator()) == write_state(played)));
            ++compared;
        }
    }
    CHECK(compared > 300);
}

TEST_CASE("typing the characters of a random script does what the script does") {
    const std::vector<std::string_view> words = words_of(
        "1 25 -3 .5 1E3 -2E4 1.3.4 0 E . + - * / +/- 1/x 10^x /c ->HMS x<>y x^2 y^x ENTER C <- R/S "
        "STO RCL STO+ RCL* RCL(i) A i (i) X XEQ GTO VIEW INPUT LBL RTN FIX SF 4 10 SST BST PRGM "
        "SHOW "
        "HEX BIN DEC 1F FDISP MEM VAR PGM CLEAR ALL Y N MODES HYP CMPLX SIN PI x=0? %CHG Σ+ n "
        "EQN EQ[X^2-A] SOLVE FN= [LS] [RS] [7] [STO]");
    std::mt19937 random{32};
    for (int round = 0; round < 500; ++round) {
        Calculator played = calculator_with("LBL A\nINPUT X\nVIEW X\n2\n×\nRTN",
                                            round % 4 == 0 ? model_32s : model_32sii);
        KeypadDriver typed{played};
        std::string script;
        for (int count = 0; count < 12; ++count) {
            const std::string word = std::string{words[random() % words.size()]} + " ";
            // Among equations the keypad takes for text what a script would refuse or misread.
            const bool is_text =
                played.state().edits_equations() && word.size() == 2 && ascii::is_letter(word[0]);
            Calculator next = played;
            if (is_text || play_script(next, word, {.step_limit = 1000})) continue;
            played = next;
            typed.type(word);
            script += word;
            CAPTURE(script);
            REQUIRE(typed.display() == played.display().text);
            REQUIRE((write_state(typed.calculator()) == write_state(played)));
        }
    }
}

TEST_CASE("what a page says works in either case, with no space after it") {
    for (const std::string keys : {"XEQ H 3 R/S 1 R/S 3 R/S", "xeq h 3 r/s 1 r/s 3 r/s",
                                   "xeq\nh3\\1\\3\\", "XEQ H 3 R/S\n1 R/S\n3 R/S\n"}) {
        KeypadDriver keypad{calculator_from("programs/hanoi.hp32")};
        keypad.type(keys);
        CHECK(keypad.display() == "S=1.0000");
    }
}

TEST_CASE("digits and operators act at once, and longer words take them back") {
    for (const auto& [keys, display] : std::initializer_list<std::pair<std::string, std::string>>{
             {"6\n2-3*", "12.0000"},
             {"1\n2\n3+-", "-4.0000"},
             {"8\n1/2+", "10.0000"},
             {"4 1/x ", "0.2500"},
             {"2 10^x ", "100.0000"},
             {"5 +/-", "-5_"},
             {"7\n-3 *", "-21.0000"},
             {"2\n1e3*", "2,000.0000"},
             {"9sqrt 1+", "4.0000"},
             {"fix 10 1\n", "1.0000000000"},
             {"modes . .5", "0.5_"},
             {"16 sqr\t\n", "4.0000"},
             {"1 acosh ", "0.0000"},
             {"1\n2 roll dn ", "1.0000"},
             {"4 sto i 5 sto I rcl i", "4.0000"}}) {
        KeypadDriver keypad;
        keypad.type(keys);
        CHECK(keypad.display() == display);
    }
}

TEST_CASE("an equation can be typed as plain text") {
    for (const std::string text : {"P*V=N*R*T", "p*v = n*r*t", "P * V = N * R * T"}) {
        KeypadDriver keypad;
        keypad.type(std::string{"eqn "} + text + "\n");
        CHECK(keypad.display() == "P×V=N×R×T");
        keypad.type("solve P 2\\.005\\.0821\\297.1\\");
        CHECK(keypad.display() == "P=0.0610");
        CHECK(keypad.shows("root at 0.06098"));
    }
    KeypadDriver keypad;
    keypad.type("eqn 2*x^2-sin(x)\nC = 2*PI*R\nE =m*c^2\nsin (x)+1\n");
    CHECK(keypad.calculator().program().equations.to_vector() ==
          std::vector<std::string>{"2×X^2-SIN(X)", "C=2×π×R", "E=M×C^2", "SIN(X)+1"});
}

TEST_CASE("an unknown name is refused with a suggestion, and a half-typed one is explained") {
    KeypadDriver keypad;
    keypad.type("4 sqtr ");
    CHECK(keypad.shows("did you mean SQRT?"));
    CHECK(keypad.display() == "4_");
    keypad.type("sin");
    CHECK(keypad.shows("SIN: The sine of X."));
}

TEST_CASE("any key can be undone and redone, CLEAR ALL included") {
    KeypadDriver keypad{calculator_from("programs/hanoi.hp32")};
    keypad.type("12");
    keypad.control('Z');
    CHECK(keypad.display() == "1_");
    keypad.type("clear all y");
    CHECK(keypad.calculator().program().lines.empty());
    keypad.control('Z');
    CHECK(keypad.calculator().program().lines.size() == 135);
    keypad.type("redo ");
    CHECK(keypad.calculator().program().lines.empty());
}

TEST_CASE("a running program is interrupted by C or R/S, and by nothing else") {
    for (const std::string stop : {"\\", "r/s", "c "}) {
        KeypadDriver keypad{calculator_with("LBL A\nPSE\nGTO A")};
        keypad.type("xeq a 5 sin ");
        CHECK(keypad.calculator().running());
        keypad.type(stop);
        CHECK(!keypad.calculator().running());
        CHECK(keypad.display() == "0.0000");
    }
}

TEST_CASE("keys sent in one burst wait for each halt, and a later key still stops the run") {
    KeypadDriver keypad{calculator_with("LBL A\nINPUT N\nSTOP\n2\n×\nRTN\nLBL E\nPSE\nGTO E")};
    keypad.type_at_once("XEQ A 5 R/S R/S 1 + ");
    CHECK(keypad.display() == "11.0000");

    keypad.type_at_once("XEQ E 7 R/S ");
    CHECK(keypad.calculator().running());
    keypad.type("\\");
    CHECK(!keypad.calculator().running());
    CHECK(keypad.display() == "11.0000");
    CHECK(keypad.shows("are dropped"));
    keypad.type_at_once("XEQ E ");
    keypad.type("\\");
    CHECK(!keypad.shows("waiting"));
}

TEST_CASE("the keypad says why a key did nothing") {
    KeypadDriver keypad{Calculator{model_32s}};
    keypad.type("eqn ");
    CHECK(keypad.shows("Ctrl-N changes to the HP-32SII"));
    keypad.type("bin 12");
    CHECK(keypad.shows("no such digit"));
    keypad.type(" xeq q");
    CHECK(keypad.shows("there is no LBL Q"));
}

}  // namespace hp32
