#include <doctest/doctest.h>

#include "tests/keypad/keypad_driver.h"

namespace hp32 {

TEST_CASE("a paste is a key script or a listing, and prose is refused whole") {
    KeypadDriver keypad;
    keypad.paste("LBL A ; doubles\r\n2\r\n×\r\nRTN\r\n");
    CHECK(keypad.calculator().program().line(1).comment == "doubles");
    keypad.paste("21 XEQ A");
    CHECK(keypad.display() == "42.0000");
    for (const std::string prose : {"5 + C is what I would clear", "1 + a bad cab",
                                    "Dear all,\nENTER\n3\nis what I keyed."}) {
        CAPTURE(prose);
        keypad.paste(prose);
        CHECK((keypad.shows("refused") || keypad.shows("Not opened")));
        CHECK(keypad.display() == "42.0000");
        CHECK(keypad.calculator().program().lines.size() == 4);
    }
}

TEST_CASE("a label clash is named, with the choice to replace or cancel") {
    KeypadDriver keypad{calculator_with("LBL A\n1\nRTN\nLBL B\nRTN")};
    keypad.paste("LBL A\n2\nRTN");
    CHECK(keypad.shows("already has LBL A."));
    keypad.send({Event::Kind::escape});
    keypad.type("xeq a ");
    CHECK(keypad.display() == "1.0000");
    keypad.paste("LBL A\n2\nRTN");
    keypad.type("rxeq a ");
    CHECK(keypad.display() == "2.0000");
    CHECK(keypad.calculator().program().lines.size() == 5);
}

TEST_CASE("a listing that is opened behind another comes into view, and says what it breaks") {
    KeypadDriver keypad{calculator_from("programs/hanoi.hp32")};
    keypad.paste("LBL W\nRTN");
    CHECK(keypad.shows("▶W01"));
    keypad.paste("LBL Q\nRTN");
    CHECK(keypad.shows("still used by LBL M, LBL D."));
}

TEST_CASE("a listing is saved and opened with its comments, and a file is not replaced unasked") {
    ScratchFolder folder;
    KeypadDriver keypad{calculator_with("LBL A ; kept\nRTN\n; so is this")};
    keypad.type("prgm sst sin prgm ");
    keypad.control('Q');
    CHECK(keypad.shows("unsaved changes"));
    CHECK(!keypad.app().is_done());
    const std::string path = folder.write("mine.hp32", "precious");
    keypad.type("s" + path + "\n");
    CHECK(project_file(path) == "precious");
    keypad.type("r");
    CHECK(keypad.app().is_done());

    KeypadDriver other;
    other.type("open " + path + "\n");
    REQUIRE(other.calculator().program().lines.size() == 3);
    CHECK(other.calculator().program().line(1).comment == "kept");
    CHECK(other.calculator().program().footer.to_vector() ==
          std::vector<std::string>{"so is this"});
    other.control('Q');
    CHECK(other.app().is_done());
}

TEST_CASE("shipped programs are listed and opened, and the model can be changed") {
    KeypadDriver keypad;
    keypad.control('O');
    CHECK(keypad.shows("hanoi-iterative"));
    keypad.type("hanoi\n");
    CHECK(keypad.calculator().model() == model_32s);
    keypad.type("model 2sf 8 model 1");
    CHECK(keypad.shows("no flag 8"));
    CHECK(keypad.calculator().model() == model_32sii);
}

}  // namespace hp32
