#include "emulator/checker/profile.h"
#include "emulator/controller/opening.h"
#include "emulator/views/debugger_view.h"
#include "emulator/views/memory_reports.h"
#include "tests/controller/person.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

const std::string area = "LBL A\nINPUT W\nVIEW W\nINPUT H\nRCL W\n×\n+\nRTN\n";
const std::string perimeter = "LBL A\nINPUT H\nINPUT W\n+\n2\n×\nRTN\n";

}  // namespace

TEST_CASE(
    "an outside edit is loaded, keeps breakpoints, and the last inputs are given again by name") {
    Person person{calculator_with(area), {.file = "a.hp32", .file_text = area}};
    person.type(R"(xeq a 3\\4\)");
    person.act(ToggleBreakpoint{8});
    person.act(FileChanged{perimeter});
    CHECK(person.is_told("Loaded a.hp32: 7 lines"));
    person.act(Task::replay);
    CHECK((person.display() == "14.0000" && person.is_told("Breakpoint at A07")));
    person.act(FileChanged{"A01 LBL A\nA02 SQTR\n"});
    CHECK((person.is_told("does not load") && person.calculator().program().lines.size() == 7));
    person.act(Task::quit);
    CHECK(person.request<Quit>());
}

TEST_CASE("an outside edit leaves program entry open, on the same line") {
    Person person{calculator_with(area), {.file = "a.hp32", .file_text = area}};
    person.type("gto . a05 prgm ");
    person.act(FileChanged{"LBL B\nRTN\nLBL A\nCLx\n" + area.substr(6)});
    CHECK(person.display() == "A06 RCL W");
}

TEST_CASE("a step of SOLVE names the equation and the value that is tried next") {
    Person person;
    person.type("10 sto x 20 EQ[X-3] solve x debug ");
    person.act(Seek{1});
    CHECK(debugger_view(person.controller).narration ==
          "X-3: Evaluate the equation, giving 7. Try X = 20 next.");
}

TEST_CASE("a run made in the debugger can be replayed") {
    Person person{calculator_with(perimeter)};
    person.act(StartAt{label_named('A')});
    person.act(Goal{Goal::Kind::onward});
    person.act(GiveValue{"3"});
    person.act(GiveValue{"4"});
    person.act(Task::leave);
    person.type("9 replay ");
    CHECK(person.display() == "14.0000");
}

TEST_CASE("a page is checked beside Hanoi on the calculator that its own checksums fit") {
    Person person{first_memory()};
    person.act(
        Paste{"S01 LBL S\nS02 INPUT N\nS03 0\nCK=60D0\n\nL01 LBL L\nL02 RCL N\nL03 SQRT\n"
              "L04 +\nL05 DSE N\nL06 GTO L\nL07 RTN\nCK=C049\n"});
    const std::string text = check_report_view(person.controller).text;
    CHECK(text.find("explain the checksum C049") < text.find("Label  Lines"));
}

TEST_CASE("keys typed ahead wait for a run that has only just begun") {
    Person person{calculator_with("LBL A\n1\nSTOP\n2\nSTOP\n3\nSTOP\n4\nRTN")};
    person.controller.act(Type{"xeq a\\"}, person.now);
    person.controller.tick(person.now);
    person.act(EditKey::run_stop);
    CHECK(person.display() == "3.0000");
}

TEST_CASE("a replay starts from the stack that the run had") {
    Person person{calculator_with("LBL A\nyˣ\nRTN")};
    person.type("2 5 xeq a 9 9 replay ");
    CHECK(person.display() == "32.0000");
}

TEST_CASE("unsaved edits on both sides are a question") {
    for (const std::string choice : {"keep", "file"}) {
        Person person{calculator_with(area), {.file = "a.hp32", .file_text = area}};
        person.type("prgm sst sin ");
        person.act(FileChanged{perimeter});
        person.answer(choice);
        CHECK(person.calculator().program().lines.size() == (choice == "keep" ? 9 : 7));
        CHECK(person.controller.has_unsaved_work() == (choice == "keep"));
    }
}

TEST_CASE("saving over an edit that has not been seen yet is the same question") {
    Person person{calculator_with(area), {.file = "a.hp32", .file_text = area}};
    person.type("prgm sin save ");
    person.act(SaveAs{"a.hp32", perimeter});
    CHECK(person.controller.question().value().title == "The file has changed");
    CHECK_FALSE(person.request<WriteFile>());
}

TEST_CASE("a file that replaced all programs is followed with no question") {
    Person person;
    person.type("prgm lbl a sin prgm ");
    person.act(OpenText{.name = "a.hp32", .text = area, .on_clash = OnClash::replace_all});
    person.act(FileChanged{perimeter});
    CHECK(person.is_told("Loaded a.hp32: 7 lines"));
}

TEST_CASE("a comment that is still being typed is kept, and no quit loses it unasked") {
    Person person{calculator_with(area)};
    person.type("gto . a03 ;my note");
    person.act(Task::quit);
    CHECK(person.calculator().program().line(3).comment == "my note");
    person.answer("save");
    person.act(SaveAs{"a.d32"});
    CHECK_FALSE(person.request<WriteFile>());
    person.answer("quit");
    CHECK(person.request<WriteFile>());

    Person with_d32{calculator_with(area), {.is_continuous = true, .keeps_comments = false}};
    with_d32.type("gto . a03 ;my note\r");
    CHECK(with_d32.is_told("holds no comments"));
}

TEST_CASE("comments are typed, changed and taken away") {
    Person person;
    person.type("prgm lbl a;starts\\here?\r;;Squares X.\rx^2 ;once\r;\b\b\b\bsquare\r");
    const auto line = [&](Address at) { return person.calculator().program().line(at); };
    CHECK(person.calculator().program().lines.size() == 2);
    CHECK((line(1).comment == "starts\\here?" && line(2).comment == "square"));
    CHECK(line(1).heading == std::vector<std::string>{"Squares X."});
    person.type("bst ;;\r");
    CHECK(line(1).heading.empty());
}

TEST_CASE("heat counts the whole of the last run, whatever is stepped meanwhile") {
    Person person{first_memory()};
    person.type(R"(xeq h 3\1\3\heat )");
    person.act(Goal{Goal::Kind::into, true});
    // Three discs take 1,642 lines.
    CHECK(profile_of(*person.controller.heat()).lines == 1642);
    person.act(Task::heat);
    CHECK(person.controller.heat() == nullptr);
}

TEST_CASE("the timeline can be sought both ways") {
    Person person{calculator_with("LBL A\n1\nSTO+ N\nRCL N\n9\nx>y?\nGTO A\nRTN")};
    person.act(RunLabel{label_named('A')});
    person.act(Seek{7 * 3 + 4});
    CHECK(person.stack().ends_with(" 1 4"));
    person.act(Seek{1000});
    CHECK(debugger_view(person.controller).step == 7 * 9);
    CHECK(debugger_view(person.controller).latest_step == 7 * 9);
}

TEST_CASE("the name of a file chooses its format") {
    for (const auto& row : {std::pair{"a.d32", "PGMEND"},
                            {"a.RAW", "RAW32"},
                            {"a.bbcode", "[code]"},
                            {"a.txt", "A02 x²"}}) {
        Person person{calculator_with("LBL A\nx²\nRTN")};
        person.act(SaveAs{row.first});
        CHECK(person.request<WriteFile>().value().text.find(row.second) != std::string::npos);
    }
}

}  // namespace hp32
