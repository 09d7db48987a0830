#include "keypad/terminal/input/decoder.h"

#include <doctest/doctest.h>

namespace hp32 {

using namespace std::chrono_literals;
using enum InputEvent::Kind;
using Events = std::vector<InputEvent>;

TEST_CASE("each terminal's form of a key is known, whole or a byte every 80 ms") {
    for (const auto& row : std::initializer_list<std::pair<std::string, InputEvent>>{
             {"\033[A", {up}},
             {"\033OA", {up}},
             {"\033[1~", {home}},
             {"\033[11~", {function, "", 1}},
             {"\033OP", {function, "", 1}},
             {"\033[[B", {function, "", 2}},
             {"\033[17~", {function, "", 6}},
             {"\033Oq", {character, "1"}},
             {"\033Ok", {character, "+"}},
             {"\033On", {character, "."}},
             {"\033OM", {enter}},
             {"π", {character, "π"}},
             {"\x11", {control, "Q"}},
             {"\033[<0;300;7M", {click, "", 299, 6}},
             {"\033[M !\"", {click, "", 0, 1}},
             {"\033[<65;1;1M", {page_down}},
             {"\033[200~2\033[A\r\033[201~", {paste, "2\033[A\r"}}}) {
        CAPTURE(row.first.substr(1));
        CHECK((Decoder{150ms}.decode(row.first, {}) == Events{row.second}));
        Decoder slow{150ms};
        Events events;
        Time now{};
        for (const char& byte : row.first) {
            CHECK(slow.decode("", now += 80ms).empty());
            events = slow.decode({&byte, 1}, now);
        }
        CHECK((events == Events{row.second}));
    }
}

TEST_CASE("a sequence that is not known does nothing, and takes nothing with it") {
    for (const std::string unknown : {"\033b", "\033é", "\033[1;5C", "\033\t", "\033[Z", "\033[24~",
                                      "\033\033[A", "\033[<0;3;7m", "\033[2$", "\033O5D"}) {
        CAPTURE(unknown.substr(1));
        CHECK((Decoder{150ms}.decode(unknown + "7", {}) == Events{{character, "7"}}));
    }
}

TEST_CASE("Esc by itself is a key once its delay is over, or once another key comes") {
    Decoder decoder{500ms};
    CHECK(decoder.decode("\033", 0ms).empty());
    CHECK(decoder.due() == 500ms);
    CHECK(decoder.decode("", 499ms).empty());
    CHECK((decoder.decode("", 500ms) == Events{{escape}}));
    CHECK(decoder.decode("\033", 600ms).empty());
    CHECK((decoder.decode("5", 620ms) == Events{{escape}, {character, "5"}}));
    CHECK((decoder.decode("\033\x11", 700ms) == Events{{escape}, {control, "Q"}}));
}

TEST_CASE("a paste that breaks off is not taken") {
    Decoder decoder{150ms};
    CHECK(decoder.decode("\033[200~LBL A\n1", 0ms).empty());
    CHECK((decoder.decode("", 2s) == Events{{broken_paste}}));
}

}  // namespace hp32
