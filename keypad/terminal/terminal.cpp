#include "keypad/terminal/terminal.h"

// Keeps names such as `move`, `clear` and `erase` from becoming macros.
#define NCURSES_NOMACROS
#include <curses.h>
#include <langinfo.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <tuple>

#include "emulator/listing/loader.h"
#include "keypad/host/failure.h"
#include "keypad/host/files.h"
#include "keypad/terminal/drawing/palette.h"

namespace hp32 {
namespace {

constexpr int paste_start = KEY_MAX + 1;
constexpr int paste_end = KEY_MAX + 2;
constexpr std::array ending_signals{SIGTERM, SIGHUP, SIGINT, SIGQUIT};

// Signal handlers can reach nothing but globals.
volatile std::sig_atomic_t was_signalled = 0;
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

/// The signals that matter are blocked except while sleeping, so that none is missed.
void catch_signals() {
    sigset_t blocked{};
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGWINCH);
    for (const int number : ending_signals) {
        std::signal(number, note_signal);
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

/// ncurses gathers quick clicks under one key code, and hands them out latest first.
std::deque<Event> mouse_events() {
    std::deque<Event> events;
    for (MEVENT mouse{}; getmouse(&mouse) == OK;) {
        if ((mouse.bstate & BUTTON4_PRESSED) != 0) events.push_front({Event::Kind::page_up});
        if ((mouse.bstate & BUTTON5_PRESSED) != 0) events.push_front({Event::Kind::page_down});
        if ((mouse.bstate & BUTTON1_PRESSED) != 0) {
            events.push_front({.kind = Event::Kind::click, .x = mouse.x, .y = mouse.y});
        }
    }
    return events;
}

/// A key that has no meaning here only causes a redraw.
Event key_event(int code) {
    using Kind = Event::Kind;
    switch (code) {
        case '\r':
        case '\n':
        case KEY_ENTER: return {Kind::enter};
        case '\b':
        case 0x7F:
        case KEY_DC:
        case KEY_BACKSPACE: return {Kind::backspace};
        case 0x1B: return {Kind::escape};
        case '\t': return {Kind::tab};
        case KEY_UP: return {Kind::up};
        case KEY_DOWN: return {Kind::down};
        case KEY_LEFT: return {Kind::left};
        case KEY_RIGHT: return {Kind::right};
        case KEY_PPAGE: return {Kind::page_up};
        case KEY_NPAGE: return {Kind::page_down};
        case KEY_HOME: return {Kind::home};
        case KEY_END: return {Kind::end};

        default: break;
    }
    if (code > KEY_F0 && code <= KEY_F(12)) return {.kind = Kind::function, .x = code - KEY_F0};
    if (code < ' ') return {Kind::control, static_cast<char>(code + '@')};
    return code <= 0xFF ? Event{Kind::character, static_cast<char>(code)} : Event{};
}

}  // namespace

Terminal::Terminal() {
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
    keypad(stdscr, true);
    nodelay(stdscr, true);
    set_escdelay(25);
    mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED, nullptr);
    mouseinterval(0);
    define_key("\033[200~", paste_start);
    define_key("\033[201~", paste_end);
    std::ignore = write_all(STDOUT_FILENO, "\033[?2004h");
    colours_ = start_colours();
}

Terminal::~Terminal() {
    std::ignore = write_all(STDOUT_FILENO, "\033[?2004l");
    endwin();
}

Canvas Terminal::blank_canvas() const { return {getmaxx(stdscr), getmaxy(stdscr), unicode_}; }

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

void Terminal::wait(std::optional<Time> until) {
    const auto left =
        std::chrono::nanoseconds{std::max(until.value_or(Time{}) - Clock::now(), Clock::duration{})}
            .count();
    const timespec timeout{left / 1'000'000'000, left % 1'000'000'000};
    pollfd input{fileno(input_), POLLIN, 0};
    sigset_t none{};
    sigemptyset(&none);
    ppoll(&input, 1, until ? &timeout : nullptr, &none);
    hung_up_ = (input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
}

/// One byte more than a listing may have is kept, so that too long a paste is refused, not cut.
std::string Terminal::read_paste() {
    std::string text;
    timeout(2000);
    for (int code = getch(); code != paste_end && code != ERR; code = getch()) {
        if (code <= 0xFF && text.size() <= max_listing_bytes) text += static_cast<char>(code);
    }
    nodelay(stdscr, true);
    return text;
}

std::optional<Event> Terminal::next_event(std::optional<Time> until) {
    std::optional<Event> event = read_event(until);
    if (event) event->is_typed_ahead = has_more_;
    pollfd input{fileno(input_), POLLIN, 0};
    has_more_ = event && (!clicks_.empty() || poll(&input, 1, 0) > 0);
    return event;
}

std::optional<Event> Terminal::read_event(std::optional<Time> until) {
    int code = clicks_.empty() ? getch() : KEY_MOUSE;
    if (code == ERR) {
        wait(until);
        code = must_end() ? ERR : getch();
    }
    if (code == ERR) return std::nullopt;
    if (code == paste_start) return Event{.kind = Event::Kind::paste, .pasted = read_paste()};
    if (code == ('L' & 0x1F)) clearok(stdscr, true);
    if (code == KEY_MOUSE && clicks_.empty()) clicks_ = mouse_events();
    if (clicks_.empty()) return key_event(code);
    const Event click = clicks_.front();
    clicks_.pop_front();
    return click;
}

}  // namespace hp32
