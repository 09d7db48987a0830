#include "emulator/checker/slips.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "emulator/checker/checker.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/parser.h"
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

/// A misreading of the line, chosen without the finder's own tables.
std::optional<Line> misread(const Line& line, Random& random) {
    const std::vector<std::pair<std::string, std::string>> confusions{
        {" i", " I"},     {"(i)", " i"},   {"(i)", " I"},   {"STO+", "STO"},  {"STO-", "STO"},
        {"STO-", "STO+"}, {"RCL-", "RCL"}, {"RCL×", "RCL"}, {"RCL×", "RCL+"}, {"STO", "RCL"},
        {"RCL", "STO"},   {"XEQ", "GTO"},  {"GTO", "XEQ"},  {" Q", " O"},     {" U", " V"},
        {" N", " M"},     {" M", " N"},    {" B", " D"},    {" B", " R"},     {"=y", "=0"},
        {"x=", "x≠"},     {"-", "+"},      {"×", "+"},      {"+", "÷"},       {"6", "8"},
        {"1", "7"},       {"3", "8"},      {" Z", " S"},    {" A", " H"},     {"VIEW", "INPUT"}};
    const auto& [right, wrong] = confusions[below(random, confusions.size())];
    std::string text = instruction_text(line);
    const std::size_t at = text.find(right);
    if (at == std::string::npos || is_label(line)) return std::nullopt;
    return parse_instruction(text.replace(at, right.size(), wrong));
}

TEST_CASE("each kind of keying slip is named") {
    const std::string listed = "LBL A; 12; STO+ i; RCL B; SQRT; 0.25; 3; GTO C";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"LBL A; 12; STO+ I; RCL B; SQRT; 0.25; 3; GTO C",
         "`STO+ I` was keyed for `STO+ i` (a look-alike)"},
        {"LBL A; 12; STO+ i; RCL A; SQRT; 0.25; 3; GTO C",
         "`RCL A` was keyed for `RCL B` (a neighbouring key)"},
        {"LBL A; 12; STO+ i; RCL B; SQRT; 0.25; 3; FN= C",
         "`FN= C` was keyed for `GTO C` (a missed or wrong shift)"},
        {"LBL A; 12; STO+ i; RCL B; SQRT; 0.255; 3; GTO C",
         "`0.255` was keyed for `0.25` (a slip in the number)"},
        {"LBL A; 12; STO+ i; RCL B; SQRT; 0.253; GTO C",
         "`0.253` was keyed for `0.25`, `3` (two lines run together)"},
        {"LBL A; 12; STO+ i; SQRT; 0.25; 3; GTO C", "`RCL B` was left out"},
        {"LBL A; 12; STO+ i; RCL B; RCL B; SQRT; 0.25; 3; GTO C", "`RCL B` was keyed twice"},
        {"LBL A; 12; STO+ i; SQRT; RCL B; 0.25; 3; GTO C", "`RCL B`, `SQRT` were swapped"},
        {"LBL A; 12; ENTER; STO+ i; RCL B; SQRT; 0.25; 3; GTO C",
         "`ENTER` was keyed after this line"},
        {listed, "none"}};
    for (const auto& [keyed, slip] : cases)
        CHECK(first_slip(listed, keyed, Suspect::keying) == slip);
}

TEST_CASE("a missed shift may leave two lines") {
    CHECK(first_slip("LBL A; VIEW S", "LBL A; +; 9", Suspect::keying, model_32s) ==
          "`+`, `9` was keyed for `VIEW S` (a missed or wrong shift)");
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

TEST_CASE("the true slip in Niessen's listing is listed first nine times in ten") {
    constexpr int trials = 300;
    const std::vector<Line> lines = listing_in(shipped_hanoi()).lines;
    const std::vector<Routine> routines = routines_of(lines);
    Random random{6};
    int first = 0;
    for (int done = 0; done < trials;) {
        const std::size_t index = below(random, lines.size());
        const std::optional<Line> wrong = misread(lines[index], random);
        if (!wrong) continue;
        const Routine& routine =
            *(std::ranges::upper_bound(routines, index, {}, &Routine::first) - 1);
        std::vector<Line> keyed{routine.lines.begin(), routine.lines.end()};
        keyed[index - routine.first] = *wrong;
        const std::vector<Slip> slips = find_slips(
            routine.lines, model_32s, checksum_of(keyed, model_32s).value, Suspect::keying);
        REQUIRE_FALSE(slips.empty());
        if (slips[0].at == index - routine.first &&
            steps_text(slips[0].inserted) == instruction_text(*wrong)) {
            ++first;
        }
        ++done;
    }
    MESSAGE("listed first: ", first, " of ", trials);
    CHECK(first >= trials * 9 / 10);
}

TEST_CASE("a checksum from someone's calculator is judged") {
    const Listing listing = listing_in(shipped_hanoi());
    const auto report = [&](char label, std::uint16_t checksum) {
        return check_listing(
            listing, {model_32s, true, {{.label = label_named(label), .checksum = checksum}}});
    };
    CHECK_FALSE(report('C', 0x6104).has_fault());
    // Long division of 663, 409, 12B and 159, which has STO+ I in it, gives A934.
    CHECK(report('C', 0xA934).has_fault());
    CHECK(report('C', 0xA934).findings.at(0).line == "C02");
    CHECK(has(diagnostics_text(report('M', 0x1234).findings), "M=1234 should be 48EB"));
}

}  // namespace
}  // namespace hp32::test
