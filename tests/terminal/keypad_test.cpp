#include <doctest/doctest.h>
#include <fmt/format.h>

#include <filesystem>

#include "tests/terminal/shell.h"

namespace hp32 {

TEST_CASE("a newcomer types XEQ H and steps to Z=7.0000") {
    Shell shell;
    Tmux tmux{shell, "hp32"};
    tmux.expect("Type XEQ H");
    tmux.type("XEQ H 3 R/S 1 R/S 3 R/S");
    tmux.expect("S=1.0000");
    for (int press = 0; press < 14; ++press) tmux.type(press % 2 == 0 ? " r/s " : "\\");
    tmux.expect("Z=7.0000");
    tmux.ask("send-keys C-q");
    tmux.expect("ended with 0, terminal restored");
}

TEST_CASE("a line that is sent whole waits for a long run") {
    Shell shell;
    shell.run(
        "printf '%s\\n' 'LBL A' 5000000 'STO I' 'LBL B' 'DSE I' 'GTO B' 'INPUT N' RTN > slow.hp32");
    Tmux tmux{shell, "hp32 slow.hp32"};
    tmux.expect("Type XEQ A");
    tmux.type("XEQ A 41 R/S 1 + ");
    tmux.expect("42.0000");
}

TEST_CASE("the same by mouse, after a resize") {
    Shell shell;
    Tmux tmux{shell, "hp32 hanoi-iterative --model 32s", 30, 8};
    tmux.expect("0.0000");
    tmux.ask("resize-window -x 80 -y 24");
    tmux.expect("LBL/RTN");
    tmux.click("GTO", 1);
    tmux.click("RCL");
    tmux.expect("A?0.0000");
    for (const char* key : {"PROB", "PRGM", "SOLVE/", "PRGM", "PROB"}) {
        tmux.click(std::string{"  "} + key, 1);
    }
    for (int press = 0; press < 15; ++press) tmux.click("R/S \\");
    tmux.expect("Z=7.0000");
}

TEST_CASE("it works without colour and without Unicode") {
    Shell shell;
    Tmux tmux{shell, "NO_COLOR=1 LC_ALL=C hp32"};
    tmux.expect("SQRT");
    tmux.type("xeq h 1\\1\\3\\");
    tmux.expect("S=1.0000");
    const std::string screen = tmux.ask("capture-pane -p -e");
    CHECK(std::ranges::all_of(screen, [](char c) { return (c & 0x80) == 0; }));
    CHECK(!contains(screen, "38;5"));
    CHECK(contains(screen, "7m"));
}

TEST_CASE("memory and a run in progress outlive every way of ending") {
    for (const std::string_view ending : {"C-c", "TERM", "HUP", "kill-server", "KILL"}) {
        CAPTURE(ending);
        Shell shell;
        {
            Tmux tmux{shell, "hp32"};
            tmux.expect("Type XEQ H");
            tmux.type("xeq h 2\\1\\3\\");
            tmux.expect("S=1.0000");
            if (ending == "KILL") {
                shell.run(
                    "for n in $(seq 200); do grep -q 'view variable' .local/state/hp32/memory && "
                    "break; sleep .05; done");
            }
            if (ending == "C-c") tmux.ask("send-keys C-c");
            if (ending != "C-c" && ending != "kill-server") tmux.signal(ending);
            if (ending != "KILL" && ending != "kill-server") tmux.expect("terminal restored");
        }
        CHECK(shell.run("hp32 keys --state .local/state/hp32/memory R/S").out == "T=2.0000\n");
    }
}

TEST_CASE("a second keypad cannot touch the first one's memory, nor can a scratch calculator") {
    Shell shell;
    Tmux first{shell, "hp32"};
    first.expect("Type XEQ H");
    Tmux second{shell, "hp32"};
    second.expect("scratch copy");
    first.type("prgm lbl y 7 rtn prgm quit ");
    first.expect("ended with 0");
    second.type("clear all y quit ");
    second.expect("unsaved changes");
    second.type("q");
    second.expect("ended with 0");
    Tmux scratch{shell, "hp32 hanoi-iterative"};
    scratch.expect("Type XEQ H");
    scratch.type("5 sto a off ");
    scratch.expect("unsaved changes");
    scratch.type("q");
    scratch.expect("ended with 0");
    CHECK(shell.run("hp32 keys --state .local/state/hp32/memory XEQ Y RCL+ A").out == "7.0000\n");
}

TEST_CASE("an endless program is interrupted, and then the keypad sleeps" *
          doctest::skip(!std::filesystem::exists("/proc/self/status"))) {
    Shell shell;
    shell.folder.write("loop", "LBL A\nGTO A\n");
    Tmux tmux{shell, "hp32 - < loop"};
    tmux.expect("XEQ A");
    tmux.type("xeq a");
    tmux.expect("RUNNING");
    tmux.ask("send-keys Escape");
    tmux.expect("runs from here");
    // Once the pressed key has gone dark, nothing wakes the process.
    CHECK(shell
              .run("switches() { grep ctxt /proc/$(cat .tmux-*.pid)/status; }\n"
                   "for n in $(seq 20); do before=$(switches) || exit 2; sleep .3; [ \"$before\" = "
                   "\"$(switches)\" ] && exit 0; done; exit 1")
              .status == 0);
}

TEST_CASE("the keypad follows its file, and replays the last inputs") {
    Shell shell;
    shell.folder.write("mine.hp32", "LBL A\nINPUT N\n2\n×\nRTN\n");
    Tmux tmux{shell, "hp32 mine.hp32"};
    tmux.expect("Type XEQ A");
    tmux.type("xeq a 21\\");
    tmux.expect("42.0000");
    shell.run("sed -i s/2/3/ mine.hp32");
    tmux.expect("Ctrl-R replay");
    tmux.ask("send-keys C-r");
    tmux.expect("63.0000");
}

TEST_CASE("a bracketed paste is read as a listing") {
    Shell shell;
    Tmux tmux{shell, "hp32"};
    tmux.expect("Type XEQ H");
    tmux.ask("set-buffer 'LBL Y\n3\n×\nRTN' \\; paste-buffer -p");
    tmux.expect("Opened the paste: 4 lines");
    tmux.type("14 xeq y");
    tmux.expect("42.0000");
}

TEST_CASE("the visualiser plays, steps back and reports how it ended") {
    Shell shell;
    Tmux tmux{shell, "hp32 hanoi 3", 120, 40};
    tmux.expect("move 0 of 7");
    tmux.type("+++ ");
    tmux.expect("Solved: 3 discs in 7 moves");
    tmux.ask("send-keys Left Left");
    tmux.expect("Move 6: disc 2 from peg 2 to peg 3.");
    tmux.type("7e");
    tmux.expect("no slot left");
    tmux.type("q");
    tmux.expect("ended with 1, terminal restored");
}

TEST_CASE("the debugger stops at a breakpoint, steps back and plays") {
    Shell shell;
    Tmux tmux{shell, "hp32"};
    tmux.expect("Type XEQ H");
    tmux.type("debug ");
    tmux.expect("H09 VIEW Z");
    tmux.click("H09 VIEW Z");
    tmux.type("c");
    for (const auto& [prompt, value] : {std::pair{"A?", "2\r"}, {"B?", "1\r"}, {"C?", "3\r"}}) {
        tmux.expect(prompt);
        tmux.type(value);
    }
    tmux.expect("Stopped at a breakpoint");
    tmux.expect("step 592");
    tmux.ask("send-keys Left");
    tmux.expect("M78: Subtract 1 from U, making 0.");
    tmux.type("B ");
    tmux.expect("The run has ended");
}

TEST_CASE("run asks a terminal for the values that are missing") {
    Shell shell;
    Tmux tmux{shell, "hp32 run hanoi H 1 C=2"};
    tmux.expect("B?0.0000");
    tmux.type("3\r");
    tmux.expect("S=3.0000\nT=2.0000");
}

}  // namespace hp32
