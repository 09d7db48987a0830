#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "emulator/calculator/key_script.h"
#include "emulator/checker/checker.h"
#include "tests/listing/texts.h"
#include "tests/support/fixtures.h"

namespace hp32::test {
namespace {

/// The display after each script in turn, parted by spaces.
std::string displays(const std::string& text, std::initializer_list<const char*> scripts) {
    Calculator calculator{listing_in(text), load_listing(text).model};
    std::string shown;
    for (const char* script : scripts) {
        REQUIRE_FALSE(play_script(calculator, script).has_value());
        shown += (shown.empty() ? "" : " ") + calculator.display().text;
    }
    return shown;
}

constexpr const char* samples = HP32_SOURCE_DIR "/../shared/listings/";

bool lacks_samples() { return !std::filesystem::exists(samples); }

std::string sample(const std::string& name) { return project_file(samples + name); }

TEST_SUITE_BEGIN("public samples" * doctest::skip(lacks_samples()));

TEST_CASE("Niessen's page gives the shipped lines, and nine matches as an HP-32S") {
    const std::string page = sample("hanoi-niessen-page.txt");
    CHECK(steps_in(page) == steps_in(shipped_hanoi()));
    CHECK(load_listing(page).model == model_32s);
    CHECK(has(reports_on(page), "D09: read `DO9`"));
    const CheckReport report = check_listing(listing_in(page), {});
    CHECK(report.fit.model == model_32s);
    CHECK(std::ranges::count(report.labels, Verdict::match, &LabelReport::verdict) == 9);
    CHECK(has(diagnostics_text(report.findings), "B is 16.5 bytes, but 16.0 was published"));
    CHECK_FALSE(report.has_fault());
}

TEST_CASE("Shore's pages, with the HP-41 listing skipped") {
    for (const char* name : {"sqplus-shore.txt", "sqplus-shore-runon.txt"}) {
        CHECK(displays(sample(name), {"684 XEQ S", "x<>y"}) == "8 26");
        CHECK(has(reports_on(sample(name)), "another calculator"));
    }
}

TEST_CASE("Shepherd's prime factors") {
    CHECK(displays(sample("prime-factors-shepherd.txt"), {"FIX 0 1020 XEQ F", "R/S", "R/S", "R/S",
                                                          "R/S"}) == "F=2. F=2. F=3. F=5. F=17.");
}

TEST_CASE("programs for the 33s, with the size that their author gives") {
    const std::string root = sample("33s-digital-root.txt");
    CHECK(displays(root, {"987654 XEQ T"}) == "3.0000");
    const Listing listing = listing_in(root);
    CHECK(listing.model == model_33s);
    CHECK(listing.claims == std::vector{Claim{label_named('T'), 2 * 34}});
    CHECK(size_of(listing.lines, model_33s) == 2 * 34);
    CHECK(listing_in(sample("partial-33s-a966.txt")).lines.size() == 17 + 10 + 13 + 5 + 19);
}

TEST_CASE("programs for the 35s run on a 33s, unless they need more") {
    const char* keys =
        "31536000 STO N 10 x<>y / STO I -0.01 STO P FN= T SOLVE F R/S R/S R/S R/S R/S";
    CHECK(displays(sample("35s-tvm-toro.txt"), {keys}) == "F=331,667.0067");
    CHECK(displays(sample("35s-rpn-line.txt"), {"XEQ J 6 R/S 4 R/S"}) == "J=1.5000");
    CHECK(displays(sample("35s-kidney-commas.txt"), {"XEQ G 50 R/S 1.2 R/S 1 R/S 1 R/S"}) ==
          "70.0859");
    CHECK(has(steps_in(sample("35s-sunlight.txt")), "INPUT L; →HR; TAN"));
    CHECK(steps_in(sample("35s-mugwump.txt")) == "refused");
    CHECK(has(reports_on(sample("35s-mugwump.txt")), "only an HP 35s has (I) and (J)"));
}

TEST_CASE("Gillet's table of checksums above the code") {
    const CheckReport report =
        check_listing(listing_in(sample("partial-bitwise-gillet-tabs.txt")), {});
    REQUIRE(report.labels.size() == 2);
    CHECK(report.labels[0].published == Claim{label_named('S'), 30, 0x291E});
    CHECK(report.labels[0].verdict == Verdict::match);
    CHECK(report.labels[1].verdict == Verdict::mismatch);
}

TEST_CASE("Wasserman's columns load, and the same run together is refused") {
    const std::string run_on = sample("partial-pi99-wasserman-runon.txt");
    CHECK(steps_in(sample("partial-pi99-wasserman-columns.txt")) ==
          "LBL P; CLVARS; 7; 10ˣ; 28; ×; STO L; XEQ A");
    CHECK(steps_in(run_on) == "refused");
    CHECK(has(reports_on(run_on), "runs instructions and unmarked comments together"));
}

TEST_CASE("the DM32 manuals give the same lines as their state files") {
    const std::string collatz = sample("dm32-collatz.txt");
    const std::string clearance = sample("dm32-clearance.d32");
    CHECK(listing_in(collatz).lines.size() == 59);
    CHECK(steps_in(collatz) == steps_in(sample("dm32-collatz.d32")));
    CHECK(displays(collatz, {"ALL 27 XEQ Z", "R↓", "R↓"}) == "111 9,232 27");
    CHECK(steps_in(clearance) == steps_in(sample("dm32-clearance.txt")));
    const char* keys =
        "XEQ M 0.95 R/S 1 R/S 3.45 R/S 12.5 R/S 0.54 R/S 0.1 R/S 10 R/S 20 R/S 2.5 R/S";
    CHECK(displays(clearance, {keys, "R↓", "R↓", "R↓"}) == "0.98440 7.00000 42.93705 234.00000");
}

TEST_CASE("the other DM32 state files") {
    const std::string gaussian = sample("dm32-gaussian.d32");
    const std::string faults = diagnostics_text(check_listing(listing_in(gaussian), {}).findings);
    CHECK(has(faults, "F05: XEQ Q: there is no LBL Q"));
    CHECK(has(faults, "W10: no run can reach the 6 lines from here on"));

    const std::string losses = reports_on(sample("dm32-astrodynamics.d32"));
    CHECK(has(losses, "`1.327124400189E20` is rounded"));
    CHECK(has(losses, "only a DM32 has register -100"));
    CHECK(listing_in(sample("dm32-calculus.d32")).equations.size() == 2);
    const Modes modes = listing_in(sample("dm32-neonardo.d32")).saved.value_or(SavedState{}).modes;
    CHECK(modes.denominator_limit == 60);
    CHECK(modes.flags == (1 << 8 | 1 << 9));
}

TEST_SUITE_END();

}  // namespace
}  // namespace hp32::test
