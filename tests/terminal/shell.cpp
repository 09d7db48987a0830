#include "tests/terminal/shell.h"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sys/wait.h>

#include <chrono>
#include <cstdlib>
#include <thread>

#include "emulator/text/text.h"

namespace hp32 {

CommandResult Shell::run(const std::string& commands) {
    const std::string script = folder.write(
        ".script", fmt::format("cd '{0}'\nexport HOME='{0}' TMPDIR='{0}' PATH='{1}':$PATH "
                               "LC_ALL=C.UTF-8\nunset XDG_STATE_HOME NO_COLOR TMUX\n{2}\n",
                               folder.path(), HP32_PROGRAM_DIR, commands));
    const int status =
        // NOLINTNEXTLINE(bugprone-command-processor): the tests are shell commands.
        std::system(fmt::format("bash '{0}' </dev/null >'{0}.out' 2>'{0}.err'", script).c_str());
    return {WEXITSTATUS(status), project_file(script + ".out"), project_file(script + ".err")};
}

Tmux::Tmux(Shell& shell, const std::string& command, int width, int height) : shell_{shell} {
    static int servers = 0;
    socket_ = fmt::format(".tmux-{}", ++servers);
    // The inner shell becomes the program, so that its process number is known.
    shell_.folder.write(socket_ + ".sh",
                        fmt::format("stty -g >{0}.before\nTERM=xterm-256color sh -c 'echo $$ "
                                    ">{0}.pid; exec env {1}'\nstatus=$?\n"
                                    "stty -g | cmp -s - {0}.before && echo \"ended with $status, "
                                    "terminal restored\"\nsleep 60\n",
                                    socket_, command));
    ask(fmt::format("-f /dev/null new-session -d -x {} -y {} 'sh {}.sh'", width, height, socket_));
}

Tmux::~Tmux() { ask("kill-server"); }

std::string Tmux::ask(const std::string& command) {
    return shell_.run(fmt::format("tmux -u -S {} {}", socket_, command)).out;
}

void Tmux::type(std::string_view text) {
    std::string bytes;
    for (const char c : text) bytes += fmt::format(" {:02x}", static_cast<unsigned char>(c));
    ask("send-keys -H" + bytes);
}

void Tmux::click(std::string_view text, int rows_below) {
    const std::vector<std::string> rows = rows_of(ask("capture-pane -p"));
    for (int y = 0; y < std::ssize(rows); ++y) {
        if (!contains(rows[y], text)) continue;
        const std::size_t x =
            text_width(rows[y].substr(0, rows[y].find(text))) + text_width(text) / 2;
        return type(fmt::format("\033[<0;{0};{1}M\033[<0;{0};{1}m", x + 1, y + 1 + rows_below));
    }
    FAIL("nothing to click: ", std::string{text});
}

void Tmux::expect(std::string_view text) {
    std::string screen = ask("capture-pane -p");
    for (int tries = 0; tries < 1000 && !contains(screen, text); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds{15});
        screen = ask("capture-pane -p");
    }
    REQUIRE_MESSAGE(contains(screen, text), "no '", std::string{text}, "' on\n", screen);
}

void Tmux::signal(std::string_view name) {
    CHECK(shell_.run(fmt::format("kill -{} $(cat {}.pid)", name, socket_)).status == 0);
}

}  // namespace hp32
