#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/printer.h"
#include "emulator/listing/syntax/parser.h"
#include "tests/listing/texts.h"
#include "tests/support/fixtures.h"

namespace hp32::test {
namespace {

void check_round_trip(const Listing& listing) {
    const std::string text = print_listing(listing, {.sizes = false});
    CAPTURE(text);
    const Listing again = listing_in(text);
    CHECK(again.lines == listing.lines);
    CHECK(again.equations == listing.equations);
    CHECK(again.model == listing.model);
}

TEST_CASE("any program that can be keyed comes back exactly, whatever its comments") {
    const std::vector<std::string> comments{"",
                                            "",
                                            "",
                                            "A02 RTN",
                                            "model: 32s",
                                            "CK=1234, 3 bytes",
                                            "= 3.0 bytes",
                                            "; ;",
                                            "  indented",
                                            "\\mul; \"",
                                            "EQN: X",
                                            "<br><br>",
                                            "PGM",
                                            "EQUATION LIST",
                                            "`x` | **y**",
                                            "é 中"};
    const std::vector<std::string> equations{"X^2-2",    "A×B=C",     "NO ROOT", " A",  "A ",
                                             "((",       "%CHG(A B)", "A + B",   "PI",  "Σx²÷n",
                                             "1E3",      "→HMS(A)",   "x̄w",      "σx",  "A;\"B\"",
                                             "a\\mul;b", "\"",        "RTN",     "A  B"};
    Random random{1};
    const auto any = [&](const auto& items) { return items[below(random, items.size())]; };
    for (int round = 0; round < 300; ++round) {
        Listing listing;
        if (round % 4 != 0) listing.model = any(models);
        listing.lines = random_program(random, model_32sii);
        listing.lines.erase(listing.lines.begin(), listing.lines.begin() + round % 3);
        for (Line& line : listing.lines) {
            if (below(random, 8) == 0) line = {.op = op("equation"), .equation = any(equations)};
            line.comment = any(comments);
            while (below(random, 4) == 0) line.heading.push_back(any(comments));
        }
        while (below(random, 2) == 0) listing.equations.push_back(any(equations));
        check_round_trip(listing);

        const std::string ascii = print_listing(listing, {.ascii = true});
        CHECK(std::ranges::all_of(ascii, [](char c) { return (c & 0x80) == 0; }));
        CHECK(steps_text(listing_in(ascii).lines) == steps_text(listing.lines));
        CHECK(listing_in(ascii).equations == listing.equations);
    }
}

TEST_CASE("programs of odd shapes come back too") {
    check_round_trip({});
    CHECK(listing_in("; model: 32s\n\n; left over\n").footer ==
          std::vector<std::string>{"left over"});
    check_round_trip(listing_of_steps("1;2;10;×;01"));
    check_round_trip(listing_in("EQUATION LIST\nEQN: A=B"));
    check_round_trip(listing_in(repeated("7\n", 400) + "LBL E\n" + repeated("+\n", 9599)));
}

TEST_CASE("messages that hp32 1.0 printed with no quotes come back exactly") {
    for (const std::string message : {"××× WIN ×××", "A××B", "SGN( 2", "RMDR(A,B)"}) {
        CHECK(steps_in("; model: 32sii\n\n01 EQN: " + message) == message);
    }
}

TEST_CASE("lines past 99 are numbered as on the calculator") {
    const std::string text = print_listing(listing_in("LBL L\n" + repeated("+\n", 300)));
    CHECK(has(text, "L99 +\nL.00 +\nL.01 +\n"));
    CHECK(has(text, "L,99 +\nL300 +\n"));
}

TEST_CASE("sizes do not pile up, and are worked out afresh") {
    const std::string once = print_listing(listing_in("; model: 32s\nLBL Z\n2 ; two"));
    CHECK(once == "; model: 32s\n\nZ01 LBL Z\nZ02 2         ; two\n;= 3.0 bytes, checksum 4934\n");
    CHECK(print_listing(listing_in(once)) == once);
    Listing edited = listing_in(once);
    edited.lines.pop_back();
    CHECK_FALSE(has(print_listing(edited), "4934"));
}

TEST_CASE("what the author published stands alone") {
    const std::string text = print_listing(listing_in("; model: 32s\nLBL Z\n2 ; 4 bytes, CK=1111"));
    CHECK(has(text, "; 4 bytes, CK=1111"));
    CHECK_FALSE(has(text, ";="));
}

TEST_CASE("an error names its row, its line and its text, and nothing is loaded") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"LBL A\nSQTR\nRTN", "2 A02: unknown instruction `SQTR`: did you mean SQRT?"},
        {"LBL A\nRTN\n\nFOO", "4 : unknown instruction `FOO`"},
        {"lbl a\n1\nfrobnicate\nrtn", "3 A03: unknown instruction `frobnicate`"},
        {"lbl a\n1\nrtn\nfrobnicate", "4 A04: unknown instruction `frobnicate`"},
        {"A01 LBL A\nA02 FROBNICATE IT\nA03 RTN", "2 A02: unknown instruction `FROBNICATE IT`"},
        {"LBL A\nSTO\nRTN", "2 A02: missing operand in `STO`"},
        {"LBL A\nFIX\n4\nRTN", "2 A02: missing operand in `FIX`"},
        {"LBL A\nSTO 5\nRTN", "2 A02: wrong operand in `STO 5`"},
        {"LBL A\nRTN\nSTO 5", "3 A03: wrong operand in `STO 5`"},
        {"LBL A\nRTN\nLBL 5\nRTN", "3 A03: wrong operand in `LBL 5`"},
        {"LBL\n1\nRTN", "1 01: missing operand in `LBL`"},
        {"LBL A\n1E500\nRTN", "2 A02: `1E500` is too large"},
        {"LBL A\nRTN\nLBL A\nRTN", "3 A01: duplicate label `LBL A`"},
        {"LBL A\nLBL A\nRTN", "2 A01: duplicate label `LBL A`"},
        {"; model: 32s\nLBL A\nRTN\nLBL A", "4 A01: duplicate label `LBL A`"},
        {"A01 LBL A\nA02 1\nA04 RTN", "3 A04: gap in the numbering: A04 follows A02"},
        {"A01 LBL A\nA02 1\nA02 2\nA03 RTN", "gap in the numbering"},
        {"A01 LBL A\nA02 RTN\n\nB02 1\nB03 RTN", "4 B02: gap in the numbering"},
        {"A01 LBL A\nA02\nA03 RTN", "2 A02: the line has a number but no instruction"},
        {"Some text.\nA01 LBL A\nA02\nLBL B", "A02 is a LBL"},
        {"A01 LBL B\nA02 RTN", "A01 should be LBL A"},
        {"; model: 32s\nA01 LBL A\nA03 RTN", "3 A03: gap in the numbering: A03 follows A01"},
        {"; model: 32s\nLBL A\nthis is not a comment", "3 A02: unknown instruction `this is not"},
        {"; model: 41c\nLBL A", "1 : unknown model `41c`"},
        {"; model: 32s\nLBL A\nR↑", "3 A02: the HP-32S lacks `R↑`"},
        {"; model: 32s\nLBL A\nSF 7", "3 A02: the HP-32S lacks `SF 7`"},
        {"; model: 32sii\n" + repeated("+\n", 257), "takes 385.5 bytes, and the HP-32SII has 384"},
        {repeated("+\n", 10'001), "has 10001 lines"},
        {repeated("+\n", 50'001), "too many lines"},
        {"", "the file is empty"},
        {"\uFEFF \r\n", "the file is empty"},
        {"; only a comment", "no program found"},
        {"LBL A\n\xD7\n", "2 A02: `\uFFFD` has a byte that is not UTF-8"},
        {std::string{"L\0B\0L\0", 6}, "this is not UTF-8 text"}};
    for (const auto& [text, report] : cases) {
        const std::string reports = reports_on(text);
        const std::string start = text.substr(0, 60);
        INFO(start, " gives ", reports);
        CHECK(has(reports, report));
        CHECK(steps_in(text) == "refused");
    }
}

TEST_CASE("the model is the one asked for, or declared, or the smallest 32SII with room") {
    const std::string full = "LBL A\n" + repeated("+\n", 254);
    CHECK(load_listing(full + "RTN").model == model_32sii);
    CHECK(load_listing(full + "STO i").model == model_32sii);
    CHECK(load_listing(full + "STO A").model == model_expanded);
    CHECK(has(reports_on(full + "STO A"), "using the expanded model"));
    CHECK(load_listing("; Model: HP-32S\nRTN").model == model_32s);
    CHECK(load_listing("; model: 32s\nRTN", {.model = model_32sii}).model == model_32sii);
    CHECK(steps_in("R↑", {.model = model_32s, .must_fit = false}) == "R↑");
}

TEST_CASE("line ends, marks and spaces of other systems") {
    for (const char* text :
         {"\uFEFFLBL A\r\n1\r\nRTN\r\n\x1A", "LBL A\r1\rRTN", "LBL\u00A0A\n1\u200B\n\tRTN "}) {
        CHECK(steps_in(text) == "LBL A; 1; RTN");
    }
    CHECK(listing_in("RTN ; a\tb\x1B[0m").lines.at(0).comment == "a b\uFFFD[0m");
}

TEST_CASE("a number is read by its marks, and by the radix only where they leave it open") {
    const auto read = [](std::string_view text, RadixMark mark) {
        const std::optional<ParsedNumber> number = read_number(text, mark);
        return number ? instruction_text({.op = op("number"), .number = number->outcome.value})
                      : "nothing";
    };
    const std::vector<std::array<std::string, 3>> cases{{"1,000", "1000", "1"},
                                                        {"2.125", "2.125", "2125"},
                                                        {"3,14", "3.14", "3.14"},
                                                        {"0,125", "0.125", "0.125"},
                                                        {"1.234,5", "1234.5", "1234.5"},
                                                        {"1,234,567", "1234567", "1234567"},
                                                        {"−12 500,5", "-12500.5", "-12500.5"},
                                                        {"1,5 E 3", "1500", "1500"},
                                                        {"1,2,3", "nothing", "nothing"},
                                                        {"1 5", "nothing", "nothing"},
                                                        {"5,", "nothing", "nothing"}};
    for (const auto& [text, with_point, with_comma] : cases) {
        CHECK(read(text, RadixMark::point) == with_point);
        CHECK(read(text, RadixMark::comma) == with_comma);
    }
}

}  // namespace
}  // namespace hp32::test
