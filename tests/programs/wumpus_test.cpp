// The wumpus game against its rules, which are written out again here.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>

#include "tests/support/fixtures.h"

namespace hp32 {

namespace {

int whole_value(const Calculator& calculator, char letter) {
    return static_cast<int>(calculator.machine().variables[variable_named(letter)].word());
}

/// The dodecahedron as the generalised Petersen graph G(10, 2), with rooms from 1.
std::array<int, 3> tunnels_of(int room) {
    const int place = (room - 1) % 10;
    if (room <= 10) return {(place + 1) % 10 + 1, (place + 9) % 10 + 1, room + 10};
    return {(place + 2) % 10 + 11, (place + 8) % 10 + 11, room - 10};
}

/// Checks what a turn has shown last against the rooms that the calculator holds.
void check_turn(const Calculator& calculator, const std::vector<std::string>& shown) {
    const int room = whole_value(calculator, 'R');
    const std::array<int, 3> tunnels = tunnels_of(room);
    const auto is_near = [&](char letter) {
        return std::ranges::count(tunnels, whole_value(calculator, letter)) > 0;
    };
    std::vector<std::string> expected{fmt::format("R={}.0000", room)};
    for (int at = 0; at < 3; ++at) {
        expected.push_back(fmt::format("{:c}={}.0000", 'X' + at, tunnels.at(at)));
    }
    if (is_near('W')) expected.emplace_back("SMELL");
    if (is_near('P') || is_near('Q')) expected.emplace_back("DRAFT");
    if (is_near('B')) expected.emplace_back("WINGS");
    REQUIRE(shown.size() >= expected.size());
    CHECK(std::vector(shown.end() - std::ssize(expected), shown.end()) == expected);
    for (const char hazard : {'W', 'P', 'Q', 'B'}) CHECK(whole_value(calculator, hazard) != room);
}

std::string verdict_after(const Calculator& calculator, int move) {
    const auto value = [&](char letter) { return whole_value(calculator, letter); };
    if (value('N') == 0) return "NO ARROWS";
    if (value('W') == value('R')) return "EATEN";
    if (value('P') == value('R') || value('Q') == value('R')) return "FELL";
    return move == -value('W') ? "WON" : "no end yet";
}

}  // namespace

TEST_CASE("wumpus keeps to its rules, in the memory of a 32SII") {
    Calculator calculator = calculator_from("programs/wumpus.hp32");
    std::minstd_rand random{1973};
    std::set<std::string> verdicts;
    std::set<int> rooms;
    for (int game = 0; game < 80; ++game) {
        int move = 0;
        for (auto shown = play(calculator, "XEQ G"); calculator.state().prompting();) {
            check_turn(calculator, shown);
            const int room = whole_value(calculator, 'R');
            const int arrows = whole_value(calculator, 'N');
            rooms.insert(room);
            const bool shoots = random() % 3 == 0;
            const bool is_tunnel = random() % 8 > 0;
            const int target = is_tunnel ? tunnels_of(room).at(random() % 3) : room;
            const bool misses = shoots && is_tunnel && target != whole_value(calculator, 'W');
            move = shoots ? -target : target;
            shown = play(calculator, fmt::format("{} {} R/S", target, shoots ? "+/-" : ""));
            CHECK(whole_value(calculator, 'N') == arrows - (misses ? 1 : 0));
            if (shown.front() != "BATS") {
                CHECK(whole_value(calculator, 'R') == (shoots ? room : target));
            }
        }
        CHECK(calculator.display().text == verdict_after(calculator, move));
        verdicts.insert(calculator.display().text);
    }
    CHECK(verdicts.size() == 4);
    CHECK(rooms.size() == 20);
}

}  // namespace hp32
