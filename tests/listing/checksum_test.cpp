#include "emulator/instructions/checksum.h"

#include <doctest/doctest.h>

#include <map>
#include <sstream>

#include "emulator/checker/unknown_codes.h"
#include "emulator/instructions/lookup.h"
#include "tests/listing/texts.h"
#include "tests/support/fixtures.h"

namespace hp32::test {
namespace {

constexpr auto examples = HP32_SOURCE_DIR "/../shared/checksums/examples.tsv";

/// The rows of a table of tab-separated values, without its head.
std::vector<std::vector<std::string>> table_rows(const std::string& text) {
    std::vector<std::vector<std::string>> rows;
    std::istringstream all{text.substr(text.find('\n') + 1)};
    for (std::string row; std::getline(all, row);) {
        std::istringstream fields{row};
        rows.emplace_back();
        for (std::string field; std::getline(fields, field, '\t');) rows.back().push_back(field);
    }
    return rows;
}

std::string checksum_of_steps(const std::string& steps, const Model& model) {
    return checksum_text(listing_of_steps(steps).lines, model).value_or("none");
}

TEST_CASE("the shipped Hanoi has Niessen's sizes and checksums") {
    const Listing listing = listing_in(shipped_hanoi());
    std::string checksums;
    for (const Routine& routine : routines_of(listing.lines)) {
        checksums += checksum_text(routine.lines, model_32s).value_or("none") + ' ';
    }
    CHECK(checksums == "0194 48EB B6D2 28A6 6B7C D9F1 400A 4934 6104 ");
    CHECK(listing.lines.size() == 135);
    CHECK(size_of(listing.lines, model_32s) == 405);
    CHECK(listing.model == model_32s);
}

TEST_CASE("32SII checksums from the owner's manual, with long numbers and flags") {
    CHECK(checksum_of_steps("LBL A; x²; π; ×; RTN", model_32sii) == "E02C");
    CHECK(checksum_of_steps("LBL U; -1; RCL F; +/-; GTO F", model_32sii) == "615A");
    CHECK(checksum_of_steps("LBL P; 4; SF 0; SF 1", model_expanded) == "F399");
}

TEST_CASE("32S checksums from the owner's manual") {
    CHECK(checksum_of_steps("LBL K; RCL P; RCL× N; RCL+ F; RCL+ B; RTN", model_32s) == "F2E0");
    CHECK(checksum_of_steps("LBL L; 2; SF 0; CF 1; GTO Z", model_32s) == "6047");
    CHECK(checksum_of_steps("LBL T; XEQ Q; RCL- Q; RCL X; STO D; R↓; XEQ F; RCL÷ T; ÷; STO+ X; ABS;"
                            "0.0001; x<y?; GTO T; RCL X; VIEW X; GTO I",
                            model_32s) == "4355");
}

TEST_CASE("equations and messages have checksums, in the list and in a label") {
    CHECK(checksum_of_equation("V=0.25×π×D^2×L", model_32sii).value == 0x5836);
    CHECK(checksum_of_steps("EQN: V=(40-H)×(20-H)×4×H", model_32sii) == "02AC");
    CHECK(checksum_of_steps("EQN: IP(X)=1.5", model_32sii) == "8A55");
    CHECK(checksum_of_steps("LBL C; INPUT R; INPUT H; EQN: π×R^2×H; STO V; EQN: 2×π×R×(R+H); STO S;"
                            "SF 10; EQN: \"VOL + AREA\"; CF 10; VIEW V; VIEW S; RTN",
                            model_32sii) == "6047");
}

TEST_CASE("SHOW gives the checksum of an equation") {
    Calculator calculator = calculator_with("EQUATION LIST\nEQN: P×V=N×R×T");
    play(calculator, "EQN ▼ SHOW");
    CHECK(calculator.display().text == "CK=13E3 015.0");
}

TEST_CASE("an equation that could be stored in another way is only likely") {
    for (const char* equation :
         {"X×EXP(-X)", "i+1", "(i)+1", "A^-2", "RANDOM WALK", "SKIP(Y N)", "ROOM 1E5", "5!"}) {
        CAPTURE(equation);
        CHECK(checksum_of_equation(equation, model_32sii).standing == Standing::likely);
    }
    CHECK(checksum_of_equation("X×EXP(-X)", model_32sii).value == 0x297F);
    CHECK(checksum_of_equation("A - B", model_32sii).is_certain());
    CHECK(checksum_of_equation("WHY?", model_32sii).standing == Standing::absent);
    CHECK(checksum_of_equation("A+B", model_32s).standing == Standing::absent);
}

TEST_CASE("no checksum comes from a code that is absent or only likely") {
    CHECK(checksum_of_steps("LBL A; SIN", model_32s) == "none");
    CHECK(checksum_of_steps("LBL A; LOG", model_32s) == "none");
    CHECK(checksum_of_steps("LBL A; -1", model_32s) == "none");
    CHECK(checksum_of_steps("LBL A; SF 7", model_32s) == "none");
    CHECK(checksum_of_steps("LBL A; FIX 2", model_32sii) == "none");
}

TEST_CASE("a checksum from a calculator settles a code") {
    // With 110 for SIN, long division of 661 and 110 gives 100E. The others are made in the same
    // way, from 662 102, from 664 683, and from 663 103 109.
    const auto lesson = [](const std::string& steps, std::uint16_t checksum) {
        return lesson_of_checksum(listing_of_steps(steps).lines, model_32s, checksum);
    };
    CHECK(
        lesson("LBL A; SIN", 0x100E).ends_with("send in: SIN is 110, from 32s CK=100E LBL A; SIN"));
    CHECK(lesson("LBL D; FIX 2", 0xFDBC).starts_with("gives `FIX` the code 680."));
    CHECK(lesson("LBL C; LOG; IP", 0x9D12).starts_with("bears out the likely code of `LOG`, `IP`"));
    CHECK(has(lesson("LBL C; SIN; IP", 0x9D12),
              "(if the likely codes of its other lines are right)"));
    CHECK(has(lesson("LBL B; SIN", 0x9222), "with `LN` in place of `SIN`"));
    CHECK(has(lesson("LBL B; SIN", 0x1234), "fits no code"));
    CHECK(has(lesson("LBL B; SIN; COS", 0x1234), "cannot be checked"));
}

TEST_CASE("a label with no checksum names the label that would settle it") {
    const Listing listing = listing_of_steps("LBL A; SIN; 2; COS; SIN");
    CHECK(labels_that_settle(listing.lines, listing, model_32s) ==
          "a real calculator's checksum for the two lines `LBL B` and `SIN` would settle it, and "
          "likewise for `COS`");
    CHECK(labels_that_settle(listing.lines, listing, model_33s).empty());
}

TEST_CASE("the division can be undone line by line") {
    Random random{5};
    for (int round = 0; round < 200; ++round) {
        const Nibbles nibbles = encode(random_line(random, model_32sii), model_32sii).nibbles;
        const auto start = static_cast<Remainder>(random());
        CHECK(remainder_before(remainder_after(start, nibbles), nibbles) == start);
    }
}

TEST_CASE("every published example comes out" * doctest::skip(!std::filesystem::exists(examples))) {
    const auto rows = table_rows(project_file(examples));
    REQUIRE(rows.size() > 80);
    for (const auto& row : rows) {
        CAPTURE(row.at(3));
        const Model& model = *find_model(row[0]);
        const std::vector<Line> lines = listing_of_steps(row[3]).lines;
        const Checksum checksum = checksum_of(lines, model);
        CHECK(checksum_text(checksum.value) == row[1]);
        CHECK(checksum.is_certain() == !has(row[3], "(-"));
        CHECK(size_of(lines, model) == 2 * std::stod(row[2]));
    }
}

TEST_CASE("no two lines of a model are stored alike") {
    for (const Model& model : {model_32s, model_32sii}) {
        std::map<Nibbles, std::string> seen;
        const auto add = [&](const Line& line) {
            const Encoding encoding = encode(line, model);
            if (encoding.standing == Standing::absent) return;
            const std::string text = instruction_text(line);
            CHECK(seen.emplace(encoding.nibbles, text).first->second == text);
        };
        for (const Op op : all_ops()) {
            for (Operand operand{}; operand <= indirect_operand; ++operand) {
                if (is_valid_operand(op, operand, model)) add({.op = op, .operand = operand});
            }
        }
    }
}

}  // namespace
}  // namespace hp32::test
