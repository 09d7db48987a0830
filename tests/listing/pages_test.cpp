#include <doctest/doctest.h>

#include "emulator/listing/formats/d32.h"
#include "emulator/listing/syntax/claims.h"
#include "tests/listing/texts.h"

namespace hp32::test {
namespace {

std::string claims_in(std::string_view page) {
    const Listing listing = listing_in(page);
    std::string text;
    for (const Routine& routine : routines_of(listing.lines)) {
        text += std::string{label_name(routine.label)} + ": " +
                claim_text(published_claims(listing).at(routine.label)) + ". ";
    }
    return text;
}

TEST_CASE("trap: comments quote line numbers, and a checksum can look like one") {
    const std::string page =
        "D01 LBL D ; see D03 here D02 1 ; (D02) DO3 + ; as in B10 D04 RTN ; CK=D005 "
        "B01 LBL B ; not D01 LBL D B02 RTN";
    CHECK(steps_in(page) == "LBL D; 1; +; RTN; LBL B; RTN");
    CHECK(reports_on(page) == "1 D03: read `DO3` as the line number D03\n");
    CHECK(listing_in(page).lines.at(0).comment == "see D03 here");
}

TEST_CASE("trap: unmarked comments look like code") {
    CHECK(steps_in("LBL N\tXEQ S\tSave\n\t2\t2\n\t-\t2,W-1") == "LBL N; XEQ S; 2; -");
    CHECK(steps_in("O01  LBL O\nO02  x=y?   X: underdog.\nO03  50     Y-register: 50 %.") ==
          "LBL O; x=y?; 50");
    const std::string page = "LBL P     start\n  STO A   keep\n          X, Y too\n  RTN";
    CHECK(steps_in(page) == "LBL P; STO A; RTN");
    CHECK(listing_in(page).lines.at(1).comment == "keep X, Y too");
}

TEST_CASE("trap: usage text holds instructions, and pages hold other models' listings") {
    const std::string page =
        "Usage:\nFIX 4\nXEQ C\n\nHP-41 version:\n01 LBL \"C\"\n02 STO 01\n03 END\n\n"
        "HP-15C:\nLBL A\nSQRT\nRTN\n\nHP-32SII:\nLBL C\nx^2\nRTN\n\nThen press\nLASTx\n";
    CHECK(steps_in(page) == "LBL C; x²; RTN");
    CHECK(reports_on(page) ==
          "2 : skipped `FIX 4` and 1 more, outside the listing\n"
          "6 : skipped rows 6 to 8: a listing for another calculator\n"
          "11 : skipped rows 11 to 13: a listing for another calculator\n"
          "21 : skipped `LASTx`, outside the listing\n");
}

TEST_CASE("trap: labels fall through, and are not in alphabetical order") {
    CHECK(steps_in("Text.\nZ01 LBL Z Z02 2 C01 LBL C C02 RTN") == "LBL Z; 2; LBL C; RTN");
}

TEST_CASE("keys spelled out, and menus on two rows") {
    CHECK(steps_in("(left shift) LBL L\n(right shift) x?0\n>\n(DISPLAY FIX)\n2\nRTN") ==
          "LBL L; x>0?; FIX 2; RTN");
}

TEST_CASE("lines fused at a lost break") {
    CHECK(steps_in("G001 LBL G\nG002 GTO G001G003 STO X\nG004RTN") == "LBL G; GTO G; STO X; RTN");
    CHECK(has(reports_on("G001 LBL G\nG002 GTO G067G003 STO X"),
              "G02: `GTO G067` branches to a line"));
}

TEST_CASE("bare equations and messages") {
    CHECK(steps_in("T01 LBL T\nT02 (P×100×Y÷I-F)×2\nT03 X + Y\nT04 RTN") ==
          "LBL T; (P×100×Y÷I-F)×2; X+Y; RTN");
    CHECK(steps_in("LBL M\nSF 10\nNO ROOT\nCF 10\nRTN") == "LBL M; SF 10; NO ROOT; CF 10; RTN");
    CHECK(steps_in("M01 LBL M\nM02 SF 10\nM03 SQTR\nM04 RTN") == "refused");
}

TEST_CASE("unnumbered lines run together load only if there are no comments among them") {
    CHECK(steps_in("Here it is:\nLBL A 2 STO B RCL + B RTN") == "LBL A; 2; STO B; RCL+ B; RTN");
    CHECK(steps_in("LBL E  0  RTN") == "LBL E; 0; RTN");
    CHECK(has(reports_on("LBL A begin 2 STO B keep it RCL B get it XEQ C GTO A"),
              "runs instructions and"));
}

TEST_CASE("lines parted by semicolons or commas are not taken for comments") {
    CHECK(steps_in("LBL A; x²; π; ×; RTN") == "LBL A; x²; π; ×; RTN");
    CHECK(steps_in("LBL A, Cn,r, 1,5, RTN") == "LBL A; Cn,r; 1.5; RTN");
    CHECK(steps_in("LBL A\n1 ; 1\n+ ; RTN") == "LBL A; 1; +");
}

TEST_CASE("a spreadsheet's rows, and letters parted from their numbers") {
    CHECK(steps_in("Line,Key,Note\nA01,LBL A,start\nA02,\"Cn,r\",\nA03,2,3") == "LBL A; Cn,r; 2");
    CHECK(steps_in("A 01 LBL A\nA 02 RTN\nB-01 LBL B\nB-02 RTN") == "LBL A; RTN; LBL B; RTN");
}

TEST_CASE("a comment goes on below, even with a line number or an instruction") {
    const std::string page = "A01 LBL A    As\n             A01 says, add\n             2\nA02 RTN";
    CHECK(steps_in(page) == "LBL A; RTN");
    CHECK(listing_in(page).lines.at(0).comment == "As A01 says, add 2");
    CHECK(has(reports_on("A01 LBL A\n2\nA02 RTN"), "`2` follows this line but has no line number"));
}

TEST_CASE("a routine goes on after prose only if the lines there finish it") {
    CHECK(steps_in("LBL C\n2\n\nNow for\nthe rest of it:\n\n3\nRTN") == "LBL C; 2; 3; RTN");
    const std::string page = "LBL A\nSTOP\n\n5 STO A\nXEQ A";
    CHECK(steps_in(page) == "LBL A; STOP");
    CHECK(reports_on(page) == "4 : skipped `5 STO A` and 1 more, outside the listing\n");
}

TEST_CASE("a label that could not be read is reported") {
    CHECK(has(reports_on("A01 LBL A\nA02 RTN\n\nstep one of B is LBL B"), "4 : skipped `step one"));
}

TEST_CASE("of two versions on a page the user chooses") {
    const std::string page =
        "First:\nA01 LBL A\nA02 1\nA03 RTN\nBetter:\nB01 LBL B\nB02 RTN\nA01 LBL A\nA02 2\nA03 RTN";
    CHECK(has(reports_on(page), "1 (rows 2 to 4), 2 (rows 6 to 10)"));
    CHECK(steps_in(page) == "refused");
    CHECK(steps_in(page, {.version = 1}) == "LBL A; 1; RTN");
    CHECK(steps_in(page, {.version = 2}) == "LBL B; RTN; LBL A; 2; RTN");
    CHECK(has(reports_on(page, {.version = 3}), "there is no version 3"));
    CHECK(has(reports_on("LBL A\nRTN\nOr:\nLBL B\n1\nLBL B\n2\nLBL A\nRTN"), "duplicate label"));
    CHECK(has(reports_on("LBL A", {.version = 2}), "there is no version 2"));
}

TEST_CASE("a quoted copy or line is no second version") {
    const std::string page =
        "A01 LBL A\nA02 1\nA03 RTN\n\nYou wrote:\n> A01 LBL A\n> A02 1\n> A03 RTN\n\nWhy not "
        "this?\nA02 2\n";
    CHECK(steps_in(page) == "LBL A; 1; RTN");
    CHECK(reports_on(page) ==
          "6 : skipped rows 6 to 8: a second copy of the same lines\n"
          "11 : skipped row 11: lines quoted from the listing\n");
}

TEST_CASE("published sizes and checksums go to their labels") {
    const std::string both = "A: 3.0 bytes, checksum 1058. B: 89.5 bytes, checksum C232. ";
    for (const char* page :
         {"LBL A\nRTN ; 003.0 Bytes; CHKSUM = 1058\nLBL B\nRTN ; 89.5 Bytes, CHSKUM=C232",
          "LBL A\nRTN\n; CK=1058 003.0\nLBL B\nRTN\n; CK=C232 089.5",
          "; CK=1058 003.0\nLBL A\nRTN\n; CK=C232 089.5\nLBL B\nRTN",
          "LBL A\nRTN\n\nchecksum = 1058, length = 3\n\nLBL B\nRTN\n\nchecksum c232, size 89.5",
          "Label  Checksum, bytes\nA  1058, 3\nB  C232, 89.5\n\nLBL A\nRTN\nLBL B\nRTN",
          "LBL A\nRTN\nLBL B\nRTN\n\nB: LN=89.5; CK=C232\nA: LN=3; CK=1058",
          "LBL A\nRTN\nChecksum and length: 1058 3\n\nLBL B\nRTN\nChecksum and length: C232 89.5",
          "; Checksums:\n; A 1058 3\n; B C232 89.5\nLBL A\nRTN\nLBL B\nRTN",
          "A01 LBL A A02 RTN B01 LBL B B02 RTN Checksums: A 1058 3, B C232 89.5",
          "LBL A\nRTN\nLBL B\nRTN\n\nA: LN=3 CK=1058   B: LN=89.5 CK=C232",
          "A01 LBL A\nA02 RTN\nLN=3\nCK=1058\nB01 LBL B\nB02 RTN\nLN=89.5\nCK=C232"}) {
        CAPTURE(page);
        CHECK(claims_in(page) == both);
    }
    CHECK(claims_in("Real numbers take up 9.5 bytes of memory.\nLBL A\n1 ; saves 8 bytes\nRTN") ==
          "A: . ");
}

TEST_CASE("checksums that belong to no label here are passed over with a note") {
    for (const char* page :
         {"LBL A\nRTN\n\nCK=1058  CK=C232", "For the HP 33s\nLBL A\nRTN\nCK=1058"}) {
        CHECK(claims_in(page) == "A: . ");
        CHECK(has(reports_on(page), "4 : passed over th"));
    }
}

TEST_CASE("a page saved as HTML") {
    const std::string page =
        "<!DOCTYPE html><title>LBL T</title>\n<script>if (a<b) x = '<div>LBL S'</script>\n"
        "<p>Text<pre>\nA01 <b>LBL</b>&nbsp;A\nA02 y<sup>x</sup>\nA03 x<y?\nA04 &times;\nA05 "
        "x&gt;y?\n"
        "A06 R<img alt='↓'></pre><p>B01 LBL B<br>B02 RTN";
    CHECK(steps_in(page) == "LBL A; yˣ; x<y?; ×; x>y?; R↓; LBL B; RTN");
    CHECK(listing_in(page).rows == std::vector<std::size_t>{4, 5, 6, 7, 8, 9, 9, 9});
    CHECK(steps_in("<p>LBL A<!-- <br>1 <a --><br>x<>y<br>x<0?<br>RTN") == "LBL A; x<>y; x<0?; RTN");
    std::string deep;
    while (deep.size() < 2000) deep += "<div>";
    CHECK(has(reports_on(deep), "nested more than 200 deep"));
}

}  // namespace
}  // namespace hp32::test
