#include "emulator/listing/saving/rewriting.h"

#include <random>

#include "emulator/listing/formats/d32.h"
#include "emulator/listing/printer.h"
#include "tests/checker/listings.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

std::string saved(std::string_view file, const std::string& wanted) {
    return rewritten(file, listing_in(wanted)).value_or("nothing");
}

/// Inserts, deletes or changes a line or a comment, as the keypad would.
void edit_at_random(Listing& listing, std::mt19937& random) {
    static const std::vector<Line> stock =
        listing_in("x²|7|-0.25|R↓|STO× B|x≠0?|RTN|EQN: A×B+1|RCL(i)|-").lines;
    std::vector<Line>& lines = listing.lines;
    const auto place = lines.begin() + 1 + static_cast<int>(random() % (lines.size() - 1));
    const Line& other = stock[random() % stock.size()];
    switch (random() % 5) {
        case 0: lines.insert(place, other); break;
        case 1: lines.erase(place); break;
        case 2: *place = other; break;
        case 3: place->comment = place->comment.empty() ? "a fresh remark" : ""; break;
        default: place->heading.emplace_back("A row of its own.");
    }
}

}  // namespace

TEST_CASE("saving keeps the spelling, spacing and line ends of an unnumbered file") {
    const std::string file = "lbl a\r\n  x^2     ; square\r\n  pi\r\n  *\r\n  rtn";
    CHECK(saved(file, "LBL A|x² ; square|R↓|π|× ; area|RTN") ==
          "lbl a\r\n  x^2     ; square\r\n  Rv\r\n  pi\r\n  *       ; area\r\n  rtn");
    CHECK(saved(file, "LBL A|SQRT ; square|×|RTN|LBL B") ==
          "lbl a\r\n  SQRT    ; square\r\n  *\r\n  rtn\r\n\r\nLBL B");
}

TEST_CASE("saving keeps the four digits of a 33s's line numbers") {
    CHECK(saved("A0001 LBL A\nA0002 SGN\nA0003 RTN\n", "; model: 33s|LBL A|2|SGN|RTN|LBL B") ==
          "A0001 LBL A\nA0002 2\nA0003 SGN\nA0004 RTN\n\nB0001 LBL B\n");
}

TEST_CASE("saving renumbers a numbered file in its own manner") {
    CHECK(saved("A01 LBL A\nA02 sin\nA03 rtn\n", "LBL A|2|SIN|RTN") ==
          "A01 LBL A\nA02 2\nA03 sin\nA04 rtn\n");
    CHECK(saved("a001:\tLBL A\na002:\t10\na003:\tRTN\n", "LBL A|LBL B|10|RTN") ==
          "a001:\tLBL A\n\nb001:\tLBL B\nb002:\t10\nb003:\tRTN\n");
    CHECK(saved("A001 LBL A\nA002* SIN\nA003 RTN\n", "LBL A|2|SIN|RTN") ==
          "A001 LBL A\nA002 2\nA003* SIN\nA004 RTN\n");
    CHECK(saved("> A01 LBL A\n> A02 RTN\n", "LBL A|2|RTN") == "> A01 LBL A\n> A02 2\n> A03 RTN\n");
    CHECK(saved("A01 LBL A\nA01 SIN\nA02 RTN\n", "LBL A|SIN|RTN") ==
          "A01 LBL A\nA02 SIN\nA03 RTN\n");
    CHECK(saved("1. LBL A\n2. RTN\n1. LBL B\n2. SIN\n3. LBL C\n4. RTN\n",
                "LBL A|2|RTN|LBL B|LBL C|RTN") ==
          "1. LBL A\n2. 2\n3. RTN\n1. LBL B\n2. LBL C\n3. RTN\n");
    CHECK(saved("001 LBL A\n002 10\n003 RTN\n", "LBL A|RTN") == "001 LBL A\n002 RTN\n");
}

TEST_CASE("saving renews the figures of the routines that changed") {
    const std::string before = "; model: 32sii|LBL A|x²|RTN|LBL B|1|RTN|LBL C|RTN";
    const std::string file = print_listing(listing_in(before));
    for (const std::string after :
         {"LBL A|x²|π|×|RTN|LBL B|1|RTN|LBL C|RTN", "LBL A|x²|RTN|LBL C|RTN",
          "LBL A|x²|RTN|1|RTN|LBL C|RTN", "LBL A|LBL D|x²|RTN|LBL B|1|RTN|LBL C|RTN|LBL E|2"}) {
        const std::string wanted = "; model: 32sii|" + after;
        std::vector<std::string> rows = rows_of(saved(file, wanted));
        std::vector<std::string> printed = rows_of(print_listing(listing_in(wanted)));
        std::erase(rows, "");
        std::erase(printed, "");
        CHECK(rows == printed);
    }
    CHECK(saved(file, "; model: 32sii|LBL A|x²|π|×|RTN|LBL B|1|RTN|LBL C|RTN")
              .find("A05 RTN\n;= 7.5 bytes, checksum E02C\n") != std::string::npos);
}

TEST_CASE("saving keeps equations and the model") {
    const std::string listed = "LBL A\nRTN\n\nEQUATION LIST\nEQN: a*b\nEQN: c+1\n";
    CHECK(saved(listed, "LBL A|RTN|EQUATION LIST|EQN: D|EQN: A×B") ==
          "LBL A\nRTN\n\nEQUATION LIST\nEQN: D\nEQN: a*b\n");
    CHECK(saved("LBL A\nRTN\n", "LBL A|RTN|EQUATION LIST|EQN: D") ==
          "LBL A\nRTN\n\nEQUATION LIST\nEQN: D\n");
    const std::string figured = "; model: 32sii|LBL A|RTN|EQUATION LIST|EQN: A×B|EQN: ";
    CHECK(saved(print_listing(listing_in(figured + "C")), figured + "C+1") ==
          print_listing(listing_in(figured + "C+1")));
    CHECK(saved(";Model: HP-32S\nLBL A\n", "; model: 32sii|LBL A") == ";Model: 32sii\nLBL A\n");
    CHECK(saved("LBL A\n", "; model: 32sii|LBL A") == "LBL A\n");
    CHECK(saved("LBL A\n", "; model: 32s|LBL A") == "; model: 32s\nLBL A\n");
}

TEST_CASE("a text that has no row for each line is not patched") {
    CHECK(saved("A01 LBL A A02 SIN A03 RTN\n", "LBL A|COS|RTN") == "nothing");
    CHECK(saved(print_d32(listing_in("LBL A|SIN|RTN")).text, "LBL A|COS|RTN") == "nothing");
    CHECK(saved("Dear all, no program here.\n", "LBL A|RTN") == "nothing");
}

TEST_CASE("random edits are saved, and the prose round the program stays") {
    const std::string above = "Notes on my program\n\n";
    const std::string below = "\nIt took me all weekend to write.\n";
    const std::vector<std::string> files{
        above + project_file("programs/quadratic.hp32") + below,
        above + print_listing(listing_from(project_file("programs/primes.hp32"))) + below,
        above +
            "lbl a\n  input n   ; how many\n  0\nlbl b\n  rcl+ n    ; add\n  dse n\n"
            "  gto b\n  x^2\n  rtn\n" +
            below,
        above +
            "A01\tLBL A\nA02\t3\t// three\nA03\t+\nA04\tXEQ B\nA05\tRTN\n\nB01\tLBL B\n"
            "B02\tsin\nB03\tRTN\n" +
            below};
    std::mt19937 random{16};
    for (const std::string& file : files) {
        const Listing original = listing_from(file);
        CHECK(rewritten(file, original) == file);
        for (int round = 0; round < 25; ++round) {
            Listing wanted = original;
            for (int edit = 0; edit <= round % 3; ++edit) edit_at_random(wanted, random);
            INFO(print_listing(wanted));
            const std::string text = rewritten(file, wanted).value_or("");
            REQUIRE(text.starts_with(above));
            CHECK(text.ends_with(below));
            CHECK(std::ranges::equal(listing_from(text).lines, wanted.lines, same_step));
        }
    }
}

}  // namespace hp32
