#include "keypad/terminal/terminal.h"

// Keeps names such as `move`, `clear` and `erase` from becoming macros.
#define NCURSES_NOMACROS
#include <curses.h>
#include <langinfo.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <tuple>

#include "keypad/host/failure.h"
#include "keypad/host/files.h"
#include "keypad/terminal/drawing/palette.h"

namespace hp32 {
namespace {

constexpr std::array ending_signals{SIGTERM, SIGHUP, SIGINT, SIGQUIT};

// Signal handlers can reach nothing but globals.
volatile std::sig_atomic_t was_signalled = 0;
volatile std::sig_atomic_t was_resized = 0;
termios original_settings{};

void note_signal(int /*number*/) { was_signalled = 1; }

/// `endwin` is not safe in a signal handler, so this resets the mouse, pastes, cursor and screen
/// itself.
void restore_and_die(int number) {
    std::ignore = write_all(STDOUT_FILENO, "\033[?1006;1000;2004l\033[0m\033[?25h\033[?1049l");
    tcsetattr(STDOUT_FILENO, TCSANOW, &original_settings);
    std::signal(number, SIG_DFL);
    std::raise(number);
}

/// With no SA_RESTART, so that it ends a sleep.
void handle_signal(int number, void (*handler)(int)) {
    struct sigaction action {};
    action.sa_handler = handler;
    sigaction(number, &action, nullptr);
}

/// The signals that matter are blocked except while sleeping, so that none is missed.
void catch_signals() {
    sigset_t blocked{};
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGWINCH);
    handle_signal(SIGWINCH, [](int /*number*/) { was_resized = 1; });
    for (const int number : ending_signals) {
        handle_signal(number, note_signal);
        sigaddset(&blocked, number);
    }
    sigprocmask(SIG_BLOCK, &blocked, nullptr);
    for (const int number : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL}) {
        std::signal(number, restore_and_die);
    }
}

int start_colours() {
    const char* refusal = std::getenv("NO_COLOR");
    if ((refusal != nullptr && *refusal != '\0') || !has_colors() || start_color() == ERR) return 0;
    use_default_colors();
    // With direct colour, numbers above 7 are RGB values and no palette.
    const int colours = COLORS > 256 ? 8 : COLORS;
    for (short style = 0; style < static_cast<short>(Style::end); ++style) {
        const Ink ink = ink_for(static_cast<Style>(style), colours);
        init_pair(static_cast<short>(style + 1), ink.foreground, ink.background);
    }
    return colours;
}

void use_style(Style style, int colours) {
    constexpr std::array<attr_t, 6> attributes{A_NORMAL,  A_BOLD,      A_DIM,
                                               A_REVERSE, A_UNDERLINE, A_REVERSE | A_BOLD};
    const auto pair = static_cast<short>(colours == 0 ? 0 : static_cast<int>(style) + 1);
    attr_set(attributes[static_cast<std::size_t>(ink_for(style, colours).emphasis)], pair, nullptr);
}

/// Long enough for the bytes of an arrow key to cross a slow link, unless ESCDELAY says otherwise.
Time escape_delay() {
    const char* chosen = std::getenv("ESCDELAY");
    return Time{chosen != nullptr && *chosen != '\0'
                    ? std::clamp(std::strtol(chosen, nullptr, 10), 0L, 60'000L)
                    : 150};
}

}  // namespace

Time terminal_time() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

Terminal::Terminal() : decoder_{escape_delay()} {
    // Standard input may have been the listing.
    input_ = isatty(STDIN_FILENO) != 0 ? stdin : std::fopen("/dev/tty", "re");
    if (input_ == nullptr || isatty(STDOUT_FILENO) == 0) {
        throw Failure{
            "hp32: this needs a terminal; for text, use hp32 run, hp32 keys or hp32 hanoi --words"};
    }
    std::setlocale(LC_CTYPE, "");
    unicode_ = std::string_view{nl_langinfo(CODESET)} == "UTF-8";
    tcgetattr(STDOUT_FILENO, &original_settings);
    catch_signals();
    if (newterm(nullptr, stdout, input_) == nullptr) {
        throw Failure{"hp32: the terminal type in TERM is unknown; try TERM=xterm"};
    }
    if (tigetstr("cup") == nullptr) {
        endwin();
        throw Failure{"hp32: this terminal cannot move its cursor; try TERM=xterm"};
    }
    raw();
    noecho();
    nonl();
    curs_set(0);
    typeahead(-1);
    // Clicks, in the form that has no limit of size, and pastes in brackets.
    std::ignore = write_all(STDOUT_FILENO, "\033[?1000h\033[?1006h\033[?2004h");
    colours_ = start_colours();
}

Terminal::~Terminal() {
    std::ignore = write_all(STDOUT_FILENO, "\033[?1006l\033[?1000l\033[?2004l");
    endwin();
}

Canvas Terminal::blank_canvas() const {
    if (winsize size{}; was_resized != 0 && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0) {
        was_resized = 0;
        resize_term(size.ws_row, size.ws_col);
        clearok(stdscr, true);
    }
    return {getmaxx(stdscr), getmaxy(stdscr), unicode_};
}

void Terminal::show(const Canvas& canvas) const {
    const Rect area = canvas.area();
    std::string run;
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width;) {
            const int start = x;
            const Style style = canvas.cell(x, y).style;
            for (run.clear(); x < area.width && canvas.cell(x, y).style == style; ++x) {
                run += canvas.cell(x, y).glyph;
            }
            use_style(style, colours_);
            mvaddstr(y, start, run.c_str());
        }
    }
    refresh();
}

bool Terminal::must_end() const { return hung_up_ || was_signalled != 0; }

bool Terminal::wait(std::optional<Time> until) const {
    const auto left = std::max(until.value_or(Time{}) - terminal_time(), Time{}).count();
    const timespec timeout{left / 1000, left % 1000 * 1'000'000};
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(fileno(input_), &readable);
    sigset_t none{};
    sigemptyset(&none);
    return pselect(fileno(input_) + 1, &readable, nullptr, nullptr, until ? &timeout : nullptr,
                   &none) > 0;
}

std::vector<InputEvent> Terminal::next_events(std::optional<Time> until) {
    constexpr std::size_t most_at_once = std::size_t{1} << 18;
    std::string bytes;
    std::array<char, 4096> chunk{};
    // A signal that came while the screen was drawn is not slept through.
    if (was_resized != 0 || must_end()) until = Time{};
    for (bool has_bytes = wait(sooner(until, decoder_.due()));
         has_bytes && !hung_up_ && bytes.size() < most_at_once; has_bytes = has_more()) {
        const ssize_t count = read(fileno(input_), chunk.data(), chunk.size());
        hung_up_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
        bytes.append(chunk.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    std::vector<InputEvent> events = decoder_.decode(bytes, terminal_time());
    if (std::ranges::any_of(events,
                            [](const InputEvent& event) { return event.is_control('L'); })) {
        clearok(stdscr, true);
    }
    return events;
}

}  // namespace hp32
