#include "emulator/controller/opening.h"
#include "emulator/views/debugger_view.h"
#include "emulator/views/hanoi_view.h"
#include "tests/controller/person.h"
#include "tests/support/fixtures.h"

namespace hp32 {

using namespace std::chrono_literals;

TEST_CASE("a PSE lasts a second") {
    Person person{calculator_with("LBL A\n1\nPSE\n2\nPSE\n3\nRTN")};
    person.type("xeq a");
    CHECK(person.controller.tick(person.now + 500ms) == 1000ms);
    person.wait(999ms);
    CHECK(person.display() == "1.0000");
    person.wait(1ms);
    CHECK(person.display() == "2.0000");
    person.wait(1s);
    CHECK(person.display() == "3.0000");
    CHECK(!person.controller.tick(person.now));
}

TEST_CASE("OVERFLOW flashes for a second, and the notice stays") {
    Person person;
    person.type("1E499\r100*");
    person.wait(999ms);
    CHECK(person.display() == "OVERFLOW");
    person.wait(1ms);
    CHECK(person.display() == "1.0000E500");
    CHECK(person.is_told("OVERFLOW"));
}

TEST_CASE("a key is lit for a moment") {
    Person person;
    person.type("sin ");
    CHECK(key_cap(keypad_view(person.controller).lit_key.value(), Family::hp32sii).plain.text ==
          "SIN");
    person.wait(200ms);
    CHECK(!keypad_view(person.controller).lit_key);
}

TEST_CASE("a disc flies for a while, and the player takes two moves a second") {
    Person person{first_memory()};
    person.act(Task::hanoi);
    const auto view = [&] { return hanoi_view(person.controller.visualiser().value(), 0); };
    person.act(Play{});
    CHECK((view().tower.moves() == 1 && view().flight.value().from == 1 &&
           view().flight.value().to == 3));
    person.wait(225ms);
    CHECK(view().flight.value().progress == 0.5);
    person.wait(225ms);
    CHECK((!view().flight && view().tower.moves() == 1));
    person.wait(50ms);
    CHECK(view().tower.moves() == 2);
    person.act(StepHanoi{Stride::move, true});
    CHECK((view().flight.value().from == 2 && view().flight.value().to == 1 && !view().is_playing));
}

TEST_CASE("the debugger plays in both directions at the pace that is set") {
    Person person{calculator_with("LBL A\n1\n+\nGTO A")};
    person.act(StartAt{label_named('A')});
    person.act(Play{});
    for (int quarter = 0; quarter < 4; ++quarter) person.wait(250ms);
    CHECK(debugger_view(person.controller).step == 5);
    person.act(Play{});
    person.act(ChangePace{-1});
    person.act(Play{true});
    for (int quarter = 0; quarter < 4; ++quarter) person.wait(250ms);
    CHECK(debugger_view(person.controller).step == 2);
}

TEST_CASE("memory is to be kept half a second after a change, and again later if that fails") {
    Person person{Calculator{}, {.is_continuous = true}};
    person.wait(1s);
    person.requests.clear();
    person.type("5");
    person.wait(499ms);
    CHECK(!person.request<KeepMemory>());
    person.wait(1ms);
    CHECK(person.request<KeepMemory>());
    person.requests.clear();
    person.act(MemoryNotKept{"the disk is full"});
    CHECK(person.is_told("the disk is full"));
    person.wait(2s);
    CHECK(person.request<KeepMemory>());
}

}  // namespace hp32
