#include "emulator/listing/syntax/spelling.h"

#include <doctest/doctest.h>

#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/phrase.h"
#include "emulator/listing/syntax/unreadable.h"
#include "emulator/text/escapes.h"
#include "emulator/text/text.h"
#include "tests/listing/texts.h"

namespace hp32::test {
namespace {

std::string read_as(std::string_view text) {
    const std::optional<Phrase> phrase = read_phrase(text);
    return phrase ? instruction_text(phrase->line) : "nothing";
}

TEST_CASE("every name and alias belongs to its own row of the table") {
    for (const Op op : all_ops()) {
        const Spec& row = spec(op);
        if (row.operand >= OperandKind::number) continue;
        CAPTURE(row.name);
        CHECK(find_op(row.name) == op);
        CHECK(find_op(ascii_name(op)) == op);
        CHECK(find_op(escape(row.name)) == op);
        for (const std::string_view alias : words_of(row.aliases)) CHECK(find_op(alias) == op);
    }
}

TEST_CASE("spellings seen in published listings") {
    const std::vector<std::vector<std::string>> groups{
        {"R↓", "R\\down;", "R(down)", "Roll dn", "Rv", "RDN", "ROLL DOWN", "Roll Down"},
        {"R↑", "R\\up;", "R UP", "R^", "RUP"},
        {"x<>y", "x<->y", "X<>Y", "x↔y", "x:y", "x⇆ Y", "SWAP", "x <> y"},
        {"x<> F", "x<>f"},
        {"x<> I", "x<>I"},
        {"×", "\\mul;", "*", "x", "X", "•", "[times]", "х", "＊"},
        {"÷", "\\div;", "/"},
        {"-", "−", "–"},
        {"+/-", "+-", "CHS", "+-/", "+/−"},
        {"SQRT", "sqrt", "√", "√x", "√X", "[sqrt]", "^1/2"},
        {"x²", "x\\sqr;", "x^2", "X^2", "X↑2"},
        {"yˣ", "y\\powx;", "yx", "y^x", "Y^X"},
        {"eˣ", "e\\powx;", "e^x", "e^{x}", "eᵡ", "E^X"},
        {"10ˣ", "10^x"},
        {"ˣ√y", "\\powx;\\sqrt;y"},
        {"1/x", "1/X"},
        {"x!", "!", "n!"},
        {"π", "\\pi;", "PI"},
        {"IP", "ip", "INT"},
        {"FP", "fp", "FRAC", "FRC"},
        {"LASTx", "LASTX", "LSTx", "LSTX", "LST x"},
        {"ENTER", "ENTER^", "Enter"},
        {"CLx", "clx"},
        {"CLVARS", "CLRVARS"},
        {"CLΣ", "CL\\Sig;", "CLEAR SUM", "CLSUM"},
        {"Σ+", "\\Sig;+", "SIGMA+", "∑+"},
        {"Σ-", "SUM -", "\\GS-"},
        {"Σxy", "SUM xy"},
        {"ȳ", "y\u0304"},
        {"x≠0?", "x#0?", "x=/=0", "x!=0?"},
        {"x≠y?", "X<>Y?", "X NE Y?"},
        {"x≤y?", "x\\le;y?", "x<=y?"},
        {"x≥0?", "x>=0?"},
        {"x=0?", "x=0"},
        {"x>y?", "x>y", "x?y >"},
        {"GTO W", "goto w", "GTO W001"},
        {"STOP", "R/S"},
        {"RCL× F", "RCL* F", "RCL\\mul; F", "RCLx F", "rcl x f"},
        {"RCL÷ F", "RCL\\div; F", "rcl / f", "RCL/ F"},
        {"STO(i)", "STO\\blpar;i\\brpar;", "STO (i)", "STO (I)", "[STO] [(i)]"},
        {"∫FN d V", "\\integ;FN d V", "∫FN V"},
        {"∫FN d D", "∫FN D"},
        {"y,x→θ,r", "y,x->theta,r"},
        {"θ,r→y,x", "theta,r->y,x", "Θ,r → y,x"},
        {"FIX 4", "(DISPLAY FIX) 4", "fix4"},
        {"SF 11", "SF .1"},
        {"LBL L", "(left shift) LBL L", "[LBL] [L]"},
        {"0.9", "0.90", ".9", "0,9"},
        {"-2", "−2"},
        {"1E-250", "1e-250", "1 E-250"},
        {"33614625035", "033614625035"},
        {"30336000", "30,336,000"},
        {"1234.5", "1,234.5", "1.234,5"}};
    for (const auto& group : groups) {
        for (const std::string& spelling : group) {
            CAPTURE(spelling);
            CHECK(read_as(spelling) == group.front());
        }
    }
}

TEST_CASE("what is no instruction is not made into one") {
    for (const char* text :
         {"STO", "STO 5", "LBL (i)", "FIX 12", "SF 12", "INPUTS", "SOLVER", "1E500", "∫FN d",
          "GTO A005", "1 2", "10²", "LN=54", "(5)", "1,2,3", "equation"}) {
        CAPTURE(text);
        CHECK(read_as(text) == "nothing");
    }
}

TEST_CASE("trap: a swap, a test for not equal and a swap with Y") {
    CHECK(steps_in("x<>y\nX<>Y?\nx<> Y") == "x<>y; x≠y?; x<> Y");
}

TEST_CASE("trap: STOP is not STO P, yet RCLF is RCL F") {
    CHECK(steps_in("STOP\nSTO P\nsto p\nRCLF\nRCLX") == "STOP; STO P; STO P; RCL F; RCL X");
}

TEST_CASE("trap: i and I are two variables, even in a lower-case listing") {
    CHECK(steps_in("lbl i\nisg i\nISG I\ngto i") == "LBL I; ISG i; ISG I; GTO I");
}

TEST_CASE("trap: x multiplies, n counts, and LN=54 is a length") {
    CHECK(steps_in("LBL A\nx\nX\nn\nLN\nRTN\nLN=54") == "LBL A; ×; ×; n; LN; RTN");
}

TEST_CASE("trap: RND is not RDN") { CHECK(steps_in("RND\nRDN") == "RND; R↓"); }

TEST_CASE("a misspelling gets a suggestion") {
    CHECK(explain_phrase("SQTR") == "unknown instruction `SQTR`: did you mean SQRT?");
    CHECK(explain_phrase("IMPUT A") == "unknown instruction `IMPUT A`: did you mean INPUT A?");
    // These are functions of their own, and no slips for SIN, RND, ACOSH, SQRT or ATAN.
    for (const char* name : {"FLABBERGAST", "SIGN", "and", "ACOTH", "SQR", "ATAN2", "4√x", "COT"}) {
        CHECK(suggest_name(name) == std::nullopt);
    }
}

TEST_CASE("text is made safe for a terminal, and plain for ASCII") {
    CHECK(printable("a\x1B[2J\xFF\u009B\u202Eé") == "a\uFFFD[2J\uFFFD\uFFFD\uFFFDé");
    CHECK(to_ascii("2×π → é, 中") == "2*PI -> e, ?");
    CHECK(unescape(escape("σx\\mul;×")) == "σx\\mul;×");
}

}  // namespace
}  // namespace hp32::test
