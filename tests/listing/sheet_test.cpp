#include "emulator/checker/sheet.h"

#include <doctest/doctest.h>

#include <sstream>

#include "emulator/calculator/key_script.h"
#include "tests/listing/texts.h"

namespace hp32::test {
namespace {

/// Presses the keys that stand in square brackets on the printed sheet.
void check_keying(const Listing& listing, const Model& model, bool ascii = false) {
    const Sheet sheet = make_sheet(listing, model);
    CHECK(diagnostics_text(sheet.faults).empty());
    std::istringstream words{print_sheet(sheet, ascii)};
    std::string script;
    for (std::string word; words >> word;) {
        if (word.starts_with('[')) script += word + ' ';
    }
    Calculator calculator{model};
    CHECK_FALSE(play_script(calculator, script).has_value());
    CHECK(steps_text(calculator.program().lines.to_vector()) == steps_text(listing.lines));
    CHECK(calculator.program().equations.to_vector() == listing.equations);
}

TEST_CASE("a 33s's sheet numbers its lines with four digits") {
    const Listing listing = listing_in("A0001 LBL A\nA0002 SGN");
    check_keying(listing, model_33s);
    CHECK(has(print_sheet(make_sheet(listing, model_33s), false), "\nA0002 SGN "));
    CHECK(has(print_sheet(make_sheet(listing, model_33s), false), "A real 33s's differ"));
}

TEST_CASE("playing the sheet keys in Hanoi on both keyboards") {
    const Listing hanoi = listing_in(shipped_hanoi());
    check_keying(hanoi, model_32s);
    check_keying(hanoi, model_32sii, true);
}

TEST_CASE("playing the sheet keys in random programs") {
    Random random{7};
    for (int round = 0; round < 60; ++round) {
        const Model& model = round % 2 == 0 ? model_32s : model_32sii;
        Listing listing;
        listing.lines = random_program(random, model);
        check_keying(listing, model, round % 3 == 0);
    }
}

TEST_CASE("playing the sheet keys in adjacent numbers, equations and the equation list") {
    check_keying(listing_in("1\n2\n+/-\n-3E-7\nEQN: SQRT(A)*-2\n4\nEQN: NO ROOT\nEQUATION "
                            "LIST\nEQN: A=B\nEQN: C^2"),
                 model_32sii);
}

TEST_CASE("the sheet keys a factorial as the calculator has it, but never changes a message") {
    const Listing equation = listing_in("EQN: 2×(N+1)!!+.5");
    CHECK(make_sheet(equation, model_32sii).rows.at(2).purpose == "2×x!(x!(N+1))+0.5");
    CHECK(make_sheet(equation, model_32sii).faults.empty());
    CHECK(make_sheet(listing_in("EQN: x!(Cn,r(N 2"), model_33s).rows.at(3).purpose ==
          "(Cn,r(N:2))!");
    CHECK(make_sheet(listing_in("SF 10\nEQN: N!"), model_32sii).faults.size() == 1);
}

TEST_CASE("the sheet names shifts and menus, and refuses what no key types") {
    const SheetRow row = make_sheet(listing_in("x=y?"), model_32s).rows.at(2);
    CHECK(row.keys == "[SHIFT] [×] [√x] [Σ+]");
    CHECK(row.legends == "TESTS  x?y  =");
    CHECK(has(diagnostics_text(make_sheet(listing_in("EQN: \"A&B\""), model_32sii).faults),
              "no keys for `A&B`"));
}

}  // namespace
}  // namespace hp32::test
