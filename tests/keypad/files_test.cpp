#include <doctest/doctest.h>

#include "emulator/memory/memory_file.h"
#include "tests/keypad/keypad_driver.h"
#include "tests/support/fixtures.h"

namespace hp32 {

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
    CHECK(!keypad.app.is_done());
    const std::string path = folder.write("mine.hp32", "precious");
    keypad.type("s" + path + "\n");
    CHECK(keypad.shows("Replace all of it"));
    CHECK(project_file(path) == "precious");
    keypad.type("r");
    CHECK(keypad.app.is_done());

    KeypadDriver other;
    other.type("open " + folder.path());
    CHECK(other.shows("/mine.hp32"));
    other.type("m\t\n");
    REQUIRE(other.calculator().program().lines.size() == 3);
    CHECK(other.calculator().program().line(1).comment == "kept");
    CHECK(other.calculator().program().footer.to_vector() ==
          std::vector<std::string>{"so is this"});
    other.control('Q');
    CHECK(other.app.is_done());
}

TEST_CASE("a corrected page can be pasted while the box that refused it is open") {
    KeypadDriver keypad;
    keypad.paste("A01 LBL A\nA02 SQTR");
    CHECK(keypad.shows("Not opened"));
    keypad.paste("A01 LBL A\nA02 SQRT");
    CHECK((!keypad.shows("Not opened") && keypad.calculator().program().lines.size() == 2));
}

TEST_CASE("shipped programs are listed and opened, and Ctrl-Q works under a dialog") {
    KeypadDriver keypad;
    keypad.type("open han");
    CHECK(keypad.shows("hanoi-iterative"));
    keypad.type("oi\n");
    CHECK(keypad.calculator().model() == model_32s);
    keypad.type("open /no/such/file\n");
    CHECK(keypad.shows("cannot read"));
    keypad.control('Q');
    CHECK(keypad.app.is_done());
}

TEST_CASE(
    "a memory file that was deleted or overwritten is written again, and no listing goes over it") {
    ScratchFolder folder;
    const std::string path = folder.path("memory");
    auto memory = std::make_unique<ContinuousMemory>(path);
    REQUIRE(memory->lock({}));
    App app{calculator_with("LBL A\nRTN"), {.is_continuous = true}, std::move(memory)};
    app.tick({});
    const std::string kept = project_file(path);
    std::filesystem::remove(path);
    for (const InputEvent& event : Decoder{Time{}}.decode("save " + path + "\n", {})) {
        app.handle(event, {});
    }
    CHECK(app.controller().question().value().title == "Not saved");
    CHECK(app.close().empty());
    CHECK(project_file(path) == kept);
    folder.write("memory", "something else");
    CHECK(app.close().empty());
    CHECK(project_file(path) == kept);
}

}  // namespace hp32
