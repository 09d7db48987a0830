#include <doctest/doctest.h>

#include <algorithm>

#include "emulator/calculator/key_script.h"
#include "emulator/checker/checker.h"
#include "tests/listing/texts.h"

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

std::optional<std::string> sample(const std::string& name) {
    return shared_file("listings/" + name);
}

TEST_CASE("Niessen's page gives the shipped lines, and nine matches as an HP-32S") {
    const auto page = sample("hanoi-niessen-page.txt");
    if (!page) return;
    CHECK(steps_in(*page) == steps_in(shipped_hanoi()));
    CHECK(has(reports_on(*page), "D09: read `DO9`"));
    const CheckReport report = check_listing(listing_in(*page), {});
    CHECK(report.fit.model == model_32s);
    CHECK(std::ranges::count(report.labels, Verdict::match, &LabelReport::verdict) == 9);
    CHECK(has(diagnostics_text(report.findings), "B, 016.0 bytes, should be 16.5"));
    CHECK_FALSE(report.has_fault());
}

TEST_CASE("Shore's pages, with the HP-41 listing skipped") {
    for (const char* name : {"sqplus-shore.txt", "sqplus-shore-runon.txt"}) {
        const auto page = sample(name);
        if (!page) continue;
        CHECK(displays(*page, {"684 XEQ S", "x<>y"}) == "8 26");
        CHECK(has(reports_on(*page), "another calculator"));
    }
}

TEST_CASE("Shepherd's prime factors") {
    const auto page = sample("prime-factors-shepherd.txt");
    if (!page) return;
    CHECK(displays(*page, {"FIX 0 1020 XEQ F", "R/S", "R/S", "R/S", "R/S"}) ==
          "F=2. F=2. F=3. F=5. F=17.");
}

TEST_CASE("Toro's TVM for the 35s") {
    const auto page = sample("35s-tvm-toro.txt");
    if (!page) return;
    const char* keys =
        "31536000 STO N 10 x<>y / STO I -0.01 STO P FN= T SOLVE F R/S R/S R/S R/S R/S";
    CHECK(displays(*page, {keys}) == "F=331,667.0067");
}

TEST_CASE("Gillet's table of checksums above the code") {
    const auto page = sample("partial-bitwise-gillet-tabs.txt");
    if (!page) return;
    const CheckReport report = check_listing(listing_in(*page), {});
    REQUIRE(report.labels.size() == 2);
    CHECK(report.labels[0].published == Claim{label_named('S'), 30, 0x291E});
    CHECK(report.labels[0].verdict == Verdict::match);
    CHECK(report.labels[1].verdict == Verdict::mismatch);
}

TEST_CASE("Wasserman's columns load, and the same run together is refused") {
    const auto columns = sample("partial-pi99-wasserman-columns.txt");
    const auto run_on = sample("partial-pi99-wasserman-runon.txt");
    if (!columns || !run_on) return;
    CHECK(steps_in(*columns) == "LBL P; CLVARS; 7; 10ˣ; 28; ×; STO L; XEQ A");
    CHECK(steps_in(*run_on) == "refused");
    CHECK(has(reports_on(*run_on), "runs instructions and unmarked comments together"));
}

TEST_CASE("the DM32 manuals give the same lines as their state files") {
    const auto collatz = sample("dm32-collatz.txt");
    const auto clearance = sample("dm32-clearance.d32");
    if (!collatz || !clearance) return;
    CHECK(listing_in(*collatz).lines.size() == 59);
    CHECK(steps_in(*collatz) == steps_in(sample("dm32-collatz.d32").value_or("")));
    CHECK(displays(*collatz, {"ALL 27 XEQ Z", "R↓", "R↓"}) == "111 9,232 27");
    CHECK(steps_in(*clearance) == steps_in(sample("dm32-clearance.txt").value_or("")));
    const char* keys =
        "XEQ M 0.95 R/S 1 R/S 3.45 R/S 12.5 R/S 0.54 R/S 0.1 R/S 10 R/S 20 R/S 2.5 R/S";
    CHECK(displays(*clearance, {keys, "R↓", "R↓", "R↓"}) == "0.98440 7.00000 42.93705 234.00000");
}

TEST_CASE("the other DM32 state files") {
    const auto gaussian = sample("dm32-gaussian.d32");
    if (!gaussian) return;
    const std::string faults =
        diagnostics_text(check_listing(listing_in(*gaussian), {model_expanded}).findings);
    CHECK(has(faults, "F05: XEQ Q: there is no LBL Q"));
    CHECK(has(faults, "W10: nothing reaches this line or the next 5"));

    const std::string losses = reports_on(sample("dm32-astrodynamics.d32").value_or(""));
    CHECK(has(losses, "`1.327124400189E20` is rounded"));
    CHECK(has(losses, "only a DM32 has register -100"));
    CHECK(listing_in(sample("dm32-calculus.d32").value_or("")).equations.size() == 2);
    const Modes modes =
        listing_in(sample("dm32-neonardo.d32").value_or("")).saved.value_or(SavedState{}).modes;
    CHECK(modes.denominator_limit == 60);
    CHECK(modes.flags == (1 << 8 | 1 << 9));
}

}  // namespace
}  // namespace hp32::test
