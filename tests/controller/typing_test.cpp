#include <random>

#include "emulator/controller/opening.h"
#include "emulator/memory/memory_file.h"
#include "emulator/text/wording.h"
#include "tests/controller/person.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

using Pairs = std::initializer_list<std::pair<std::string, std::string>>;

/// The display and memory.
std::string outcome_of(const Calculator& calculator) {
    return calculator.display().text + "\n" + write_state(calculator);
}

/// The word and the reason, which the keypad gives as a sentence and a script does not.
std::string refusal_in(const std::string& text) {
    if (text.find("EQ[\"") != text.npos) return "asked";
    const std::size_t start = text.find(" key '");
    return start == text.npos ? "refused" : as_sentence(text.substr(start));
}

std::string played(Calculator calculator, const std::string& text) {
    const std::optional<ScriptFault> fault = play_script(calculator, text, {.step_limit = 2000});
    if (fault && fault->kind == ScriptFault::Kind::step_limit) return "endless";
    return fault ? refusal_in(fault->message) : outcome_of(calculator);
}

std::string pasted(const Calculator& calculator, const std::string& text) {
    Person person{calculator};
    person.act(Paste{text});
    if (person.controller.question()) return "asked";
    if (!person.is_told("Nothing was pasted")) return outcome_of(person.calculator());
    CHECK((outcome_of(person.calculator()) == outcome_of(calculator)));
    return refusal_in(person.notice());
}

std::string typed(const Calculator& calculator, std::string_view text) {
    Person person{calculator};
    while (!text.empty()) {
        person.type(take_character_text(text));
        if (person.controller.question()) return "asked";
        if (person.controller.is_typing_held()) return refusal_in(person.notice());
    }
    return outcome_of(person.calculator());
}

}  // namespace

TEST_CASE("random text ends alike typed, pasted and played, in every base, radix mark and model") {
    const std::vector<std::string_view> pieces = words_of(
        "1 25 -3 .5 1E3 -2E4 1.3.4 0 12,345 3,14 1,000 ff e3 1F 101 7 9 E e . , + - * / +/- ∙ —3 ÷ "
        "1/x 10^x /c "
        "->HMS x<>y x^2 y^x x R roll dn ENTER ENTER C <- R/S STO RCL STO+ RCL* RCL(i) A i (i) X "
        "XEQ GTO VIEW INPUT RTN "
        "FIX SF 4 10 SST BST PRGM SHOW HEX BIN DEC FDISP MEM VAR PGM CLEAR ALL Y N MODES HYP CMPLX "
        "SIN sin "
        "PI x=0? %CHG Σ+ n EQN EQN EQ[X^2-A] EQ[2*-X^2] ( ) = A*B SOLVE FN= [LS] [RS] [7] [STO] "
        "sqtr");
    const std::array<std::string, 8> gaps{" ", " ", " ", " ", "", "", "\n", "\u2003"};
    const std::array<std::string, 5> modes{"DEC", "RADIX,", "HEX", "OCT", "BIN"};
    std::mt19937 random{32};
    const char* wanted = std::getenv("HP32_ROUNDS");
    const int rounds = wanted != nullptr ? std::stoi(wanted) : 400;
    int refusals = 0;
    int states = 0;
    for (int round = 0; round < rounds; ++round) {
        Calculator start =
            calculator_with("LBL A\nINPUT X\nVIEW X\n2\n×\nRTN", models[round % models.size()]);
        play(start, modes[round % modes.size()]);
        std::string text;
        for (int count = 0; count < 14; ++count) {
            const std::string longer =
                text + std::string{pieces[random() % pieces.size()]} + gaps[random() % gaps.size()];
            // Most refusals are passed over, or few texts would get far.
            Calculator trial = start;
            if (!play_script(trial, longer, {.step_limit = 2000}) || random() % 16 == 0) {
                text = longer;
            }
        }
        text += " \n";
        const std::string expected = played(start, text);
        if (expected == "endless") continue;
        CAPTURE(start.model().name);
        CAPTURE(modes[round % modes.size()]);
        CAPTURE(text);
        // A word that could still start a longer spelling waits, and a physical key ends it in all
        // three.
        REQUIRE(typed(start, text + "[0]\n") == played(start, text + "[0]\n"));
        REQUIRE(pasted(start, text) == expected);
        ++(expected.find("hp32 memory") == expected.npos ? refusals : states);
    }
    CHECK(refusals > rounds / 12);
    CHECK(states > rounds / 2);
}

TEST_CASE("what a page says works in either case, with no space after it") {
    for (const std::string keys : {"XEQ H 3 R/S 1 R/S 3 R/S", "xeq h 3 r/s 1 r/s 3 r/s",
                                   "xeq\rh3\\1\\3\\", "XEQ H 3 R/S\r1 R/S\r3 R/S\r"}) {
        Person person{first_memory()};
        person.type(keys);
        CHECK(person.display() == "S=1.0000");
    }
}

TEST_CASE("typed numbers and signs show at once, and mean what they do in a script") {
    for (const auto& row : Pairs{{"12,345\r", "12,345.0000"},
                                 {"1,000\r", "1,000.0000"},
                                 {"3,14\r", "3.1400"},
                                 {"radix, 1,5\r", "1,5000"},
                                 {"radix, 1.000,5\r", "1.000,5000"},
                                 {"12,", "12_"},
                                 {"12,3\b445\r", "12,445.0000"},
                                 {"12\b3", "13_"},
                                 {"hex ff\r1+", "100"},
                                 {"5\re3\r2+", "1,002.0000"},
                                 {"2 3 +", "5.0000"},
                                 {"5\r3 -2 *", "-6.0000"},
                                 {"2 . 5 ", "2.5_"},
                                 {"5 +/- 3", "-53_"},
                                 {"6\r2-3*", "12.0000"},
                                 {"1\r2\r3+-", "-4.0000"},
                                 {"8\r1/2+", "10.0000"},
                                 {"4 1/x ", "0.2500"},
                                 {"2 10^x ", "100.0000"},
                                 {"5+/-", "-5_"},
                                 {"7\r-3 *", "-21.0000"},
                                 {"2\r1e3*", "2,000.0000"},
                                 {"9sqrt 1+", "4.0000"},
                                 {"5enter +", "10.0000"},
                                 {"fix 10 1\r", "1.0000000000"},
                                 {"16 sqr\t\r", "4.0000"},
                                 {"1 acosh ", "0.0000"},
                                 {"1\r2 roll dn ", "1.0000"},
                                 {"2\u20033∙", "6.0000"},
                                 {"—3\r", "-3.0000"},
                                 {"4 sto i 5 sto I rcl i", "4.0000"},
                                 {"7\r\b", "0.0000"}}) {
        CAPTURE(row.first);
        Person person;
        person.type(row.first);
        CHECK(person.display() == row.second);
    }
}

TEST_CASE("a column of numbers goes on the stack, pasted or typed") {
    Person pasting;
    pasting.act(Paste{"120\r\n45\r\n33\r\n"});
    CHECK(pasting.stack() == "0 120 45 33");
    Person typing;
    typing.type("120\r45\r33");
    CHECK(typing.stack() == "0 120 45 33");
}

TEST_CASE("what could be two things is refused, and nothing of it is keyed") {
    for (const auto& row : Pairs{{"4 sqtr ", "did you mean SQRT?"},
                                 {"4 +5 ", "leave out the +"},
                                 {"4 1,2,3\r", "no such key"},
                                 {"4 bin 12,345 ", "no such key"},
                                 {"4 sf 12 ", "from 0 to 11"},
                                 {"4 sto asin ", "takes one letter"},
                                 {"4 1.2.3.4\\", "no such key"}}) {
        CAPTURE(row.first);
        Person person;
        person.type(row.first);
        CHECK(person.is_told(row.second));
        CHECK(person.stack() == "0 0 0 4");
    }
}

TEST_CASE("a refused word holds back all that follows, until it is corrected or dropped") {
    const std::string slip = "30 sinn 2 *\rsto a \\";
    Person person;
    person.type(slip);
    person.act(Press{plain_key(Digit{7}, Family::hp32sii).value()});
    person.act(Paste{"1 +"});
    CHECK(person.stack() == "0 0 0 30");
    CHECK(person.calculator().machine().variables == Variables{});
    CHECK(person.notice() == "Cannot key 'sinn': there is no such key; did you mean SIN?");
    CHECK(keypad_view(person.controller).typed == "sinn 2 *↵sto a \\");
    person.type(repeated("\b", 13) + " 2 *");
    CHECK(person.stack() == "0 0 0 1");
    CHECK(person.notice().empty());

    for (const Action& way_out :
         std::vector<Action>{EditKey::cancel, Task::undo, Type{" undo "},
                             Press{plain_key(Control::cancel, Family::hp32sii).value()}}) {
        Person dropping;
        dropping.type(slip);
        dropping.act(way_out);
        dropping.type("sin ");
        CHECK(dropping.stack() == "0 0 0 0.5");
    }
}

TEST_CASE("what a refused word has held back is keyed after its cure, Enter included") {
    for (const Action& cure : std::vector<Action>{Task::cure, Type{" cure "}}) {
        Person person{Calculator{model_32s}};
        person.type("1.1.2\r* 4 *");
        person.act(cure);
        CHECK(person.stack() == "0 0 0 9");
    }
}

TEST_CASE("C and E are variables in a typed equation, unless they can be meant as keys") {
    for (const auto& row : Pairs{{"C * 2 = D", "C×2=D"},
                                 {"2 * C = D", "2×C=D"},
                                 {"E * 2 = D", "E×2=D"},
                                 {"2 * E + 1", "2×E+1"},
                                 {"2 * E", "2×E"},
                                 {"2 * E 3", "2×1E3"},
                                 {"2 E +/- 3", "2E-3"},
                                 {"2 + 3 C 5", "2+3"}}) {
        CAPTURE(row.first);
        Person person;
        person.type("eqn " + row.first + "\r");
        CHECK(person.calculator().program().equations.to_vector() == std::vector{row.second});
    }
}

TEST_CASE("an equation can be typed as plain text") {
    for (const std::string text :
         {"P*V=N*R*T", "p*v = n*r*t", "P * V = N * R * T", "P∙V = N∙R∙T"}) {
        Person person;
        person.type("eqn " + text + "\r");
        CHECK(person.display() == "P×V=N×R×T");
        person.type(R"(solve P 2\.005\.0821\297.1\)");
        CHECK(person.display() == "P=0.0610");
    }
    Person person;
    person.type("eqn 2*x^2-sin(x)\rC = 2*PI*R\rE =m*c^2\rsin (x)+1\rx^2 - 2\r1/x\r");
    CHECK(
        person.calculator().program().equations.to_vector() ==
        std::vector<std::string>{"2×X^2-SIN(X)", "C=2×π×R", "E=M×C^2", "SIN(X)+1", "X^2-2", "1÷X"});
}

TEST_CASE(
    "plain text that a textbook would read otherwise is asked about, and refused in a script") {
    for (const auto& row : std::initializer_list<std::array<std::string, 3>>{
             {"EXP(-X^2)", "EXP(-(X^2))", "EXP((-X)^2)"},
             {"Y=-X^2+4", "Y=-(X^2)+4", "Y=(-X)^2+4"},
             {"P*V=n*R*T", "P×V=N×R×T", "P×V=n×R×T"},
             {"F=m*A", "F=M×A", "F=m×A"}}) {
        for (const int choice : {1, 2}) {
            Person person;
            person.type("eqn " + row[0] + "\r");
            CHECK(person.calculator().program().equations.empty());
            person.answer(std::to_string(choice));
            CHECK(person.calculator().program().equations.to_vector() == std::vector{row[choice]});
            Calculator calculator;
            CHECK(play_script(calculator, "EQ[" + row[0] + "]")
                      .value()
                      .message.find("EQ[\"" + row[choice] + "\"]") != std::string::npos);
            play(calculator, "EQ[\"" + row[choice] + "\"]");
            CHECK(calculator.program().equations.to_vector() == std::vector{row[choice]});
        }
    }
    Calculator calculator;
    play(calculator, "EQ[-X^2] C 1 ENTER 2 Σ+ EQ[F=m*A]");
    CHECK(calculator.program().equations.to_vector() == std::vector<std::string>{"-X^2", "F=m×A"});
}

TEST_CASE("a half-typed name is explained and completed") {
    Person person;
    person.type("sin");
    CHECK(keypad_view(person.controller).meaning == "SIN: The sine of X.");
    CHECK(keypad_view(person.controller).completions == std::vector<std::string>{"SIN", "SINH"});
}

TEST_CASE("a running program is interrupted by C or R/S, and by nothing else") {
    for (const std::string stop : {"\\", "r/s", "c "}) {
        Person person{calculator_with("LBL A\nPSE\nGTO A")};
        person.type("xeq a 5 sin ");
        CHECK(person.calculator().running());
        person.type(stop);
        CHECK(!person.calculator().running());
        CHECK(person.display() == "0.0000");
    }
}

TEST_CASE("keys sent in one burst wait for each halt, and a later key still stops the run") {
    Person person{calculator_with("LBL A\nINPUT N\nSTOP\n2\n×\nRTN\nLBL E\nPSE\nGTO E")};
    person.act(Type{"XEQ A 5 R/S R/S 1 + "});
    CHECK(person.display() == "11.0000");
    person.act(Type{"XEQ E 7 R/S "});
    CHECK(person.calculator().running());
    person.type("\\");
    CHECK(!person.calculator().running());
    CHECK(person.display() == "11.0000");
    CHECK(person.is_told("were not keyed"));
}

TEST_CASE("a long paste goes a slice at a time, and can be stopped") {
    Controller controller{Calculator{}};
    controller.act(Paste{repeated("1 + ", 100'000)}, {});
    controller.tick({});
    controller.act(EditKey::cancel, {});
    CHECK(!controller.is_pasting());
    const std::int64_t added = controller.calculator().machine().stack.x.word();
    CHECK((added > 0 && added < 10'000));
    CHECK(controller.session().notice.text.find("words still to go") != std::string::npos);
}

TEST_CASE("the person is told why a key did nothing") {
    Person person{Calculator{model_32s}};
    person.type("bin 12");
    CHECK(person.is_told("no such digit"));
    person.type(" xeq q");
    CHECK(person.is_told("there is no LBL Q"));
}

}  // namespace hp32
