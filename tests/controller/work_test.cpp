// Nothing that a person wrote is dropped without their say, and a refusal offers its cure.

#include "emulator/controller/opening.h"
#include "emulator/instructions/lookup.h"
#include "emulator/memory/memory_file.h"
#include "emulator/views/help_view.h"
#include "tests/controller/person.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

std::string tape_of(const Person& person) {
    std::string text;
    for (const TapeRow& row : tape_view(person.controller)) {
        text += std::string{trimmed(row.text + " " + row.operation)} + "|";
    }
    return text;
}

std::string breakpoints_of(const Person& person) {
    std::string text;
    for (const LineView& line : listing_view(person.controller, 0, 1000).lines) {
        if (line.has_breakpoint) text += line.name + " " + line.instruction + "|";
    }
    return text;
}

}  // namespace

TEST_CASE("any key can be undone and redone, and looking is no change") {
    Person person{first_memory()};
    person.type("clear all y");
    CHECK(person.calculator().program().lines.empty());
    person.act(Task::undo);
    CHECK(person.calculator().program().lines.size() == 135);
    person.act(EditKey::right);
    person.act(Task::debug);
    person.act(Task::leave);
    person.type("redo ");
    CHECK(person.calculator().program().lines.empty());
}

TEST_CASE("a long program has all its undos") {
    Person person{calculator_with("LBL A\n" + repeated("SIN ; a comment\n", 3000), model_expanded)};
    person.type("prgm " + repeated("cos ", 150));
    for (int count = 0; count < 150; ++count) person.act(Task::undo);
    CHECK(person.calculator().program().lines.size() == 3001);
}

TEST_CASE("a deleted line's comments wait for it to be keyed again") {
    Person person{first_memory()};
    const std::vector<Line> before = person.calculator().program().lines.to_vector();
    REQUIRE(before[0].heading.size() > 10);
    person.type("prgm sst sst \b\b");
    const Calculator reopened = read_state(write_state(person.calculator())).calculator.value();
    CHECK(reopened.program().line(1).heading.size() > before[0].heading.size());
    person.type("lbl h " + instruction_text(before[1]) + " ");
    CHECK((person.calculator().program().lines.to_vector() == before));

    Person emptying{calculator_with("; all mine\nLBL A")};
    emptying.type("prgm sst \b");
    CHECK(read_state(write_state(emptying.calculator())).calculator.value().program().footer[0] ==
          "all mine");
}

TEST_CASE("a breakpoint stays with its line through edits, undo and opening, and stops XEQ") {
    Person person{calculator_with("LBL A\n1\n2\n+\nRTN")};
    person.act(ToggleBreakpoint{4});
    person.type("prgm sst 7 prgm ");
    CHECK(breakpoints_of(person) == "A05 +|");
    person.type("xeq a");
    CHECK(person.stack() == "0 7 1 2");
    CHECK(person.is_told("Breakpoint at A05"));
    person.type("\\");
    CHECK(person.stack() == "0 0 7 3");
    for (int count = 0; count < 5; ++count) person.act(Task::undo);
    CHECK(breakpoints_of(person) == "A04 +|");
    person.act(OpenText{"new", "LBL A\nPI\nSIN\n1\n2\n+\nRTN", {}, OnClash::replace});
    CHECK(breakpoints_of(person) == "A06 +|");
    person.act(ToggleBreakpoint{1});
    person.type("c xeq a");
    CHECK(person.is_told("Breakpoint at A01"));
}

TEST_CASE("saving over one's own file keeps the prose round the program") {
    const std::string file =
        "My doubler, from March.\n\nLBL A\n2\n*\nRTN\n\nIt was tested on a real one.\n";
    Person person{calculator_with(file)};
    person.type("prgm sst sin prgm save ");
    REQUIRE(person.request<ChooseFile>());
    person.act(SaveAs{"mine.hp32", file});
    CHECK(!person.request<WriteFile>());
    person.answer("replace");
    CHECK(person.request<WriteFile>().value().text ==
          "My doubler, from March.\n\nLBL A\nSIN\n2\n*\nRTN\n\nIt was tested on a real one.\n");
    person.act(SaveAs{"memory", write_state(person.calculator())});
    CHECK(person.controller.question().value().title == "Not saved");
}

TEST_CASE("a scratch calculator asks before what was stored is lost, but not after a mere run") {
    for (const std::string keys : {"7 sto b ", "prgm sin ", "1\r2 Σ+ ", "eqn x+1"}) {
        Person person{calculator_with("LBL A\n5\nSTO A\nRTN")};
        person.type(keys);
        person.act(Task::quit);
        CHECK_MESSAGE(!person.request<Quit>(), keys);
        person.answer("memory");
        person.act(SaveAs{"kept"});
        CHECK(person.request<WriteFile>().value().text == write_state(person.calculator()));
        person.act(FileWritten{"kept"});
        CHECK(person.request<Quit>());
    }
    Person person{calculator_with("LBL A\n5\nSTO A\nRTN")};
    person.type("xeq a quit ");
    CHECK(person.request<Quit>());
    Person copy{Calculator{}, {.is_copy = true}};
    copy.type("7\rquit ");
    CHECK((!copy.request<Quit>() && keypad_view(copy.controller).is_scratch));
}

TEST_CASE("the first memory says what stands in the way, and one key cures it") {
    Person fraction{first_memory()};
    fraction.type("1.2.3 ");
    CHECK(fraction.is_told("does not have fractions"));
    fraction.act(Task::cure);
    CHECK(fraction.display() == "1 2/3_");

    Person label{first_memory()};
    label.type("prgm lbl a");
    CHECK((label.display() == "DUPLICAT.LBL" && label.is_told("Hanoi uses H M D B N A Q Z C")));
    label.act(Task::cure);
    label.type("lbl a");
    CHECK(label.display() == "A01 LBL A");

    Person full{first_memory()};
    full.type("prgm " + repeated("1.5 ", 20));
    CHECK((full.display() == "MEMORY FULL" &&
           full.is_told("Hanoi 202.5, other programs 180.5, free 7.0")));
    full.act(Task::cure);
    // Nineteen numbers of 9.5 bytes fit, and no `1` is left of the twentieth.
    CHECK(full.calculator().program().lines.size() == 19);
    full.type(repeated("1.5 ", 23));
    CHECK(hints_view(full.controller)[0].phrase == "change to the HP-32SII");
}

TEST_CASE("a refused paste follows its cure") {
    Person person{first_memory()};
    person.act(Paste{"1.1.2 2 +"});
    CHECK(person.stack() == "0 0 0 0");
    person.act(Task::cure);
    CHECK(person.display() == "3.5000");
}

TEST_CASE("pasted keys that would lose a line are all taken back, and follow the cure") {
    for (const std::string& lines :
         {std::string{"LBL A "} + repeated("SIN ", 20), repeated("1.5 ", 20) + "RTN"}) {
        Person person{first_memory()};
        person.act(Paste{"PRGM " + lines + " PRGM"});
        CHECK(person.is_told("Nothing was pasted. Memory"));
        CHECK(person.calculator().program().lines.size() == 135);
        person.act(Task::cure);
        CHECK(person.calculator().program().lines.size() == 21);
    }
}

TEST_CASE("text with two meanings is never stored without a question") {
    for (const Action& action :
         std::vector<Action>{Task::quit, Task::save, Task::debug, Task::replay, Task::remove_hanoi,
                             Goal{}, Play{}, SetModel{&model_expanded}, RunLabel{label_named('A')},
                             Paste{"\nLBL B\nRTN"}, OpenText{"b", "LBL B\nRTN"}}) {
        CAPTURE(action.index());
        Person person{calculator_with("LBL A\nRTN", model_32sii), {.is_continuous = true}};
        person.type("xeq a eqn EXP(-X^2)");
        person.act(action);
        CHECK(person.controller.question().value().title == "Which is meant?");
        CHECK_FALSE((person.request<Quit>() || person.request<ChooseFile>()));
        // This is what a kill would leave.
        CHECK(write_state(person.calculator()).find("EXP") == std::string::npos);
        person.answer("1");
        CHECK(person.calculator().program().equations.to_vector() ==
              std::vector<std::string>{"EXP(-(X^2))"});
    }
}

TEST_CASE("Esc drops text with two meanings, and the equation that it was made from stays") {
    Person person;
    person.type("eqn A+B\r\b+EXP(-X^2)\r");
    person.act(Answer{});
    person.act(EditKey::cancel);
    CHECK((!person.controller.question() && person.is_told("two meanings")));
    CHECK(person.display() == "A+B");
    person.act(Task::undo);
    CHECK(person.calculator().state().draft.value().text == "A+B+EXP(-X^2)");
}

TEST_CASE("a paste of a program that memory has already is not offered other labels") {
    Person person{calculator_with("LBL A\nRTN")};
    person.act(Paste{"LBL A ; mine\nRTN"});
    CHECK(person.controller.question().value().choices.size() == 1);
    person.answer("replace");
    CHECK(person.calculator().program().line(1).comment == "mine");
}

TEST_CASE("the loader's choice of model is not told if the listing goes into another") {
    const Loaded loaded = load_programs("LBL A\n" + repeated("1.5\n", 60));
    REQUIRE(loaded.model == model_expanded);
    CHECK(text_of(diagnostics_on(model_expanded, loaded)).find("using the") != std::string::npos);
    CHECK(diagnostics_on(model_33s, loaded).empty());
}

TEST_CASE("a paste is a key script or a listing, and prose is refused whole") {
    Person person;
    person.act(Paste{"LBL A ; doubles\r\n2\r\n×\r\nRTN\r\n"});
    CHECK(person.calculator().program().line(1).comment == "doubles");
    person.act(Paste{"21 XEQ A"});
    for (const std::string prose : {"5 + C is what I would clear", "1 + a bad cab",
                                    "Dear all,\nENTER\n3\nis what I keyed."}) {
        CAPTURE(prose);
        person.act(Paste{prose});
        CHECK(person.is_told("Nothing was pasted"));
        CHECK(person.display() == "42.0000");
        CHECK(person.calculator().program().lines.size() == 4);
    }
}

TEST_CASE("the end of a paste ends its last word") {
    Person person;
    person.act(Paste{"30 STO A"});
    person.type("sin ");
    CHECK(person.display() == "0.5000");
}

TEST_CASE("a host can show pasted listings itself, and have no way to quit") {
    Person person{Calculator{}, {.shows_pasted_listings = true, .can_quit = false}};
    for (const std::string text : {"LBL A\nRTN", "A01 LBL A\nA02 SQTR", "7 ; seven\nSIN"}) {
        person.act(Paste{text});
        CHECK(person.request<ShowListing>().value().text == text);
    }
    CHECK((person.calculator().program().lines.empty() && person.stack() == "0 0 0 0"));
    person.type("quit ");
    CHECK((!person.request<Quit>() && person.is_told("close the tab")));
}

TEST_CASE("a label clash is named, with the choice to rename, replace or cancel") {
    Person person{calculator_with("LBL A\n1\nRTN\nLBL B\nRTN")};
    const auto paste = [&] { person.act(Paste{"LBL A\n2\nRTN"}); };
    paste();
    CHECK(person.controller.question().value().text == "Memory already has LBL A.");
    person.act(Answer{});
    person.type("xeq a ");
    CHECK(person.display() == "1.0000");
    paste();
    person.answer("new");
    CHECK(person.calculator().program().lines.size() == 8);
    paste();
    person.answer("replace");
    person.type("xeq a ");
    CHECK(person.display() == "2.0000");
    CHECK(person.calculator().program().lines.size() == 8);
}

TEST_CASE("the model changes unless something would be lost or read otherwise") {
    for (const auto& row : std::initializer_list<std::array<std::string, 3>>{
             {"sf 8 ", "1", "no flag 8"}, {"EQ[\"2×-A^2\"] ", "4", "differently"}}) {
        Person person;
        person.type(row[0] + "model ");
        person.answer(row[1]);
        CHECK(person.controller.question().value().text.find(row[2]) != std::string::npos);
        CHECK(person.calculator().model() == model_32sii);
    }
}

TEST_CASE("the tape has inputs, operations and results, one to a row") {
    Person person{first_memory()};
    person.type("12\r3+sto a 2 4 * xeq h 1\\1\\3\\");
    CHECK(tape_of(person) ==
          "12.0000 ENTER|3.0000 +|15.0000 ***|STO A|2.0000|4.0000 ×|8.0000 ***|XEQ H|A?1.0000 "
          "R/S|B?1.0000 R/S|C?3.0000 R/S|S=1.0000|");
}

TEST_CASE("the small tower follows a run of Hanoi, and nothing else") {
    Person person{first_memory()};
    const auto tower = [&] { return keypad_view(person.controller).tower; };
    person.type("3 sto a 1 sto b 3 sto c view s ");
    CHECK(!tower());
    person.type(R"(xeq h 2\1\3\ view t \)");
    CHECK(tower().value().moves() == 1);
    person.type("c clear all y");
    CHECK(!tower());
}

TEST_CASE("there is help on every legend and name") {
    for (const Model& model : models) {
        std::vector<std::string> words{"complex", "checksum", "fraction", "indirect"};
        for (const KeyView& key : faceplate_view(model.family)) {
            for (const std::string_view legend : {key.legend, key.left_legend, key.right_legend}) {
                if (!legend.empty() && (key.role != KeyView::Role::digit || legend != key.legend)) {
                    words.emplace_back(legend);
                }
            }
        }
        for (const std::string& word : words) {
            CHECK_MESSAGE(!help_view(word, model)[0].name.empty(), word);
        }
    }
    CHECK(help_view("sqtr", model_32s)[0].text == "There is no help on `sqtr`; did you mean SQRT?");
}

}  // namespace hp32
