#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <random>

#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/instructions/equation_parser.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/parser.h"
#include "tests/support/fixtures.h"

namespace hp32 {

namespace {

std::string table_cell(std::string_view text) {
    return text.empty() ? "" : fmt::format("`{}`", text);
}

std::string keys_cell(Op function, Family family) {
    std::string keys;
    for (const Keystroke& press : keystrokes_for(function, family)) {
        keys += fmt::format("{}{}", keys.empty() ? "" : " ", press.meaning);
    }
    return keys.empty() ? "none" : table_cell(keys);
}

std::string reference_page() {
    constexpr std::array<std::string_view, 6> operands{"", " v", " L", " A", " f", " n"};
    constexpr std::array<std::string_view, 3> lifts{"", "disables", "neutral"};
    std::string page =
        "# Instruction reference\n\n"
        "Generated from `emulator/instructions/table.h` by `HP32_UPDATE=1 tests/run`.\n\n"
        "v is A to Z, i or (i). L is A to Z or (i). f is a flag, 0 to 11 (0 to 6 on the 32S), and "
        "n is 0 to 11.\n"
        "An instruction enables stack lift unless its row says otherwise. Case and spaces do not "
        "matter in a name.\nOnly the 33s has the functions from SGN to RPN.\n\n"
        "| Instruction | Also typed | What it does | Lift | In equations | Keys on the 32SII and "
        "33s | "
        "Keys on the 32S |\n"
        "|---|---|---|---|---|---|---|\n";
    for (const Op function : all_ops()) {
        const Spec& row = spec(function);
        if (!has_name(function)) continue;
        page += fmt::format(
            "| `{}{}` | {} | {} | {} | {} | {} | {} |\n", row.name,
            operands.at(static_cast<std::size_t>(row.operand)), table_cell(row.aliases), row.help,
            lifts.at(static_cast<std::size_t>(row.lift)), table_cell(row.equation_name),
            keys_cell(function, std::max(row.since, Family::hp32sii)),
            keys_cell(function, Family::hp32s));
    }
    return page;
}

/// X, Y, Z, T and LASTx after one instruction on 0.5, 0.25, 3 and 4, with 9 in LASTx.
Stack stack_after(std::string_view keys, const Model& model = model_32sii) {
    Calculator calculator{model};
    play(calculator,
         fmt::format("2 STO A 1 ENTER 2 Σ+ 4 ENTER 5 Σ+ 9 ABS 4 ENTER 3 ENTER .25 ENTER .5 {}",
                     keys));
    CHECK(calculator.error() == Status::ok);
    return calculator.machine().stack;
}

std::string lower_levels(const Stack& stack) {
    return fmt::format("{} {} {} last {}", to_text(stack.y), to_text(stack.z), to_text(stack.t),
                       to_text(stack.last_x));
}

}  // namespace

TEST_CASE("every row has help and words, and prints and parses back in both spellings") {
    for (const Op function : all_ops()) {
        const Spec& row = spec(function);
        CAPTURE(row.name);
        CHECK(row.help.ends_with(row.flow == Flow::test ? '?' : '.'));
        CHECK(!row.words.empty());
        if (!has_name(function)) continue;
        for (Operand operand{}; operand <= indirect_operand; ++operand) {
            if (takes_operand(function) ? !is_valid_operand(function, operand, model_32sii)
                                        : operand > 0) {
                continue;
            }
            const Line line{.op = function, .operand = operand};
            CAPTURE(instruction_text(line));
            CHECK(parse_instruction(instruction_text(line)) == line);
            CHECK(parse_instruction(fmt::format("{} {}", ascii_name(function),
                                                operand_text(function, operand))) == line);
        }
    }
}

TEST_CASE("docs/instructions.md is what the table generates") {
    if (std::getenv("HP32_UPDATE") != nullptr) {
        std::ofstream{HP32_SOURCE_DIR "/docs/instructions.md"} << reference_page();
    }
    CHECK_MESSAGE((project_file("docs/instructions.md") == reference_page()),
                  "run HP32_UPDATE=1 tests/run");
}

TEST_CASE("each shape of instruction treats the stack and LASTx as the manual says") {
    const auto check_all = [](std::initializer_list<std::string_view> instructions,
                              std::string_view expected) {
        for (const std::string_view keys : instructions) {
            CAPTURE(keys);
            CHECK(lower_levels(stack_after(keys)) == expected);
        }
    };
    check_all({"+", "-", "×", "÷", "yˣ", "ˣ√y"}, "3 4 4 last 0.5");
    check_all({"%",    "%CHG", "SQRT", "x²",     "1/x",    "eˣ", "10ˣ", "LN",  "LOG",
               "x!",   "SIN",  "ACOS", "TANH",   "IP",     "FP", "ABS", "RND", "→HMS",
               "→RAD", "→KG",  "→°F",  "RCL+ A", "RCL÷ A", "x̂",  "ŷ",   "Σ+",  "Σ-"},
              "0.25 3 4 last 0.5");
    check_all({"π", "RANDOM", "RCL A", "LASTx", "n", "Σxy", "x̄", "sy", "r", "m", "b", "ENTER"},
              "0.5 0.25 3 last 9");
    check_all({"STO A +/-", "STO× A", "x<> A", "CLx", "SEED", "SF 1", "ISG A", "VIEW A", "CLVARS",
               "CLΣ", "HEX"},
              "0.25 3 4 last 9");
    check_all({"CMPLX+"}, "4.25 3 4 last 0.5");
    check_all({"CMPLX+/-"}, "-0.25 3 4 last 0.5");
}

TEST_CASE("neutral instructions leave stack lift as it is, and the rest enable it") {
    for (const std::string keys :
         {"DEG", "RAD", "GRAD", "FIX 2", "SCI 2", "ENG 2", "ALL", "DEC", "OCT", "CLVARS", "CLΣ",
          "PSE", "SHOW", "EQN EQN", "FDISP", "PRGM PRGM", "GTO . .", "MEM C", "RADIX,"}) {
        CAPTURE(keys);
        CHECK(!stack_after(fmt::format("ENTER {}", keys)).lift_enabled);
        CHECK(stack_after(keys).lift_enabled);
    }
    for (const std::string keys :
         {"LBL A", "INPUT A", "BST", "STO A", "VIEW A", "SF 1", "x=y?", "RTN", "x<>y", "+/-"}) {
        CHECK(stack_after(fmt::format("ENTER {}", keys)).lift_enabled);
    }
    for (const std::string keys : {"ENTER", "CLx", "Σ+", "Σ-", "C"}) {
        CHECK(!stack_after(keys).lift_enabled);
    }
}

TEST_CASE("all twelve comparisons agree with those of C++") {
    for (const double x : {-1E20, -2.5, -2.0, 0.0, 1E-20, 2.0, 2.5}) {
        for (const double y : {-2.5, 0.0, 2.0, 2.5}) {
            const std::array<std::pair<std::string_view, bool>, 6> relations{{{"≠", x != y},
                                                                              {"≤", x <= y},
                                                                              {"<", x < y},
                                                                              {">", x > y},
                                                                              {"≥", x >= y},
                                                                              {"=", x == y}}};
            for (const auto& [relation, holds] : relations) {
                Calculator calculator;
                const auto shown =
                    play(calculator, fmt::format("{0} ENTER {1} x{2}y? x{2}0?", y, x, relation));
                CHECK(shown.at(0) == (holds ? "YES" : "NO"));
                if (y == 0) CHECK(shown.at(1) == shown.at(0));
            }
        }
    }
}

TEST_CASE("an equation calls the same function as the key") {
    for (const Op function : all_ops()) {
        const Spec& row = spec(function);
        if (!row.equation_name.ends_with('(') || row.action.arity != 1 || function == op("ACOSH")) {
            continue;
        }
        CAPTURE(row.name);
        CHECK(stack_after(fmt::format("EQ[{}0.5)] XEQ", row.equation_name), model_33s).x ==
              stack_after(row.name, model_33s).x);
    }
}

TEST_CASE("only a minus before a power and the 33s's functions read otherwise on a 33s") {
    for (const char* alike : {"-A^2", "2×-A", "(-A)^2", "2^-A", "5!", "Cn,r(5:2)", "NO ROOT"}) {
        CHECK(reads_alike(alike, Family::hp32sii, Family::hp33s));
    }
    for (const char* unlike : {"2×-A^2", "EXP(-X^2)", "⁻3^2", "SGN(A)"}) {
        CHECK(!reads_alike(unlike, Family::hp32sii, Family::hp33s));
    }
}

TEST_CASE("an equation keeps its value in either calculator's spelling") {
    constexpr auto parts = std::to_array<std::string_view>(
        {"-", "^", "2", ".5", "x!(", "!", "(", ")", " ", ":", "Cn,r(", "A", "(i)", "⁻", "=", "×"});
    std::minstd_rand random{33};
    int valid = 0;
    for (int round = 0; round < 20'000; ++round) {
        std::string text;
        for (auto count = 2 + random() % 6; count > 0; --count) {
            text += parts[random() % parts.size()];
        }
        const Family family = round % 2 == 0 ? Family::hp32sii : Family::hp33s;
        const Formula formula = parse_equation(text, family);
        if (formula.fault) continue;
        ++valid;
        CAPTURE(text);
        const Formula keyed = parse_equation(keyed_spelling(text, family), family);
        CHECK((!keyed.fault && keyed.value.terms == formula.value.terms));
    }
    CHECK(valid > 200);
    CHECK(keyed_spelling("(i) !", Family::hp32sii) == "x!((i))");
    CHECK(keyed_spelling("Cn,r(5:- 2)", Family::hp32sii) == "Cn,r(5 -2)");
    CHECK(keyed_spelling("A + B", Family::hp32sii) == "A + B");
}

TEST_CASE("an invalid equation says where, and nesting and length have limits") {
    CHECK(parse_equation("A+×B").fault == 2);
    CHECK(parse_equation("(A))").fault == 3);
    CHECK(parse_equation("A=B=C").fault == 3);
    CHECK(parse_equation("A+").fault == 2);
    CHECK(parse_equation("%CHG(1)").fault == 6);
    std::string deepest;
    for (int level = 0; level < max_equation_nesting; ++level) deepest += "1+1×1^%(100 ";
    Calculator calculator{model_expanded};
    play(calculator, "EQ[" + deepest + "1] XEQ");
    CHECK(calculator.display().text == "2.0000");
    CHECK(parse_equation(deepest + "(1").fault.has_value());
    CHECK(parse_equation(std::string(max_equation_bytes + 1, '1')).fault.has_value());
}

}  // namespace hp32
