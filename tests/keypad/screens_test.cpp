#include <doctest/doctest.h>

#include "tests/keypad/keypad_driver.h"

namespace hp32 {

TEST_CASE("at 80×24 each keypad has all its keys, legends and panes") {
    for (const Model& model : {model_32s, model_32sii}) {
        KeypadDriver keypad{calculator_from("programs/hanoi.hp32", model)};
        for (const KeyCap& cap : keyboard(model.family)) {
            for (const Legend& legend : {cap.plain, cap.left, cap.right}) {
                CAPTURE(legend.text);
                if (legend.text != "LS" && legend.text != "RS" && legend.text != "SHIFT")
                    CHECK(keypad.shows(legend.text));
            }
        }
        CHECK(keypad.shows("XEQ H"));
        keypad.type("xeq h 3\\1\\3\\");
        for (const std::string part :
             {"Stack", "A=3", "3 of 7", "Tape", "VIEW S", "take a disc", "R/S \\", "Ctrl-Q quit"}) {
            CHECK_MESSAGE(keypad.shows(part), std::string{part});
        }
    }
}

TEST_CASE("every screen survives any size, and is pure ASCII where it has to be") {
    for (const std::string keys :
         {"", "\\\\\\", "mem ", "?", "debug ssw", "hanoi mmc", "hanoi 7e\t", "hanoi i9m", "open ",
          "model 2eqn x^2-2\nsolve x ", "model 2eqn x\ninteg x graph "}) {
        CAPTURE(keys);
        KeypadDriver keypad{calculator_from("programs/hanoi.hp32")};
        keypad.type(std::string{"xeq h 3\\1\\3\\"} + keys);
        for (const auto& [width, height] : {std::pair{1, 1},
                                            {7, 60},
                                            {40, 12},
                                            {57, 21},
                                            {79, 23},
                                            {80, 24},
                                            {112, 33},
                                            {200, 3},
                                            {250, 70}}) {
            CHECK(rows_of(keypad.screen(width, height)).size() == height);
            const std::string plain = keypad.screen(width, height, false);
            CHECK(std::ranges::all_of(plain,
                                      [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
        }
    }
}

TEST_CASE("text that holds control characters stays text") {
    KeypadDriver keypad{calculator_with("LBL A ; \x1b[2J\x07 \xc2\x9b 31m\nRTN")};
    const auto is_harmless = [&] {
        return keypad.screen().find_first_of("\x1b\x07\x9b") == std::string::npos;
    };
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
    keypad.screen();
    const Layout layout = lay_out({0, 0, 80, 24}, Family::hp32sii);
    for (const std::size_t key : {20, 0}) {
        keypad.send(
            {.kind = Event::Kind::click, .x = layout.keys[key].x + 3, .y = layout.keys[key].y + 1});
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
    KeypadDriver keypad{calculator_from("programs/hanoi.hp32")};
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

TEST_CASE("hints are left out whole when they do not fit, and the way out stays") {
    KeypadDriver keypad{calculator_from("programs/hanoi.hp32")};
    CHECK(rows_of(keypad.screen(40, 12)).back().find("Ctrl-Q quit") != std::string::npos);
    keypad.control('D');
    CHECK(keypad.shows("+ - speed  q keypad"));
}

TEST_CASE("the small tower follows a run of Hanoi, and nothing else") {
    KeypadDriver keypad{calculator_from("programs/hanoi.hp32")};
    const auto tower = [&] { return keypad.app().desk().now().watch.tower(); };
    keypad.type("3 sto a 1 sto b 3 sto c view s ");
    CHECK(!tower());
    keypad.type("xeq h 2\\1\\3\\ view t \\");
    CHECK(tower().value().moves() == 1);
    keypad.type("c clear all y");
    CHECK(!tower());
}

TEST_CASE("the plot stays for as long as the answer is shown") {
    KeypadDriver keypad;
    keypad.type("EQ[X^2-2] solve x show ");
    CHECK(keypad.shows("root at 1.414 "));
    keypad.type("2");
    CHECK(!keypad.shows("root at"));
}

TEST_CASE("help finds any function") {
    KeypadDriver keypad;
    keypad.type("?atanh");
    CHECK(keypad.shows("inverse hyperbolic tangent"));
    CHECK(!keypad.shows("Undo"));
}

}  // namespace hp32
