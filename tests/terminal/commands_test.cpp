#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/terminal/shell.h"

namespace hp32 {

namespace {

using nlohmann::json;

void check_refusal(Shell& shell, const std::string& command, int status, std::string_view cause) {
    const CommandResult result = shell.run(command);
    INFO(command, " said ", result.err);
    CHECK(result.status == status);
    CHECK(contains(result.err, cause));
    CHECK(!contains(result.err + result.out, "\033"));
}

}  // namespace

TEST_CASE("run and keys print the documented object") {
    Shell shell;
    const json expected = json::parse(
        R"({"model": "32s", "display": "1.0000", "shown": ["S=1.0000", "T=3.0000", "Z=1.0000"],
        "stack": {"x": "1", "y": "3", "z": "1", "t": "1"}, "lastx": "1",
        "variables": {"A": "1", "B": "1", "C": "3", "S": "1", "T": "3", "Z": "1", "i": "3"},
        "flags": [], "error": null, "line": "PRGM TOP", "steps": 70, "annunciators": [], "notices": []})");
    for (const char* command :
         {"hp32 run hanoi H 1 1 3 --json", "hp32 --json run hanoi h C=3 1 a=1",
          "hp32 list hanoi | hp32 run - H 1 1 3 --json",
          "echo 'XEQ H 1 R/S 1 R/S 3 R/S R/S R/S R/S' | hp32 keys --json --load hanoi"}) {
        CHECK(json::parse(shell.run(command).out) == expected);
    }
    const json failed = json::parse(shell.run("hp32 run hanoi H 7 1 3 --json").out);
    CHECK((failed["error"] == "XEQ OVERFLOW" && failed["line"] == "M04"));
}

TEST_CASE("values go on the stack of a label with no prompts, and are otherwise all taken") {
    Shell shell;
    shell.folder.write("two", "LBL A\n-\nRTN\nLBL B\nINPUT N\nRTN\n");
    CHECK(shell.run("hp32 run two A 9 5 3 --stack").out ==
          "T: 0.0000\nZ: 0.0000\nY: 9.0000\nX: 2.0000\n");
    check_refusal(shell, "hp32 run two B 1 2", 1, "never asked for 2");
    check_refusal(shell, "hp32 run two A N=1", 1, "never asked for N=1");
    check_refusal(shell, "hp32 run two A 1 2 3 4 5", 1, "the stack holds only four");
}

TEST_CASE("what the display does not say is told, in JSON too") {
    Shell shell;
    for (const auto& row : {std::pair{"1E499 ENTER 100 '*'", "OVERFLOW"},
                            {"FDISP 2.9999 ENTER", "▼"},
                            {"1234567890123", "12 digits"},
                            {"RAD 1 STO X 2 'EQ[TAN(X)-X]' SOLVE X", "pole"}}) {
        const CommandResult result = shell.run(std::string{"hp32 keys --json "} + row.first);
        CHECK(contains(result.err, row.second));
        CHECK(contains(json::parse(result.out)["notices"].at(0).get<std::string>(), row.second));
    }
    CHECK(json::parse(shell.run("hp32 keys --json RAD FDISP 2.9999 ENTER").out)["annunciators"] ==
          json{"▼", "RAD"});
    CHECK(contains(shell.run("hp32 help fdisp").out, "fractions"));
    CHECK(contains(shell.run("hp32 help merge").out, "Usage: hp32 merge"));
}

TEST_CASE("a command loses nothing of --state that it was not told to") {
    Shell shell;
    shell.folder.write("new", "LBL A\n2\nRTN\n");
    shell.folder.write("x.d32", shell.run("hp32 list - --d32 <<< 'LBL Z'").out);
    shell.run("hp32 keys --state s PRGM LBL A 1 RTN PRGM RAD FIX 2 SF 1");
    check_refusal(shell, "hp32 run --state s new Q --replace", 1, "NONEXISTENT");
    CHECK(shell.run("hp32 keys --state s --load x.d32 XEQ A ASIN").out == "1.57\n");
    check_refusal(shell, "hp32 keys --state s 7 +/- SQRT", 1, "SQRT(NEG)");
    CHECK(shell.run("hp32 keys --state s C").out == "-7.00\n");
    CHECK(contains(shell.run("(printf '\\xEF\\xBB\\xBF'; cat s) | hp32 list -").out, "A02 1"));
}

TEST_CASE("a standard output that does not block still gets everything") {
    Shell shell;
    CHECK(shell
              .run("perl -MFcntl -e 'fcntl STDOUT, F_SETFL, O_NONBLOCK; exec @ARGV' hp32 trace "
                   "hanoi H 5 1 3 --json | (sleep .1; wc -l)")
              .out == "7930\n");
}

TEST_CASE("words that look like options are keys and values") {
    Shell shell;
    shell.folder.write("sum", "LBL A\nINPUT A\nINPUT B\n+\n+\n");
    CHECK(shell.run("hp32 run sum A -150 -.5 --keys '-1 STO C'").out == "X: -151.5000\n");
    CHECK(shell.run("hp32 run sum A 1,001.5 0,25").out == "X: 1,001.7500\n");
    CHECK(shell.run("hp32 run sum A 1,001 1.000,5 --keys RADIX,").out == "X: 1.001,5010\n");
    CHECK(shell.run("hp32 keys -.5 '->HMS' -1E1 - [LS] [√x] [+/-]").out == "-94.0900\n");
}

TEST_CASE("each kind of failure has its exit status and names its cause") {
    Shell shell;
    shell.folder.write("loop", "LBL A\nGTO A\n");
    shell.folder.write("typo\033[31m", "A01 LBL A\nA02 SQTR\n");
    shell.folder.write("newer", "A01 LBL A\nA02 R↑\n");
    check_refusal(shell, "hp32 run hanoi H 7 1 3", 1, "M04: XEQ OVERFLOW");
    check_refusal(shell, "hp32 run hanoi H 3 1", 1, "H05: no value for the prompt C?");
    check_refusal(shell, "hp32 run hanoi Y", 1, "NONEXISTENT");
    check_refusal(shell, "hp32 run loop A --max-steps 1000", 1, "limit of 1000 lines");
    check_refusal(shell, "hp32 keys 'EQ[1+*2]' XEQ", 1, "1+▶×2");
    check_refusal(shell, "hp32 hanoi 7 --words", 1, "XEQ OVERFLOW");
    check_refusal(shell, "hp32 run typo* A", 2, ":2: A02:");
    check_refusal(shell, "hp32 run newer A --model HP-32S", 2, "newer:2: A02:");
    check_refusal(shell, "hp32 run missing.txt A", 2, "missing.txt: cannot read");
    check_refusal(shell, "hp32 run /dev/zero A", 2, "limit");
    check_refusal(shell, "yes 1 | hp32 keys", 2, "limit");
    check_refusal(shell, "hp32 run hanoi H three", 2, "three");
    check_refusal(shell, "hp32 run hanoi H --max-steps -1", 2, "max-steps");
    check_refusal(shell, "hp32 keys $'\\033[2J'", 2, "cannot key");
    check_refusal(shell, "hp32 keys --model $'\\033[2J' 1", 2, "--model");
    check_refusal(shell, "hp32 chek loop", 2, "'chek' is not a command");
    check_refusal(shell, "hp32 loop check", 2, "the command comes first");
    check_refusal(shell, "hp32 check loop --frob", 2,
                  "no option --frob here; see hp32 check --help");
    check_refusal(shell, "hp32 hanoi 40", 2, "a whole number from 0 to 39");
    check_refusal(shell, "hp32 hanoi --from 3 --words", 2, "different pegs");
    check_refusal(shell, "hp32 hanoi-iterative", 2, "needs a terminal");
    check_refusal(shell, "hp32 run hanoi H 3 1 3 >/dev/full", 2, "No space left");
    check_refusal(shell, "hp32 trace loop A | head -1; exit ${PIPESTATUS[0]}", 2, "");
}

TEST_CASE("check and list print what is documented, and a listing survives every way of printing") {
    Shell shell;
    const CommandResult checked = shell.run("hp32 check hanoi --json");
    const json report = json::parse(checked.out);
    CHECK((checked.status == 0 && report["model"] == "32s" && report["bytes"] == 202.5 &&
           report["fits"] == true));
    CHECK(report["labels"][1] ==
          json::parse(
              R"({"label": "M", "lines": 79, "bytes": 118.5, "checksum": "48EB", "verdict": "match",
        "published_bytes": 118.5, "published_checksum": "48EB"})"));
    const CommandResult slip =
        shell.run("hp32 list hanoi | sed 's/C02 STO+ i/C02 STO+ I/' | hp32 check - --json");
    CHECK((slip.status == 1 && json::parse(slip.out)["labels"][8]["verdict"] == "mismatch"));

    const auto instructions = [&](const std::string& command) {
        const json listing = json::parse(shell.run(command + " | hp32 list - --json").out);
        std::vector<std::string> lines;
        for (const json& line : listing["lines"]) {
            lines.push_back(line["line"].dump() + line["instruction"].dump());
        }
        return lines;
    };
    const std::vector<std::string> plain = instructions("hp32 list loan");
    CHECK(plain.size() > 10);
    for (const std::string command :
         {"hp32 list loan --ascii", "hp32 list loan --d32",
          "(echo 'Here is my program:'; hp32 list loan; echo; echo 'Have fun with it!')",
          "(echo '```'; hp32 list loan; echo '```')",
          "(echo '<html><body><pre>'; hp32 list loan | sed 's/</\\&lt;/g'; echo "
          "'</pre></body></html>')"}) {
        CHECK_MESSAGE((instructions(command) == plain), command);
    }
    check_refusal(shell,
                  "(hp32 list loan | grep -v '^;='; echo 'frobnicate the stack') | hp32 list -", 2,
                  "frobnicate");
}

TEST_CASE("trace has a row for each line, with the state after it") {
    Shell shell;
    const std::vector<std::string> rows = rows_of(shell.run("hp32 trace hanoi H 1 2 3 --json").out);
    REQUIRE(rows.size() == 70);
    CHECK(
        json::parse(rows[7]) ==
        json::parse(
            R"({"step": 8, "line": "H08", "instruction": "XEQ M", "x": "0", "y": "3", "z": "2", "t": "1", "depth": 1})"));
}

TEST_CASE("hanoi --json gives moves, calls and whether it was solved") {
    Shell shell;
    const json run = json::parse(shell.run("hp32 hanoi 4 --json --from 3 --to 1").out);
    CHECK(run["moves"][7] == json::parse(R"({"number": 8, "disc": 4, "from": 3, "to": 1})"));
    CHECK(run["calls"][1] == json::parse(R"({"n": 3, "from": 3, "to": 2, "depth": 2})"));
    CHECK((run["moves"].size() == 15 && run["calls"].size() == 22 && run["solved"] == true));
    const CommandResult slip =
        shell.run("hp32 list hanoi | sed 's/M76 XEQ M/M76 CLx/' | hp32 hanoi --listing - --json");
    CHECK((slip.status == 1 && json::parse(slip.out)["solved"] == false));
}

TEST_CASE("--state is shared safely, and never damaged or overwritten") {
    Shell shell;
    CHECK(shell
              .run("for n in 1 2 3 4 5 6; do hp32 keys --state m 1 STO+ A >/dev/null & done; wait; "
                   "hp32 keys --state m RCL A")
              .out == "6.0000\n");
    const std::string kept = project_file(shell.folder.path("m"));
    check_refusal(shell, "ulimit -f 1; hp32 keys --state m --load hanoi 0 STO A", 2,
                  "cannot write");
    CHECK(project_file(shell.folder.path("m")) == kept);
    check_refusal(shell, "head -c 300 m >cut; hp32 keys --state cut 1", 2, "cut short");
    CHECK(project_file(shell.folder.path("cut")) == kept.substr(0, 300));

    CHECK(
        shell.run("hp32 run hanoi H 1 1 3 --state m && hp32 run hanoi H 1 1 3 --state m").status ==
        0);
    check_refusal(shell, "hp32 run hanoi-iterative H 1 1 3 --state m", 2, "already has LBL H");
    check_refusal(shell, "hp32 keys --state m SF 8 && hp32 keys --state m --model 32s 1", 2,
                  "flag 8");
    CHECK(shell.run("hp32 keys 1 >/dev/null; ls -A | grep -v '^.script'").out == "cut\nm\n");
}

}  // namespace hp32
