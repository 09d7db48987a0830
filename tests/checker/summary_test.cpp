#include "emulator/checker/summary.h"

#include "emulator/views/check_report.h"
#include "tests/checker/listings.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

CheckReport report_on(const std::string& text) { return check_listing(listing_in(text), {}); }
std::string summary_for(const std::string& text) { return summary_of(report_on(text)); }

bool says(const std::string& text, std::string_view part) {
    return summary_for(text).find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("the summary names the models, the checksums, the start and the prompts") {
    CHECK(summary_for("LBL A|INPUT R|R↑|RTN|LBL B|RTN") ==
          "This program runs on the HP-32SII and HP 33s; it gives no checksums to compare; start "
          "it with XEQ A, which asks for R, or with XEQ B.");
    CHECK(says("LBL A|x²|π|×|RTN ; CK=E02C", "; its checksum matches;"));
    CHECK(says("LBL A|x²|π|+|RTN ; CK=E02C", "; the checksum of A does not match;"));
    CHECK(says("LBL A|RTN|LBL B|RTN|LBL C|RTN|LBL D|RTN", "or with one of the 3 other entries"));
    CHECK(says("EQUATION LIST|EQN: A×B", "it has only equations"));
}

TEST_CASE("a wrong checksum from someone's calculator is not blamed on the listing") {
    const auto report_with = [](const std::string& text, std::uint16_t keyed) {
        return check_listing(listing_in(text),
                             {.got = {{.label = label_named('A'), .checksum = keyed}}});
    };
    const CheckReport miskeyed = report_with("LBL A|x²|π|×|RTN ; CK=E02C", 0x1234);
    CHECK(summary_of(miskeyed) ==
          "This program runs on the HP-32S, HP-32SII and HP 33s; its checksum matches; A in your "
          "calculator is not as listed here; start it with XEQ A.");
    CHECK(miskeyed.has_fault());
    CHECK(check_text(miskeyed, {}).find("E02C  match; your 1234 is wrong") != std::string::npos);

    const CheckReport misprinted = report_with("LBL A|x²|π|+|RTN ; CK=E02C", 0xE02C);
    CHECK(misprinted.labels.at(0).verdict == Verdict::mismatch);
    CHECK_FALSE(misprinted.labels.at(0).is_miskeyed());
}

TEST_CASE("the report says which model a checksum matches, and why a model will not do") {
    const Listing listing =
        listing_in("; model: 32sii|LBL Z|2 ; CK=4934|EQUATION LIST|EQN: 2×-A^2");
    const CheckReport report = check_listing(listing, {});
    const std::string text = check_text(report, listing);
    CHECK(text.find("4934  match on an HP-32S\n") != std::string::npos);
    CHECK(text.find("HP-32S             lacks an equation list\n") != std::string::npos);
    CHECK(text.find("HP 33s             would read a listed equation") != std::string::npos);
    CHECK(check_json(report, listing)["labels"][0]["published_model"] == "32s");
}

TEST_CASE("a program that must fail is not said to run") {
    CHECK(summary_for("LBL A|0|1/x") ==
          "This program fits the HP-32S, HP-32SII and HP 33s; it gives no checksums to compare; "
          "XEQ A must fail, whatever its inputs (DIVIDE BY 0 at A03).");
    CHECK(report_on("LBL A|+|GTO A").has_fault());
    CHECK(says("LBL A|x=0?|GTO B|RTN", "; read the faults below"));
}

TEST_CASE("a program that stores through (i) gets its room, and its peak over the examples") {
    // 200 lines take 300 bytes, which leaves a 32SII room for 10 variables.
    const std::string program =
        "; model: 32sii|LBL A|STO i|LBL B|STO(i)|DSE i|GTO B|RTN|LBL C" + repeated("|R↑", 192);
    CHECK(says(program, "stays within the 84.0 bytes left on the HP-32SII"));
    CHECK_FALSE(report_on(program).peak);

    const CheckReport ten = report_on("; example: 10 XEQ A => 10.0000|" + program);
    CHECK(ten.peak.value_or(Peak{}).total() == 2 * 380);
    CHECK(ten.has_room(ten.fit));

    const CheckReport eleven = report_on("; example: 11 XEQ A => 11.0000|" + program);
    CHECK_FALSE(eleven.has_room(eleven.fit));
    CHECK(summary_of(eleven).starts_with("This program fits the HP 33s;"));
}

}  // namespace hp32
