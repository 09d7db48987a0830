#include <doctest/doctest.h>

#include "emulator/hanoi/hanoi_stepper.h"
#include "tests/support/fixtures.h"
#include "tests/support/hanoi_solver.h"

namespace hp32 {

namespace {

HanoiStepper played(const std::string& listing, Puzzle puzzle, Steps limit = no_step_limit) {
    HanoiStepper player{HanoiRun{calculator_with(listing), puzzle, limit}};
    for (player.aim(Stride::whole, false); !player.work();) continue;
    return player;
}

/// Niessen's listing with one slip.
std::string miskeyed(const std::string& line, const std::string& slip) {
    std::string listing = project_file("programs/hanoi.hp32");
    return listing.replace(listing.find(line), line.size(), slip);
}

std::string step(HanoiStepper& player, Stride stride, bool backwards) {
    for (player.aim(stride, backwards); !player.work();) continue;
    return player.run().sentence();
}

}  // namespace

TEST_CASE("four discs give the 15 moves and their discs, from 22 calls") {
    HanoiStepper player = played(project_file("programs/hanoi.hp32"), {4, 1, 3});
    const HanoiLog log = player.log();
    std::vector<ExpectedMove> moves;
    std::string discs;
    for (const Move& move : log.moves) {
        moves.push_back({move.disc, move.from, move.to});
        discs += std::to_string(move.disc);
    }
    std::vector<ExpectedMove> expected;
    solve_hanoi(4, 1, 3, expected);
    CHECK(moves == expected);
    CHECK(discs == "121312141213121");
    CHECK(log.calls.size() == 22);
    CHECK(log.calls[1].text() == "M(3, 1, 2)");
    CHECK(player.run().sentence() ==
          "Solved: 4 discs in 15 moves, from 22 calls. The fewest possible is 2⁴ − 1 = 15.");
}

TEST_CASE("the player steps by move, call and line in both directions") {
    HanoiStepper player{HanoiRun{calculator_from("programs/hanoi.hp32"), {2, 1, 3}, no_step_limit}};
    CHECK(step(player, Stride::call, false) ==
          "Call M(2, 1, 3): move 2 discs from peg 1 to peg 3.");
    CHECK(step(player, Stride::call, false) ==
          "Call M(1, 1, 2): move 1 disc out of the way, from peg 1 to peg 2.");
    CHECK(step(player, Stride::call, false).starts_with("Base case"));
    CHECK(step(player, Stride::move, false) == "Move 1: disc 1 from peg 1 to peg 2.");
    CHECK(step(player, Stride::call, false) == "Return: M(1, 1, 2) is done, back to M(2, 1, 3).");
    CHECK(step(player, Stride::move, false) == "Move 2: disc 2 from peg 1 to peg 3.");
    step(player, Stride::line, true);
    CHECK(player.run().tower().moves() == 1);
    CHECK(player.run().tower().lifted_from() == 1);
    CHECK(step(player, Stride::move, true) == "Move 1: disc 1 from peg 1 to peg 2.");
    CHECK(step(player, Stride::move, true).starts_with("Start"));
}

TEST_CASE("seven discs fail at the eighth call, and the viewer is told why") {
    const HanoiStepper player = played(project_file("programs/hanoi.hp32"), {7, 1, 3});
    CHECK(!player.run().solved());
    CHECK(player.run().frames().size() == 7);
    CHECK(player.run().sentence().starts_with(
        "XEQ OVERFLOW at M04: the calculator has 7 return slots"));
}

TEST_CASE(
    "a miskeyed listing shows its first illegal move, its unfinished tower or the step limit") {
    const auto ending = [](const std::string& listing) {
        const HanoiStepper player = played(listing, {2, 1, 3}, 100'000);
        CHECK(!player.run().solved());
        return player.run().sentence();
    };
    CHECK(ending(miskeyed("D08 STO+ i", "D08 STO+ Y")) ==
          "Move 1, from 1 to 1, is illegal: it goes nowhere.");
    CHECK(ending(miskeyed("M34 XEQ M", "M34 CLx")) ==
          "Move 2, from 2 to 3, is illegal: peg 2 is empty.");
    CHECK(ending(miskeyed("M76 XEQ M", "M76 CLx")) ==
          "The tower is unfinished: the listing ends after 2 moves with 1 of 2 discs on peg 3.");
    CHECK(ending(miskeyed("H08 XEQ M", "H08 GTO H")) ==
          "The listing has not ended after the limit of 100000 lines.");
}

TEST_CASE("the tower refuses a larger disc on a smaller, and a peg that is none") {
    const auto complaint = [](std::initializer_list<int> pegs) {
        Tower tower{{3, 1, 3}};
        bool is_source = false;
        for (const int peg : pegs) {
            is_source = !is_source;
            tower.watch(
                {.variable = variable_named(is_source ? 'S' : 'T'), .value = Number::integer(peg)});
        }
        return tower.complaint();
    };
    CHECK(complaint({1, 3, 1, 3}) ==
          "Move 2, from 1 to 3, is illegal: it puts disc 2 on the smaller disc 1.");
    CHECK(complaint({1, 4}) == "Move 1, from 1 to 4, is illegal: the pegs are 1, 2 and 3.");
}

TEST_CASE("the iterative listing plays in the same visualiser") {
    const HanoiStepper player = played(project_file("programs/hanoi-iterative.hp32"), {12, 2, 1});
    CHECK(player.run().solved());
    CHECK(player.run().tower().moves() == 4095);
    CHECK(player.run().calls() == 0);
}

}  // namespace hp32
