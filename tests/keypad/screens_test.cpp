#include <doctest/doctest.h>

#include <fstream>

#include "emulator/controller/opening.h"
#include "tests/keypad/keypad_driver.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

struct Picture {
    std::string name;
    std::string keys;
    int width = 80;
    int height = 24;
};

/// Each starts from the first memory.
const std::vector<Picture>& pictures() {
    static const std::vector<Picture> all{{"first-start", ""},
                                          {"hanoi-on-the-keys", R"(model 2xeq h 3\1\3\\\)"},
                                          {"large", R"(model 2xeq h 3\1\3\\\)", 120, 40},
                                          {"program-entry", "model 2gto m prgm sst sst "},
                                          {"heat", R"(model 2xeq h 3\1\3\heat )"},
                                          {"check", "check "},
                                          {"menu", "mem "},
                                          {"refused-word", "30 sinn 2 *\r"},
                                          {"cure", "prgm lbl a"},
                                          {"equations", "model 2eqn x^2-2\rp*v=n*r"},
                                          {"root", "model 2eqn x^2-2\rsolve x"},
                                          {"graph",
                                           "model 2\x06"
                                           "0\r2 eqn x^2\rinteg x graph "},
                                          {"question", "model 2eqn exp(-x^2)\r"},
                                          {"save", "save /no/such/folder/"},
                                          {"help", "?complex"},
                                          {"debugger", R"(xeq h 3\1\3\debug SSb)"},
                                          {"visualiser", "hanoi mmc"},
                                          {"visualiser-large", "hanoi 7e", 120, 40}};
    return all;
}

}  // namespace

TEST_CASE("each screen is as in its picture, which HP32_UPDATE=1 renews") {
    for (const Picture& picture : pictures()) {
        KeypadDriver keypad{first_memory(), {.is_continuous = true}};
        keypad.type(picture.keys);
        const std::string screen = keypad.screen(picture.width, picture.height);
        const std::string file = "tests/keypad/screens/" + picture.name + ".txt";
        if (std::getenv("HP32_UPDATE") != nullptr) {
            std::ofstream{HP32_SOURCE_DIR "/" + file} << screen;
        }
        CHECK_MESSAGE((screen == project_file(file)), file, " differs from:\n", screen);
    }
}

TEST_CASE("at 80×24 each keypad has all its legends") {
    for (const Model& model : models) {
        KeypadDriver keypad{Calculator{model}};
        const std::string screen = keypad.screen();
        for (const KeyView& key : faceplate_view(model.family)) {
            if (key.role == KeyView::Role::left_shift || key.role == KeyView::Role::right_shift) {
                continue;
            }
            for (const std::string_view legend : {key.legend, key.left_legend, key.right_legend}) {
                CHECK_MESSAGE(screen.find(legend) != std::string::npos, std::string{legend});
            }
        }
    }
}

TEST_CASE("each screen can be drawn at any size, and has a stand-in for each symbol in ASCII") {
    for (const Picture& picture : pictures()) {
        CAPTURE(picture.name);
        KeypadDriver keypad{first_memory()};
        keypad.type(picture.keys);
        for (const auto& size :
             {std::pair{1, 1}, {7, 60}, {40, 12}, {57, 21}, {79, 23}, {112, 33}, {200, 3}}) {
            CHECK(is_ascii(keypad.screen(size.first, size.second, false)));
        }
        // A symbol with no stand-in would become a question mark.
        CHECK(std::ranges::count(keypad.screen(111, 60, false), '?') ==
              std::ranges::count(keypad.screen(111, 60), '?'));
    }
}

TEST_CASE("a box that covers half of a wide character leaves each row as wide as the screen") {
    KeypadDriver keypad{
        calculator_with("LBL A\n" + repeated("SIN ; " + repeated("漢", 14) + "\n", 40))};
    keypad.type("open ");
    for (const int width : {120, 122}) {
        const Canvas canvas = keypad.canvas(width, 40);
        REQUIRE(canvas.row_text(20).find("漢") != std::string::npos);
        for (int y = 0; y < 40; ++y) CHECK(text_width(canvas.row_text(y)) == width);
    }
}

TEST_CASE("text that holds control characters stays text") {
    KeypadDriver keypad{calculator_with("LBL A ; \x1b[2J\x07 \xc2\x9b 31m\nRTN")};
    const auto is_harmless = [&] {
        return keypad.screen().find_first_of("\x1b\x07\x9b") == std::string::npos;
    };
    keypad.type("gto a");
    CHECK(keypad.shows("[2J"));
    CHECK(is_harmless());
    keypad.control('O');
    keypad.paste("/no/such\x1b]0;title\x07");
    CHECK(is_harmless());
    keypad.type("\n");
    CHECK(keypad.shows("cannot read"));
    CHECK(is_harmless());
}

TEST_CASE("a click presses the key under it, which lights up") {
    KeypadDriver keypad;
    const Layout layout = lay_out({0, 0, 80, 24}, Family::hp32sii);
    for (const std::size_t key : {20, 0}) {
        const int x = layout.keys[key].x + 3;
        const int y = layout.keys[key].y + 1;
        CHECK(keypad.canvas().cell(x, y).style == Style::key);
        keypad.send({InputEvent::Kind::click, "", x, y});
        CHECK(keypad.canvas().cell(x, y).style == Style::key_lit);
    }
    CHECK(keypad.display() == "3.0000");
}

TEST_CASE("a run made on the keys can be stepped back in the debugger, and goes on from there") {
    KeypadDriver keypad{calculator_with("LBL A\nINPUT N\n3\n-\n1/x\nRTN")};
    keypad.type("xeq a 3\\debug ");
    CHECK(keypad.shows("DIVIDE BY 0"));
    CHECK(keypad.shows("A04: Subtract 3 from 3, giving 0."));
    keypad.type("SS");
    CHECK(keypad.shows("A02: Take 3 for N."));
    keypad.type("q7 \\");
    CHECK(keypad.display() == "0.2500");
}

TEST_CASE("the visualiser marks the matching line in each language") {
    KeypadDriver keypad{first_memory()};
    keypad.type("hanoi clll");
    for (const std::string row : {"▶    if n == 1:", "▶  « IF n 1 ==", "▶  if (n == 1) {",
                                  "▶  if (n == 1) {", "▶  if (n == 1) {"}) {
        CHECK_MESSAGE(keypad.shows(row), std::string{row});
        keypad.type("g");
    }
    keypad.type("mm\t");
    CHECK(keypad.shows("2 1→2 disc 2"));
    CHECK(keypad.shows("M(2, 1, 2)"));
}

TEST_CASE("? gives help in the debugger and the visualiser, and goes back to them") {
    for (const std::string screen : {"debug ", "hanoi "}) {
        KeypadDriver keypad{first_memory()};
        keypad.type(screen);
        const std::string before = keypad.screen();
        keypad.type("?");
        CHECK(rows_of(keypad.screen())[1].find(screen == "debug " ? "Debugger:" : "Visualiser:") !=
              std::string::npos);
        keypad.type("q");
        CHECK(keypad.screen() == before);
    }
}

TEST_CASE("hints are left out whole when they do not fit, and the way out stays") {
    KeypadDriver keypad{first_memory()};
    CHECK(rows_of(keypad.screen(50, 12)).back() == " Type XEQ H to start Hanoi  Ctrl-Q quit");
}

TEST_CASE("shrink proposes a smaller program, which one key takes") {
    KeypadDriver keypad{calculator_with("LBL A\n1\nXEQ B\nRTN\nSIN\nLBL B\nx²\nRTN")};
    keypad.type("shrink ");
    CHECK(keypad.calculator().program().lines.size() == 8);
    keypad.type("t");
    CHECK(keypad.calculator().program().lines.size() < 8);
    keypad.type("undo ");
    CHECK(keypad.calculator().program().lines.size() == 8);
}

TEST_CASE("keys that were typed ahead do not choose the meaning of an equation") {
    KeypadDriver keypad;
    keypad.type("eqn exp(-x^2)\r2\r");
    CHECK(keypad.shows("Which is meant?"));
    keypad.type("1");
    CHECK(keypad.calculator().program().equations[0] == "EXP(-(X^2))");
}

TEST_CASE("the free bytes are shown wherever i points") {
    KeypadDriver keypad{first_memory()};
    keypad.type("3 sto i");
    CHECK(keypad.shows("187.5 free (i)→C"));
}

TEST_CASE("the plot stays for as long as the answer is shown") {
    KeypadDriver keypad;
    keypad.type("EQ[X^2-2] solve x show ");
    CHECK(keypad.shows("root at 1.414"));
    keypad.type("2");
    CHECK(!keypad.shows("root at"));
}

}  // namespace hp32
