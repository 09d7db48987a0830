#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

#include "emulator/calculator/key_script.h"
#include "emulator/number/parse.h"
#include "tests/support/fixtures.h"

namespace hp32 {

namespace {

/// Follows the rows of a file in tests/scripts/.
class ScriptRunner {
  public:
    void follow(const std::string& row) {
        if (row.starts_with("== ")) {
            const std::size_t at = row.find(" @ ");
            calculator_ =
                Calculator{at == std::string::npos ? model_32sii : *find_model(row.substr(at + 3))};
        } else if (row.starts_with('{')) {
            std::string listing = row.substr(1, row.size() - 2);
            std::ranges::replace(listing, ';', '\n');
            calculator_ = calculator_with(listing, calculator_.model());
        } else if (row.starts_with("? ")) {
            std::istringstream facts{row.substr(2)};
            for (std::string fact; facts >> fact;) {
                check_fact(fact.substr(0, fact.find('=')), fact.substr(fact.find('=') + 1));
            }
        } else {
            const std::size_t arrow = row.find(" =>");
            REQUIRE(arrow != std::string::npos);
            shown_ = play(calculator_, row.substr(0, arrow));
            if (arrow + 3 < row.size()) CHECK(calculator_.display().text == row.substr(arrow + 4));
        }
    }

  private:
    [[nodiscard]] Number value_of(const std::string& name) const {
        const Machine& machine = calculator_.machine();
        const Stack& stack = machine.stack;
        if (name[0] <= 'Z') return machine.variables[variable_named(name[0])];
        REQUIRE((name == "lastx" || name.find_first_not_of("xyzt") == std::string::npos));
        return name == "x"   ? stack.x
               : name == "y" ? stack.y
               : name == "z" ? stack.z
               : name == "t" ? stack.t
                             : stack.last_x;
    }

    [[nodiscard]] bool is_lit(std::string_view name) const {
        std::size_t index = 0;
        while (index < annunciator_count &&
               annunciator_name(static_cast<Annunciator>(index)) != name) {
            ++index;
        }
        REQUIRE(index < annunciator_count);
        return calculator_.display().is_lit(static_cast<Annunciator>(index));
    }

    void check_fact(const std::string& name, std::string value) const {
        CAPTURE(name);
        std::ranges::replace(value, '_', ' ');
        const Machine& machine = calculator_.machine();
        if (name == "lit" || name == "unlit") {
            CHECK(is_lit(value) == (name == "lit"));
        } else if (name == "flag") {
            CHECK(machine.modes.is_set(static_cast<Flag>(std::stoi(value))));
        } else if (name == "shown") {
            CHECK(std::ranges::count(shown_, value) == 1);
        } else if (name == "line") {
            CHECK(calculator_.program().line_name(pointer(machine, calculator_.program())) ==
                  value);
        } else {
            CHECK(to_text(value_of(name)) == to_text(parse_number(value).value().outcome.value));
        }
    }

    Calculator calculator_;
    std::vector<std::string> shown_;
};

}  // namespace

TEST_CASE("every key script gives its displays") {
    int files = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator{HP32_SOURCE_DIR "/tests/scripts"}) {
        if (entry.path().extension() != ".keys") continue;
        ++files;
        ScriptRunner runner;
        std::string name;
        for (const std::string& row : rows_of(project_file(entry.path()))) {
            if (row.starts_with("== ")) name = row;
            INFO(entry.path().filename().string(), " ", name, ": ", row);
            runner.follow(row);
        }
    }
    CHECK(files >= 4);
}

TEST_CASE("a script may use any spelling, and prose is refused before any of it is keyed") {
    Calculator calculator;
    play(calculator, "1 enter 2 Enter 3 Roll dn sto + a RCLA x<->y R UP R UP 10,000 *");
    CHECK(calculator.display().text == "10,000.0000");

    const auto fault = play_script(calculator, "CLx 5\nand then SIN");
    REQUIRE(fault.has_value());
    CHECK(fault->row == 2);
    CHECK(calculator.display().text == "10,000.0000");
    CHECK(play_script(calculator, "SQTR")->message.find("SQRT") != std::string::npos);
    CHECK(play_script(calculator, "1E999").has_value());
}

TEST_CASE("a word whose keys are not all taken is reported, with what is left of it") {
    for (const auto& [script, left] : std::initializer_list<std::pair<std::string, std::string>>{
             {"BIN 102", "as 10"},
             {"OCT 89", "nothing"},
             {"HEX 1234567890", "as 123456789"},
             {"HEX 1.5", "as 15"},
             {"1234567890123", "as 123,456,789,012"},
             {"1.2.34567", "as 1 2/3456"},
             {"E 500", "as 1E50"},
             {"HEX PRGM SQRT", "only in DEC"},
             {"BIN 1111111111111 ENTER SQRT CMPLX 1/x", ""},
             {"1000000000000000 ENTER -1.5E-499 HEX -FF BIN 101", ""}}) {
        const std::string keys = script;
        CAPTURE(keys);
        Calculator calculator;
        std::string told;
        CHECK(!play_script(
            calculator, keys,
            {.on_notice = [&](std::size_t /*row*/, const std::string& text) { told += text; }}));
        CHECK(told.empty() == left.empty());
        CHECK(told.find(left) != std::string::npos);
    }
}

TEST_CASE("a value for a prompt is keyed whole or refused") {
    for (const auto& [mode, value, is_taken] :
         std::initializer_list<std::tuple<std::string, std::string, bool>>{
             {"DEC", "1234567890123456", true},
             {"DEC", "1E-600", false},
             {"DEC", "1E600", false},
             {"DEC", "1.3.4", true},
             {"DEC", "1.2.34567", false},
             {"DEC", "1.2.0", false},
             {"DEC", "FF", false},
             {"HEX", "FFFFFFFFF", true},
             {"HEX", "1234567890", false},
             {"HEX", "1.5", false},
             {"OCT", "19", false}}) {
        const std::string text = value;
        CAPTURE(text);
        Calculator calculator;
        play(calculator, mode);
        CHECK(meaning_of_value(text, calculator.state()).refusal.has_value() != is_taken);
    }
    CHECK(meaning_of_value("1.3.4", Calculator{model_32s}.state()).refusal.has_value());
}

TEST_CASE("the 32S lacks what it lacks") {
    for (const std::string script :
         {"R↑", "x<> A", "SF 7", "EQN", "EQ[X]", "FDISP", "1.1.2", "x≤y?", "→kg"}) {
        CAPTURE(script);
        Calculator calculator{model_32s};
        CHECK(play_script(calculator, script).has_value());
    }
}

}  // namespace hp32
