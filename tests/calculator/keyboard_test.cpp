#include <doctest/doctest.h>

#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/memory/memory_file.h"
#include "tests/support/fixtures.h"

namespace hp32 {

namespace {

void key_line(Calculator& calculator, const Line& line, const Line* previous) {
    const std::vector<Keystroke> presses =
        keystrokes_for(line, previous, calculator.model().family);
    CHECK(!presses.empty());
    for (const Keystroke& press : presses) calculator.press(press.key);
}

void check_keyed_in(const std::vector<Line>& lines, Calculator& calculator) {
    play(calculator, "PRGM");
    for (std::size_t at = 0; at < lines.size(); ++at) {
        key_line(calculator, lines[at], at == 0 ? nullptr : &lines[at - 1]);
    }
    play(calculator, "PRGM");
    CHECK(std::ranges::equal(calculator.program().lines.to_vector(), lines, same_step));
}

/// All that a key can change, as far as it shows or is kept.
std::string appearance(const Calculator& calculator) {
    const Display display = calculator.display();
    return display.text + display.annunciators.bits().to_string() + write_state(calculator) +
           (calculator.state().off ? "off" : "") + (calculator.state().scroll_keys ? "" : "fixed");
}

}  // namespace

TEST_CASE("every instruction can be keyed, with every operand, on each model that has it") {
    for (const Model& model : {model_32s, model_32sii, model_33s}) {
        for (const Op function : all_ops()) {
            if (!has_name(function)) continue;
            CAPTURE(spec(function).name);
            CHECK(keystrokes_for(function, model.family).empty() == !model_has(model, function));
            for (Operand operand{}; operand <= indirect_operand && model_has(model, function);
                 ++operand) {
                if (takes_operand(function) ? !is_valid_operand(function, operand, model)
                                            : operand > 0) {
                    continue;
                }
                Calculator calculator{model};
                check_keyed_in({{.op = function, .operand = operand}}, calculator);
            }
        }
    }
}

TEST_CASE("numbers in a row, signs and equations can be keyed") {
    const Calculator source = calculator_with(
        "LBL A\n1\n-2.5E-30\n+/-\n0.000123456789012\n1E20\n0\nEQN: A=SIN(B)×-2.5E-3-x!(XROOT(3 "
        "(i)))\nSQRT\n7\nEQN: -π^2\nΣ+");
    Calculator calculator;
    check_keyed_in(source.program().lines.to_vector(), calculator);
}

TEST_CASE("Niessen's 135 lines, keyed on the 32S's keys, equal the listing and run") {
    const Calculator loaded = calculator_from("programs/hanoi.hp32");
    REQUIRE(loaded.program().lines.size() == 135);
    Calculator calculator{model_32s};
    check_keyed_in(loaded.program().lines.to_vector(), calculator);
    CHECK(play(calculator, "XEQ H 1 R/S 2 R/S 3 R/S R/S R/S") ==
          std::vector<std::string>{"S=2.0000", "T=3.0000", "Z=1.0000"});
}

TEST_CASE("a cursor moves through an equation, and keys type and erase where it is") {
    Calculator calculator;
    const auto after = [&](int moves, std::string_view keys) {
        for (int move = 0; move < std::abs(moves); ++move) calculator.scroll(moves < 0 ? -1 : 1);
        play(calculator, keys);
        return calculator.display().text;
    };
    CHECK(after(0, "EQ[SIN(A)+15] <-") == "SIN(A)+15■");
    CHECK(after(-1, ".") == "SIN(A)+1._5");
    CHECK(after(-4, "× RCL B") == "SIN(A×B■)+1.5");
    CHECK(after(-3, "<- COS") == "COS(■A×B)+1.5");
    CHECK(after(-9, "<- 2 ×") == "2×■COS(A×B)+");
    calculator.type_equation("pi*");
    CHECK(after(99, "ENTER") == "2×π×COS(A×B)");
    CHECK(calculator.program().equations.to_vector() ==
          std::vector<std::string>{"2×π×COS(A×B)+1.5"});
}

TEST_CASE("an exact equation is kept as it is") {
    Calculator calculator;
    calculator.type_exact_equation("pi * r");
    play(calculator, "ENTER");
    CHECK(calculator.program().equations[0] == "pi * r");
}

TEST_CASE("no key on either keyboard is dead") {
    for (const Model& model : {model_32s, model_32sii}) {
        for (std::size_t index = 0; index < key_count; ++index) {
            for (const Shift shift : {Shift::none, Shift::left, Shift::right}) {
                const Legend& legend = key_cap(static_cast<Key>(index), model.family).legend(shift);
                if (legend.text.empty()) continue;
                CAPTURE(legend.text);
                bool has_effect = false;
                for (const std::string situation : {"3 ENTER 2 STO A", "PRGM LBL A SIN", "EQN 1"}) {
                    Calculator calculator{model};
                    if (play_script(calculator, situation)) continue;
                    const std::string before = appearance(calculator);
                    if (shift != Shift::none) {
                        calculator.perform(shift == Shift::left ? Control::left_shift
                                                                : Control::right_shift);
                    }
                    calculator.press(static_cast<Key>(index));
                    has_effect = has_effect || appearance(calculator) != before;
                }
                CHECK(has_effect);
            }
        }
    }
}

}  // namespace hp32
