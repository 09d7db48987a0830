#include <doctest/doctest.h>

#include "tests/listing/texts.h"

namespace hp32::test {
namespace {

void check_refused(std::initializer_list<std::string_view> pages, std::string_view reason) {
    for (const std::string_view page : pages) {
        INFO(page, "\n", reports_on(page));
        CHECK(steps_in(page) == "refused");
        CHECK(has(reports_on(page), reason));
    }
}

TEST_CASE("unnumbered columns are read downwards") {
    for (const char* page :
         {"LBL A     LBL B\nXEQ B     2\nRTN       +\n          RTN\nHave fun with it",
          "LBL A\tLBL B\nXEQ B\t2\nRTN\t+\n\tRTN",
          "LBL A   start   LBL B   add\n  XEQ B ; call    2     two\n  RTN             +\n"
          "                  RTN",
          "LBL A     2\nXEQ B     +\nRTN       RTN\nLBL B",
          "| Main | Sub |\n|--|--|\n| LBL A | LBL B |\n| XEQ B | 2 |\n| RTN | + |\n| | RTN |",
          "<table><td>LBL A<br>XEQ B<br>RTN<td>LBL B<br>2<br>+<br>RTN</table>"}) {
        INFO(page, "\n", reports_on(page));
        CHECK(steps_in(page) == "LBL A; XEQ B; RTN; LBL B; 2; +; RTN");
    }
    check_refused({"LBL A   2       x^2     PI\n+       STO A   VIEW A  RTN"}, "or across");
    check_refused({"LBL A   LBL B\n2       SQTR\nRTN     RTN"}, "2 B02: unknown instruction");
}

TEST_CASE("with no line numbers, a comment that could be more of the program is refused") {
    check_refused({"LBL A  start\nSTO C   VIEW C\nRTN", "LBL A\n2  *\n3  +\nRTN",
                   "LBL A\nENTER  2\nRTN", "LBL A\n2  *  ; double\nRTN", "lbl a\nx=0?  rtn\n2",
                   "LBL A\n  x=0?  zero\n        1/x\n  RTN"},
                  "could be a comment or more of the program");
    check_refused({"LBL A\nSTO C VIEW C show it\nRTN", "LBL A\nSTO A B\nRTN", "LBL A\n- 1\nRTN",
                   "LBL A\n1 000 times\nRTN", "E01 LBL E\nE02 2 x A + B\nE03 RTN"},
                  "is more than one instruction");
    CHECK(steps_in("LBL A\nRCL A  radius\nSQRT  1/x\nSTO N  input n\nRTN") ==
          "LBL A; RCL A; SQRT; STO N; RTN");
    CHECK(steps_in("LBL A\n2\t2\n3\t3\nSTOP\tR/S") == "LBL A; 2; 3; STOP");
}

TEST_CASE("a comment neither swallows the next line nor joins its own") {
    CHECK(steps_in("LBL A (start)\nINPUT R (radius)\n* (times)\nRTN") == "LBL A; INPUT R; ×; RTN");
    CHECK(steps_in("LBL A\n2  two\n    STO B  keep\nRTN") == "LBL A; 2; STO B; RTN");
    CHECK(steps_in("Mine:\nLBL A\nx=0? ; zero\n     CLx\nRTN") == "LBL A; x=0?; CLx; RTN");
    CHECK(steps_in("A01 LBL A\nA02 RCL X   B\nA03 10   x") == "LBL A; RCL X; 10");
    CHECK(steps_in("A01 LBL A\nA02 - (A-B)") == "LBL A; -");
    CHECK(has(reports_on("A01 LBL A\nA02 SIN (X)"), "A02: took `(X)` as a comment"));
}

TEST_CASE("numbers with spaces, EEX or a base") {
    CHECK(steps_in("LBL A\n1 000\n2 EEX 2\nFFh\n17o\n101b") == "LBL A; 1000; 200; 255; 15; 5");
    CHECK(steps_in("A01 LBL A\nA02 12 500") == "LBL A; 12500");
    CHECK(reports_on("LBL A\nHEX\n9\nLBL B\n10\nDEC\n11") ==
          "5 B02: read 10 as decimal; if it was keyed in HEX, write 10h\n");
    CHECK(has(reports_on("Mine:\nLBL A\nBIN\n101"), "write 101b"));
    CHECK(reports_on("LBL A\nBIN\n12\nRTN\nLBL B\n10").empty());
    CHECK(reports_on("; model: any\nHEX\n10").empty());
    check_refused({"A01 LBL A\nA02 7FFF"}, "7FFFh");
}

TEST_CASE("a garbled label or line at the edge of a routine is refused") {
    check_refused({"Mine:\nLBK A\n2\nLBL B\nRTN", "Mine:\n1. LBK A\n2. RTN\n1. LBL B\n2. RTN"},
                  "`LBK A`");
    check_refused({"Mine: A01 LBK A A02 2 A03 RTN B01 LBL B B02 RTN"}, "A01 should be LBL A");
    check_refused({"Mine:\n2. STO A\n3. RTN\n1. LBL B\n2. RTN"}, "no line comes before");
    check_refused({"A01 LBL A\nA02 2\nA3 RTN", "A01 LBL A\nA02 2\n03 RTN"}, "wrong line number");
    check_refused({"lbl a\n\n2\n\nfoo\n\nlbl b\n\nrtn", "LBL A\n2\n...\n+\nRTN",
                   "LBL A\n2\nFROB A and so on\n+\nRTN"},
                  "3: unknown instruction");
}

TEST_CASE("what HTML shows as a picture or strikes out is not passed over") {
    check_refused({"<p>LBL A<br>2<br><img src=down.gif><br>+<br>RTN"}, "[picture]");
    check_refused({"<pre>LBL A\n<del>2</del>\n3\nRTN</pre>"}, "[struck]");
}

TEST_CASE("pages that leave no doubt are read") {
    for (const char* page : {"LBL A:\n  HYP SIN\n  >DEG\n  RTN\nEND",
                             "A1 LBL A\nA2 SINH\nA3 ->DEG\nA4 RTN\n\nOr use A02 2 A03 * there."}) {
        INFO(page, "\n", reports_on(page));
        CHECK(steps_in(page) == "LBL A; SINH; →DEG; RTN");
    }
}

TEST_CASE("a page's equation list is read") {
    const std::string page = "Mine:\nLBL A\nRTN\n\nEquation list:\nEQN: a=b*c\nX^2-2\n\nEnjoy it.";
    CHECK(listing_in(page).equations == std::vector<std::string>{"A=B×C", "X^2-2"});
    CHECK(reports_on(page) == "9 : the equation list ends before `Enjoy it.`\n");
}

}  // namespace
}  // namespace hp32::test
