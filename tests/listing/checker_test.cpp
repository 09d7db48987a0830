#include "emulator/checker/checker.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "emulator/listing/printer.h"
#include "tests/listing/texts.h"

namespace hp32::test {
namespace {

std::string findings_on(const std::string& steps, const Model& model = model_32sii) {
    std::vector<Diagnostic> findings = check_listing(listing_of_steps(steps), {model}).findings;
    std::erase_if(findings,
                  [](const Diagnostic& finding) { return has(finding.message, "no checksum"); });
    return diagnostics_text(findings);
}

LabelReport first_label(const std::string& text, const CheckOptions& options = {}) {
    return check_listing(listing_in(text), options).labels.at(0);
}

/// Routines A, B and so on, each calling the next.
std::string nested_calls(int calls) {
    std::string steps;
    for (int depth = 0; depth <= calls; ++depth) {
        const auto label = static_cast<char>('A' + depth);
        steps += std::string{"LBL "} + label + ';';
        if (depth < calls) steps += std::string{"XEQ "} + static_cast<char>(label + 1) + ';';
        steps += "RTN;";
    }
    return steps;
}

TEST_CASE("the shipped Hanoi has no findings, and its examples come out") {
    const CheckReport report = check_listing(listing_in(shipped_hanoi()), {model_32s});
    CHECK(diagnostics_text(report.findings).empty());
    CHECK(std::ranges::count(report.labels, Verdict::match, &LabelReport::verdict) == 9);
    CHECK_FALSE(report.examples.empty());
}

TEST_CASE("trap: a copy that lost a character is caught by its checksum") {
    const std::string text = "LBL H\nSTO- i\nRCL Y\nRCL B\nRCL÷ M\ne^x\nRTN ; CK=B00D 010.5";
    const CheckReport report = check_listing(listing_in(text), {});
    CHECK(report.labels.at(0).verdict == Verdict::mismatch);
    CHECK(report.has_fault());
    CHECK(diagnostics_text(report.findings).starts_with("4 H04: `RCL B` should be `RCL- B`"));
}

TEST_CASE("a likely code confirms a checksum but never disputes or gives one") {
    // On a 32S, LBL A and LOG are 661 and 103, and long division of those gives 113E.
    const CheckOptions on_32s{model_32s};
    CHECK(first_label("LBL A\nLOG ; CK=113E", on_32s).verdict == Verdict::match);
    CHECK(first_label("LBL A\nLOG ; CK=1111", on_32s).verdict == Verdict::unknown);
    CHECK_FALSE(first_label("LBL A\nLOG ; CK=1111", on_32s).checksum.has_value());
    const CheckReport report = check_listing(listing_in("LBL A\nSIN ; CK=1111"), on_32s);
    CHECK(
        has(diagnostics_text(report.findings),
            "2 A02: no checksum can be given for A, as the HP-32S's code for `SIN` is not known"));
    CHECK_FALSE(report.has_fault());
}

TEST_CASE("checksums that are right for the other model are no fault") {
    const CheckReport report = check_listing(listing_in("LBL Z\n2 ; CK=4934"), {model_32sii});
    CHECK(report.checksum_model == model_32s);
    CHECK(report.labels.at(0).verdict == Verdict::match);
    CHECK(report.labels.at(0).published_model == &model_32s);
    CHECK_FALSE(report.has_fault());
}

TEST_CASE("programs from both models in one memory are each judged on their own") {
    // 615A is from the 32SII's manual, and Hanoi's nine are a 32S's.
    const auto report_on = [](const Model& model, const std::string& last, const std::string& own) {
        std::string hanoi = shipped_hanoi();
        hanoi.replace(hanoi.find("C03 R↓"), std::string_view{"C03 R↓"}.size(), last);
        Listing listing = listing_in(hanoi);
        listing.model = model;
        const Listing other = listing_of_steps(own);
        listing.lines.insert(listing.lines.end(), other.lines.begin(), other.lines.end());
        listing.claims.push_back({.label = label_named('U'), .checksum = 0x615A});
        listing.lines.push_back(listing_of_steps("LBL F").lines.at(0));
        return check_listing(listing, {model});
    };
    const std::string right = "LBL U; -1; RCL F; +/-; GTO F";
    const CheckReport both = report_on(model_32sii, "C03 R↓", right);
    CHECK(std::ranges::count(both.labels, Verdict::match, &LabelReport::verdict) == 10);
    CHECK_FALSE(both.checksum_model);

    const std::string slips = diagnostics_text(
        report_on(model_32sii, "C03 ABS", "LBL U; -1; RCL E; +/-; GTO F").findings);
    CHECK(has(slips, "on an HP-32S, but 6104 was published"));
    CHECK(has(slips, "U03: `RCL E` should be `RCL F`"));
    CHECK(has(slips, "on an HP-32SII, but 615A was published"));
}

TEST_CASE("a likely slip tells which model a lone checksum is for") {
    const CheckReport older = check_listing(listing_in("LBL Z\n3 ; CK=4934"), {});
    CHECK(has(diagnostics_text(older.findings), "Z02: `3` should be `2`"));
    CHECK(has(diagnostics_text(older.findings), "on an HP-32S, but"));
}

TEST_CASE("a label that another runs on into has the same author") {
    // On a 32SII, this checksum would be disputed. The 32S's code for SIN is not known.
    const Listing listing = listing_in("; model: 32sii\nLBL Z\n2 ; CK=4934\nLBL A\nSIN ; CK=1111");
    CHECK(check_listing(listing, {}).labels.at(1).verdict == Verdict::unknown);
}

TEST_CASE("a published size rules out an unlikely slip, and may be that of the whole") {
    const auto findings = [](const std::string& text) {
        return diagnostics_text(check_listing(listing_in(text), {}).findings);
    };
    const std::string wrong = "LBL A\nRCL B\nπ\n×\nRTN ; CK=E02C ";
    CHECK(has(findings(wrong + "007.5"), "`RCL B` should be `x²`"));
    CHECK_FALSE(has(findings(wrong + "009.0"), "`RCL B` should be `x²`"));
    CHECK(findings("LBL A\nRTN\nLBL B\nRTN ; 006.0 bytes").empty());
    CHECK(has(findings("LBL A\nRTN\nLBL B\nRTN ; 004.5 bytes"), "4.5 was published"));
}

TEST_CASE("a printed listing is checked against its own figures") {
    std::string text = print_listing(listing_in("; model: 32sii\nLBL A\nSTO B\nRTN"));
    CHECK(first_label(text).verdict == Verdict::match);
    const CheckReport edited =
        check_listing(listing_in(text.replace(text.find("STO B"), 5, "STO D")), {});
    CHECK(edited.labels.at(0).verdict == Verdict::unpublished);
    CHECK_FALSE(edited.has_fault());
    CHECK(has(diagnostics_text(edited.findings), "are out of date"));
}

TEST_CASE("the fit counts variables, sums and scratch, and names what a 32S lacks") {
    const Listing listing =
        listing_of_steps("LBL A; STO B; STO B; STO i; RCL C; Σ+; R↑; 200; SOLVE X");
    const Fit fit = measure_fit(listing, model_32sii);
    CHECK(fit.program == 2 * 13.5);
    CHECK(fit.variables == 2 * (8 + 8 + 48));
    CHECK(fit.scratch == 2 * 33.5);
    CHECK(measure_fit(listing, model_32s).program == 2 * 21.5);
    CHECK(measure_fit(listing, model_32s).lacking == std::vector<std::size_t>{6});

    std::string steps = "LBL A; ∫FN X";
    for (int count = 0; count < 155; ++count) steps += ";+";
    CHECK(findings_on(steps).empty());
    CHECK(has(findings_on(steps + ";+"), "needs 385.0 bytes"));
}

TEST_CASE("a RTN left after a GTO is no fault") {
    CHECK_FALSE(check_listing(listing_of_steps("LBL A; STOP; GTO A; RTN"), {}).has_fault());
    CHECK(check_listing(listing_of_steps("LBL A; STOP; GTO A; 2"), {}).has_fault());
}

TEST_CASE("two checksums in a comment get a note, and no verdict") {
    const CheckReport report = check_listing(listing_in("LBL A\nRTN ; CK=1111 or CK=2222"), {});
    CHECK(report.labels.at(0).verdict == Verdict::unpublished);
    CHECK(has(diagnostics_text(report.findings), "A02: passed over the checksums"));
}

TEST_CASE("a published checksum is found in any wording") {
    for (const std::string words :
         {"Checksum 4934h", "Checksum: 0x4934", "The checksum for label Z should be 4934.",
          "Check sum = 4934", "(3.0 bytes, 4934)", "LBL Z: 3.0 bytes, 4934", "LBL Z 003.0 4934",
          "LBL Z  CK=4934", "Checksum:\n4934", "Checksum (32S): 4934", "Size/Checksum: 3.0/4934",
          "32S CK=4934\n32SII CK=1111", "Checksum: 4934\n\nI get checksum 1111. Why?"}) {
        CAPTURE(words);
        CHECK(first_label("Mine:\nLBL Z\n2\n\n" + words).verdict == Verdict::match);
    }
    CHECK(first_label("LBL Z\n2\n\nIt took 3 bytes, 2004").verdict == Verdict::unpublished);
}

TEST_CASE("the checksum on a page about the 32S is not disputed with the codes of the 32SII") {
    const std::string routine = "\nLBL A\nTAN\nRTN\nChecksum: 1111";
    CHECK(first_label("For the HP-32S" + routine).verdict == Verdict::unknown);
    CHECK(first_label("For the HP-32S II" + routine).verdict == Verdict::mismatch);
}

TEST_CASE("missing labels and lines that nothing reaches") {
    CHECK(findings_on("LBL A; GTO B") == "2 A02: GTO B: there is no LBL B\n");
    CHECK(findings_on("LBL A; RTN; 1; 2; LBL B") ==
          "3 A03: no run can reach the 2 lines from here on\n");
    CHECK(findings_on("LBL A; x=0?; RTN; DSE A; GTO A; GTO(i)").empty());
    CHECK(has(findings_on("LBL A; EQN: A++"), "not a valid equation"));
    CHECK(findings_on("LBL A; SF 10; EQN: A++").empty());
    CHECK_FALSE(check_listing(listing_in("F10\nPGM\nLBL A\nEQN: H I\nPGMEND"), {}).has_fault());
}

TEST_CASE("a minus before the base of a power is warned of, unless it starts the equation") {
    CHECK(
        has(findings_on("LBL A; EQN: EXP(-X^2)"), "A02: `EXP(-X^2)` has a minus before the base"));
    CHECK(has(findings_on("EQUATION LIST; EQN: Y=-X^2+4"), "minus before the base"));
    CHECK(findings_on("LBL A; EQN: -X^2+(-X)^2-X^2×-(X^2)").empty());
}

TEST_CASE("calls that must overflow the return stack") {
    CHECK(findings_on(nested_calls(7)).empty());
    CHECK(findings_on(nested_calls(8)).starts_with("2 A02: XEQ B must overflow"));
    CHECK(findings_on(nested_calls(8), model_expanded).empty());
    CHECK(
        has(findings_on(nested_calls(7) + "LBL S; FN= A; SOLVE X"), "S03: SOLVE X must overflow"));
    CHECK(has(findings_on("LBL A; 1; XEQ A; RTN"), "A03: XEQ A must overflow"));
    CHECK(findings_on("LBL A; DSE N; XEQ A; RTN").empty());
}

TEST_CASE("I where i was probably meant") {
    CHECK(has(findings_on("LBL A; STO I; RCL(i)"), "A02: STO I was probably meant as STO i"));
    CHECK(has(findings_on("LBL A; STO i; RCL(i); ISG I; RTN"),
              "A04: ISG I was probably meant as ISG i"));
    CHECK(findings_on("LBL A; STO I; RCL I; STO i; RCL(i); ISG I; RTN").empty());
    CHECK(findings_on("LBL A; STO I; ISG I; RTN").empty());
}

TEST_CASE("hints for saving bytes") {
    CHECK(findings_on("-12") == "1 01: `-12` costs 9.5 bytes; `12`, `+/-` costs 3.0\n");
    CHECK(has(findings_on("1000"), "`3`, `10ˣ`"));
    CHECK(has(findings_on("0.25"), "`4`, `1/x`"));
    CHECK(findings_on("x=0?; -12; 254; 257").empty());
}

TEST_CASE("worked examples are replayed") {
    const auto failure = [](const std::string& example) {
        const Listing listing =
            listing_in("; example: " + example + "\nLBL A\nSTO B\nVIEW B\nx^2\nRTN\nLBL L\nGTO L");
        return replay_examples(listing, model_32sii, 1000).at(0).failure;
    };
    CHECK(failure("3 XEQ A R/S => 9.0000").empty());
    CHECK(failure("3 XEQ A R/S => B=3.0000 | 9.0000").empty());
    CHECK(failure("3 XEQ A R/S => 8.0000") == "it shows 9.0000, not 8.0000");
    CHECK(failure("3 XEQ A R/S => B=4.0000 | 9.0000") ==
          "it shows B=3.0000 | 9.0000, not B=4.0000 | 9.0000");
    CHECK(has(failure("XEQ L => 0.0000"), "limit"));
    CHECK(has(failure("SQTR => 0.0000"), "cannot key"));
    CHECK(check_listing(listing_in("; example: 1 => 2\nLBL A"), {}).has_fault());
    CHECK(check_listing(listing_in("; example: 1=>2\nLBL A"), {}).has_fault());
}

}  // namespace
}  // namespace hp32::test
