#include <doctest/doctest.h>

#include "tests/terminal/shell.h"

namespace hp32 {

TEST_CASE("--state works on a DM32's file in place") {
    Shell shell;
    const std::string file =
        "RA: 0.1234567890123456\nR500: 16\nMTRIG: RAD\nPGM\nLBL A\n1.2.3\nPGMEND\n";
    const std::string path = shell.folder.write("mine.d32", file);
    shell.folder.write("b.txt", "LBL B\nSTO B\nRTN\n");
    shell.folder.write("c.txt", "LBL C\nEQN: WHY?\n");

    shell.run("hp32 keys --state mine.d32 ''");
    CHECK(project_file(path) == file);
    CHECK(shell.run("hp32 keys --state mine.d32 --load b.txt '7 XEQ B'").status == 0);
    const std::string saved = project_file(path);
    for (const char* part : {"RA: 0.1234567890123456\nRB: 7\n", "R500: 16\n", "MTRIG: RAD\n",
                             "  1.2.3\n", "  STO B\n"}) {
        CHECK(contains(saved, part));
    }
    CHECK(contains(shell.run("hp32 keys --state mine.d32 --load c.txt '' 2>&1").out,
                   "C02: a DM32 does not have `?`"));
    CHECK(project_file(path) == saved);
    CHECK(contains(shell.run("hp32 keys --state mine.d32 '1 Σ+' 2>&1").out,
                   "no place for the statistics sums"));
}

TEST_CASE("list writes a memory file's variables and modes for a DM32, and a file for Emu42") {
    Shell shell;
    const std::string d32 =
        shell.run("hp32 keys --state memory 'RAD 5 STO A'; hp32 list memory --d32").out;
    CHECK(contains(d32, "RA: 5\n"));
    CHECK(contains(d32, "MTRIG: RAD\n"));
    CHECK(contains(shell.run("hp32 list hanoi --raw > h.raw; hp32 check h.raw").out, "48EB"));
}

TEST_CASE("check gives the checksums of the equation list") {
    Shell shell;
    shell.folder.write("gas.txt", "EQUATION LIST\nEQN: P*V=N*R*T\n");
    CHECK(contains(shell.run("hp32 check gas.txt --json").out,
                   R"("equations":[{"bytes":15.0,"checksum":"13E3")"));
    CHECK(contains(shell.run("hp32 list gas.txt --keystrokes").out, "checksum 13E3"));
    CHECK(shell.run("hp32 check gas.txt --got 1=13E3").status == 0);
    CHECK(shell.run("hp32 check gas.txt --got 1=1233").status == 1);
    CHECK(shell.run("hp32 check gas.txt --got 2=13E3").status == 2);
}

}  // namespace hp32
