#include "emulator/checker/slips.h"

#include <doctest/doctest.h>

#include "emulator/checker/checker.h"
#include "emulator/instructions/checksum.h"
#include "tests/listing/texts.h"

namespace hp32::test {
namespace {

std::string first_slip(const std::string& listed, const std::string& other, Suspect suspect,
                       const Model& model = model_32sii) {
    const std::vector<Line> lines = listing_of_steps(listed).lines;
    const std::uint16_t checksum = checksum_of(listing_of_steps(other).lines, model).value;
    const std::vector<Slip> slips = find_slips(lines, model, checksum, suspect);
    return slips.empty() ? "none" : describe_slip(slips.front(), lines, suspect);
}

TEST_CASE("each kind of keying slip is named") {
    const std::string listed = "LBL A; 12; STO+ i; RCL B; SQRT; 0.25; 3; GTO C";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"LBL A; 12; STO+ I; RCL B; SQRT; 0.25; 3; GTO C",
         "`STO+ I` was keyed instead of `STO+ i` (a look-alike)"},
        {"LBL A; 12; STO+ i; RCL A; SQRT; 0.25; 3; GTO C",
         "`RCL A` was keyed instead of `RCL B` (a neighbouring key)"},
        {"LBL A; 12; STO+ i; RCL B; SQRT; 0.25; 3; FN= C",
         "`FN= C` was keyed instead of `GTO C` (a missed or wrong shift)"},
        {"LBL A; 12; STO+ i; RCL B; SQRT; 0.255; 3; GTO C",
         "`0.255` was keyed instead of `0.25` (a slip in the number)"},
        {"LBL A; 12; STO+ i; RCL B; SQRT; 0.253; GTO C",
         "`0.253` was keyed instead of `0.25`, `3` (two lines run together)"},
        {"LBL A; 12; STO+ i; SQRT; 0.25; 3; GTO C", "`RCL B` was left out"},
        {"LBL A; 12; STO+ i; RCL B; RCL B; SQRT; 0.25; 3; GTO C", "`RCL B` was keyed twice"},
        {"LBL A; 12; STO+ i; SQRT; RCL B; 0.25; 3; GTO C", "`RCL B`, `SQRT` were swapped"},
        {"LBL A; 12; ENTER; STO+ i; RCL B; SQRT; 0.25; 3; GTO C",
         "`ENTER` was keyed after this line"},
        {listed, "none"}};
    for (const auto& [keyed, slip] : cases) {
        CHECK(first_slip(listed, keyed, Suspect::keying) == slip);
    }
}

TEST_CASE("a missed shift may leave two lines") {
    CHECK(first_slip("LBL A; VIEW S", "LBL A; +; 9", Suspect::keying, model_32s) ==
          "`+`, `9` was keyed instead of `VIEW S` (a missed or wrong shift)");
}

TEST_CASE("a line that is left unfinished takes keys from the next") {
    CHECK(first_slip("LBL A; STO B; 4; SIN", "LBL A; STO T; SIN", Suspect::keying) ==
          "`STO T` was keyed instead of `STO B`, `4` (a missed key)");
}

TEST_CASE("slips of the fingers are found by pressing the keys") {
    CHECK(first_slip("LBL A; x²; SIN", "LBL A; LASTx; SIN", Suspect::keying) ==
          "`LASTx` was keyed instead of `x²` (a wrong key)");
    // The letter B is on the eˣ key, and J on the SIN key.
    CHECK(first_slip("LBL A; STO B; SIN", "LBL A; STO B; eˣ; SIN", Suspect::keying) ==
          "`eˣ` was keyed after this line (a key pressed twice)");
    CHECK(first_slip("LBL A; STO B; SIN", "LBL A; STO J; eˣ", Suspect::keying) ==
          "`STO J`, `eˣ` was keyed instead of `STO B`, `SIN` (two keys out of turn)");
}

TEST_CASE("a slip is found inside an equation, in a label or in the list") {
    CHECK(first_slip("LBL A; EQN: SQRT(A+B; RTN", "LBL A; EQN: SQRT(A+B); RTN", Suspect::listing) ==
          "`SQRT(A+B` should be `SQRT(A+B)` (one wrong character)");
    CHECK(first_slip("EQN: P×V=N×R×I", "EQN: P×V=N×R×T", Suspect::listing) ==
          "`P×V=N×R×I` should be `P×V=N×R×T` (a look-alike)");
}

TEST_CASE("a faulty copy is mended towards the published checksum") {
    const std::string right = "LBL A; RCL B; SQRT; ISG i; RTN";
    CHECK(first_slip("LBL A; RCL B; SQRT; ISG I; RTN", right, Suspect::listing) ==
          "`ISG I` should be `ISG i` (a look-alike)");
    CHECK(first_slip("LBL A; RCL B; ISG i; RTN", right, Suspect::listing) ==
          "`SQRT` is missing after this line");
    CHECK(first_slip("LBL A; RCL B; SQRT; SQRT; ISG i; RTN", right, Suspect::listing) ==
          "`SQRT` is doubled");
}

TEST_CASE("a checksum from someone's calculator is judged") {
    const Listing listing = listing_in(shipped_hanoi());
    const auto report = [&](char label, std::uint16_t checksum) {
        return check_listing(listing,
                             {model_32s, {{.label = label_named(label), .checksum = checksum}}});
    };
    CHECK_FALSE(report('C', 0x6104).has_fault());
    // Long division of 663, 409, 12B and 159, which has STO+ I in it, gives A934.
    CHECK(report('C', 0xA934).has_fault());
    CHECK(report('C', 0xA934).findings.at(0).line == "C02");
    CHECK(has(diagnostics_text(report('M', 0x1234).findings), "for M, 1234, should be 48EB"));

    const CheckReport elsewhere =
        check_listing(listing, {model_32sii, {{.label = label_named('C'), .checksum = 0xA934}}});
    CHECK(has(diagnostics_text(elsewhere.findings), "you may have an HP-32S,"));
}

}  // namespace
}  // namespace hp32::test
