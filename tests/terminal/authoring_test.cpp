#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/terminal/shell.h"

namespace hp32 {

TEST_CASE("profile's JSON has the members of run, and counts that add up to its steps") {
    Shell shell;
    const auto run = nlohmann::json::parse(shell.run("hp32 run hanoi H 3 1 3 --json").out);
    const auto profile = nlohmann::json::parse(shell.run("hp32 profile hanoi H 3 1 3 --json").out);
    for (const auto& member : run.items()) CHECK(profile.at(member.key()) == member.value());
    int total = 0;
    int calls = 0;
    for (const auto& line : profile.at("lines")) {
        total += line.at("count").get<int>();
        if (line.at("line") == "M01") calls = line.at("count");
    }
    CHECK(total == run.at("steps"));
    // M(n) is one call and then M(n-1), M(1) and M(n-1): 1, 4, 10.
    CHECK(calls == 10);
    CHECK(profile.at("peak_bytes") > 202.5);
    CHECK(profile.at("deepest") > 0);
    CHECK(profile.at("seconds") > 0);
    CHECK(shell.run("hp32 profile hanoi H 7 1 3").status == 1);
}

TEST_CASE("check's JSON has the summary, the entries and the peak") {
    Shell shell;
    shell.folder.write("a.hp32", "LBL A\nINPUT N\nINPUT B\nRTN\n");
    const auto plain = nlohmann::json::parse(shell.run("hp32 check a.hp32 --json").out);
    CHECK(plain.at("entries").at(0).at("label") == "A");
    CHECK(plain.at("entries").at(0).at("asks").dump() == R"(["N","B"])");
    CHECK(plain.at("peak_bytes").is_null());
    CHECK(shell.run("hp32 check a.hp32").out.starts_with(plain.at("summary").get<std::string>()));

    const auto worked =
        nlohmann::json::parse(shell
                                  .run("echo '; example: XEQ A 1 R/S 0 R/S => 0.0000' | cat - "
                                       "a.hp32 | hp32 check - --json")
                                  .out);
    CHECK(worked.at("peak_bytes") == 4 * 1.5 + 8);
}

TEST_CASE("run with no label lists the entries") {
    const CommandResult result = Shell{}.run("hp32 run hanoi");
    CHECK(result.status == 2);
    CHECK(contains(result.err, "XEQ H asks for A, B and C"));
}

TEST_CASE("a post loads back unchanged") {
    Shell shell;
    CHECK(shell.run("hp32 list hanoi --bbcode | hp32 list -").out ==
          shell.run("hp32 list hanoi").out);
    CHECK(shell.run("hp32 list hanoi --bbcode --d32").status == 2);
}

}  // namespace hp32
