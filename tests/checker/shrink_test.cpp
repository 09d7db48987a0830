#include "emulator/checker/shrink/shrink.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "emulator/checker/checker.h"
#include "emulator/checker/shrink/constants.h"
#include "emulator/instructions/lookup.h"
#include "emulator/listing/printer.h"
#include "tests/checker/listings.h"
#include "tests/checker/shrink_trials.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

std::string steps_of(const std::vector<Line>& lines) {
    std::string text;
    for (const Line& line : lines) text += (text.empty() ? "" : "|") + instruction_text(line);
    return text;
}

ShrinkOptions keeping(std::string_view levels, std::string_view entries = "") {
    return {.kept = parse_levels(levels).value_or(Slots{}), .entries = parse_labels(entries)};
}

/// The analysis must be right by itself, with nothing left for the comparison to withdraw.
Listing shrunk_listing(const Listing& listing, const ShrinkOptions& options) {
    const Shrunk shrunk = shrink(listing, options);
    REQUIRE(shrunk.refusal == "");
    CHECK(shrunk.withdrawn == 0);
    return shrunk.listing.value_or(Listing{});
}

struct ShrinkCase {
    std::string_view keep;
    std::string program;
    /// Empty if nothing can be saved.
    std::string expected{};
    std::string_view entries{};
};

void check_cases(const std::vector<ShrinkCase>& cases) {
    for (const ShrinkCase& each : cases) {
        INFO(each.program, ", keeping ", each.keep);
        const Listing listing = listing_in(each.program);
        CHECK(steps_of(shrunk_listing(listing, keeping(each.keep, each.entries)).lines) ==
              (each.expected.empty() ? steps_of(listing.lines) : each.expected));
    }
}

}  // namespace

TEST_CASE("shrink shortens sequences only where what they change is dead") {
    check_cases({
        {"xyz", "LBL A|RCL B|+|RTN", "LBL A|RCL+ B|RTN"},
        {"xyzt", "LBL A|RCL B|+|RTN"},
        {"xl", "LBL A|RCL B|+|RTN"},
        {"x", "LBL A|RCL B|÷|SIN|LASTx|×|RTN", "LBL A|RCL÷ B|SIN|LASTx|×|RTN"},
        {"x", "LBL A|RCL B|-|LASTx|×|RTN", "LBL A|RCL- B|RCL× B|RTN"},
        {"xyztl", "LBL A|5|ENTER|3|yˣ|RTN", "LBL A|5|3|yˣ|RTN"},
        {"x", "LBL A|RCL N|1|+|STO N|RCL B|RTN", "LBL A|1|STO+ N|RCL B|RTN"},
        {"xyz", "LBL A|0.5|×|RTN", "LBL A|2|÷|RTN"},
        {"xy", "LBL A|ENTER|×|RTN", "LBL A|x²|RTN"},
        {"x", "LBL A|x<>y|-|+/-|RTN", "LBL A|-|RTN"},
        {"xyztl", "LBL A|R↓|R↓|R↓|RTN", "LBL A|R↑|RTN"},
        {"xyztl", "; model: 32s|LBL A|R↓|R↓|R↓|RTN"},
        {"x", "LBL A|INPUT B|RCL B|SIN|RTN", "LBL A|INPUT B|SIN|RTN"},
        {"x", "LBL A|0|x<y?|SF 1|RCL B|RTN", "LBL A|x>0?|SF 1|RCL B|RTN"},
    });
}

TEST_CASE("shrink keeps what rounding, skips, lift, bases and errors make different") {
    check_cases({
        {"x", "LBL A|3|÷|3|×|RTN"},
        {"x", "LBL A|1/x|1/x|RTN"},
        {"x", "LBL A|RND|RTN"},
        {"x", "LBL A|x=0?|RCL B|+|RTN"},
        {"x", "LBL A|x=0?|-3|RTN"},
        {"x", "LBL A|HEX|0.5|×|RTN"},
        {"x", "LBL A|SQRT|RCL B|RTN"},
        {"xy", "LBL A|STOP|RCL B|+|RTN"},
        {"xy", "LBL A|SIN|CLx|FIX 2|RCL B|+|RTN"},
        {"x", "LBL A|STO(i)|RCL(i)|RTN"},
        {"x", "LBL A|RCL B|STO+(i)|RCL B|RTN"},
        {"x", "LBL A|RCL B|PSE|RCL C|RTN"},
        {"xyztl", "LBL A|ENTER|LBL B|2|+|RTN", "", "A"},
        {"xyztl", "LBL A|VIEW B|x<>y|x<>y|PSE|RTN"},
    });
}

TEST_CASE("shrink makes long numbers from short ones") {
    check_cases({
        {"xyztl", "LBL A|-12|RTN", "LBL A|12|+/-|RTN"},
        {"xyztl", "LBL A|1000|RTN"},
        {"xyzt", "LBL A|1000|RTN", "LBL A|3|10ˣ|RTN"},
        {"xyztl", "LBL A|0.25|yˣ|RTN", "LBL A|4|1/x|yˣ|RTN"},
        {"xyztl", "LBL A|3.14159265359|RTN", "LBL A|π|RTN"},
        {"xyzt", "LBL A|0.3|RTN"},
        {"xyz", "LBL A|0.3|RTN", "LBL A|3|10|÷|RTN"},
        {"x", "LBL A|0.123456789012|RTN"},
    });
}

TEST_CASE("a program with no fractions still works when it is started in HEX") {
    check_cases({
        {"x", "LBL A|2|1/x|×|RTN"},
        {"x", "LBL A|1.008|STO i|LBL B|ISG i|GTO B|1000|RTN",
         "LBL A|1.008|STO i|LBL B|ISG i|GTO B|3|10ˣ|RTN"},
    });
    CHECK_FALSE(shrink(listing_in("LBL A|-12|RTN")).needs_decimal);
    CHECK(shrink(listing_in("LBL A|-12|0.5|RTN")).needs_decimal);

    HalfBytes saved = 0;
    for (unsigned seed = 0; seed < seed_count(30); ++seed) {
        WastefulPrograms random{seed};
        std::string text = "LBL A|";
        for (int count = 0; count < 6; ++count) {
            text +=
                random.one_of("+,-,×,÷,+/-,x<>y,ENTER,1/x,x²,1,2,3|÷,4|1/x,-7,365,4095,86400|+");
            text += "|";
        }
        const Listing listing = listing_in(text + "RTN");
        const Listing shrunk = shrunk_listing(listing, keeping("x"));
        saved += size_of(listing.lines, model_32sii) - size_of(shrunk.lines, model_32sii);
        const auto seen = [](const Listing& each) {
            Calculator calculator{each, model_32sii};
            return seen_after(calculator, "3 ENTER -5 ENTER 11 ENTER 7 HEX XEQ A", "x", 100);
        };
        const std::string expected = seen(listing).value_or("endless");
        if (expected.find("OVERFLOW") != std::string::npos) continue;
        CHECK_MESSAGE(seen(shrunk) == expected, text, " became ", steps_of(shrunk.lines));
    }
    CHECK(saved > 100);
}

TEST_CASE("every recipe gives its number on the calculator") {
    Recipes recipes{model_32sii};
    for (const std::string number :
         {"365.25", "9.81", "-0.75", "1E-6", "2.54", "86400", "0.0625", "719"}) {
        const Number wanted = listing_in("LBL A|" + number).lines.back().number;
        const std::vector<Line> recipe = recipes.on_two_levels(wanted);
        INFO(number, " as ", steps_of(recipe));
        CHECK(recipe.size() <= 6);
        Calculator calculator{listing_in("LBL A|" + steps_of(recipe)), model_32sii};
        play(calculator, "R/S");
        CHECK(calculator.machine().stack.x == wanted);
    }
}

TEST_CASE("shrink takes out jumps, labels and lines that are not needed") {
    check_cases({
        {"xyztl", "LBL A|XEQ C|RTN|LBL B|COS|LBL C|SIN|RTN", "LBL A|GTO C|LBL B|COS|LBL C|SIN|RTN"},
        {"xyztl", "LBL A|x=0?|XEQ C|RTN|LBL C|SIN|RTN"},
        {"xyztl", "LBL A|XEQ C|RTN|LBL B|COS|RTN|LBL C|SIN|RTN",
         "LBL A|LBL C|SIN|RTN|LBL B|COS|RTN"},
        {"xyztl", "LBL A|COS|GTO B|TAN|LBL B|SIN|RTN|2|3", "LBL A|COS|SIN|RTN"},
        {"xyztl", "; XEQ B starts later|LBL A|COS|GTO B|LBL B|SIN|RTN", "LBL A|COS|LBL B|SIN|RTN"},
        {"xyztl", "LBL A|COS|LBL B|SIN|RTN"},
        {"xyztl", "LBL A|COS|LBL B|SIN|RTN|LBL C|TAN|RTN", "LBL A|COS|SIN|RTN", "A"},
        {"xyztl", "LBL A|XEQ B|COS|RTN|LBL B|SIN|RTN", "LBL A|SIN|COS|RTN", "A"},
        {"xyztl", "LBL A|XEQ(i)|COS|RTN|LBL B|SIN|RTN", "", "A"},
        {"xyztl", "LBL A|x<0?|GTO B|SIN|LBL B|RTN", "LBL A|x≥0?|SIN|LBL B|RTN"},
        {"xyztl", "; model: 32s|LBL A|x<0?|GTO B|SIN|LBL B|RTN"},
        {"xyztl", "LBL A|x=y?|RTN|SIN|RTN", "LBL A|x≠y?|SIN|RTN"},
        // It ends in XEQ OVERFLOW, and would otherwise never end.
        {"x", "LBL A|STO+ B|XEQ A|RTN"},
        // With no return pending, R/S after the last line would start from the top.
        {"x", "LBL A|XEQ B|RTN|LBL B|VIEW A"},
        // Another program in memory may have LBL Q.
        {"x", "LBL A|RCL B|+|XEQ Q|SIN|RTN"},
    });
}

TEST_CASE("shrink makes repeated lines stand once, where labels and returns allow") {
    const std::string run = "SIN|COS|TAN|LN|ABS|";
    const std::string twice = run + "STO A|" + run + "STO B|RTN";
    std::string deep;
    for (char label = 'A'; label < 'H'; ++label) {
        deep += fmt::format("LBL {0}|XEQ {1:c}|STO {0}|RTN|", label, label + 1);
    }
    check_cases({
        {"xyztl", "LBL A|" + twice, "LBL A|XEQ Z|STO A|XEQ Z|STO B|RTN|LBL Z|" + run + "RTN"},
        {"xyztl", "LBL A|" + run + "IP|RTN|LBL B|" + run + "RTN",
         "LBL A|XEQ B|IP|RTN|LBL B|" + run + "RTN"},
        {"xyztl", "LBL A|IP|" + run + "RTN|LBL B|FP|" + run + "RTN",
         "LBL A|IP|LBL Z|" + run + "RTN|LBL B|FP|GTO Z"},
        {"xyztl", "LBL A|GTO(i)|LBL B|" + twice},
        // R/S after a halt on the last line starts from the top.
        {"xyztl", "LBL A|" + run + "STO A|" + run + "VIEW A"},
        {"xyztl", deep + "LBL H|" + run + "STO Y|" + run + "STO Z|RTN"},
    });
}

TEST_CASE("shrink keeps comments, and keeps them true") {
    const Listing listing = listing_in(
        "; model: 32sii|; The sine is at A05.|; 9.0 bytes, checksum 1234|LBL A ; start|; Add "
        "B.|RCL B ; the addend|"
        "+ ; the sum|ENTER ; needless|SIN|RTN ; done, 9.0 bytes|; Too late.|2 ; never");
    const std::string text = print_listing(shrunk_listing(listing, keeping("x")), {.sizes = false});
    CHECK(text ==
          "; model: 32sii\n\n; The sine is at A03.\nA01 LBL A     ; start\n; Add B.\n; the addend\n"
          "A02 RCL+ B    ; the sum\n; needless\nA03 SIN\nA04 RTN       ; done, ? bytes\n\n; Too "
          "late.\n; never\n");
}

TEST_CASE("a routine that moves takes its comments along") {
    const Listing listing =
        listing_in("LBL A|XEQ B ; first|COS|RTN|; The sine.|LBL B|SIN ; of X|RTN");
    const std::vector<Line> lines = shrunk_listing(listing, keeping("x", "A")).lines;
    CHECK(lines.at(1).heading == std::vector<std::string>{"first", "The sine."});
    CHECK(lines.at(1).comment == "of X");
}

TEST_CASE("a saving that would change a worked example is withdrawn") {
    const Shrunk shrunk = shrink(
        listing_in("; example: 3 STO B 2 XEQ A LASTx => 3.0000|LBL A|RCL B|+|RTN|LBL C|-4|RTN"),
        keeping("x"));
    CHECK(shrunk.withdrawn == 1);
    CHECK(steps_of(shrunk.listing.value_or(Listing{}).lines) ==
          "LBL A|RCL B|+|RTN|LBL C|4|+/-|RTN");
}

TEST_CASE("the comparison sees a difference in anything that is kept") {
    const auto differs = [](const std::string& before, const std::string& after,
                            std::string_view levels) {
        const Usage usage{.kept = keeping(levels).kept,
                          .entries = LabelSet{}.set(label_named('A'))};
        return compare_runs(listing_in("LBL A|" + before), listing_in("LBL A|" + after), usage)
            .found_difference;
    };
    CHECK(differs("RCL B|+", "RCL+ B", "xl"));
    CHECK(differs("RCL B|+", "RCL+ B", "xt"));
    CHECK_FALSE(differs("RCL B|+", "RCL+ B", "xyz"));
    CHECK(differs("x>y?|STO B", "x≥y?|STO B", "x"));
    CHECK(differs("VIEW B|PSE", "VIEW B", "x"));
    CHECK(differs("1/x|RCL B", "RCL B", "x"));
    CHECK(differs("RTN", "GTO A", "x"));
}

TEST_CASE("shrink refuses what it cannot do, with the reason") {
    CHECK(shrink(listing_in("LBL A|RTN"), keeping("x", "B")).refusal == "There is no LBL B.");
    Listing endless;
    endless.lines.resize(max_shrink_lines + 1);
    CHECK(shrink(endless).refusal == "The program has 2001 lines, and at most 2000 are shrunk.");
    CHECK_FALSE(parse_levels("xq"));
    CHECK(parse_levels("X, y") == Slots{Slot::x, Slot::y});
}

TEST_CASE("the shipped programs pass their checks after shrinking") {
    for (const char* name : {"hanoi", "lander", "calendar"}) {
        INFO(name);
        const Listing listing = listing_from(project_file(fmt::format("programs/{}.hp32", name)));
        const std::string text = print_listing(shrunk_listing(listing, keeping("x")));
        const CheckReport report = check_listing(listing_from(text), {});
        CHECK_FALSE(report.has_fault());
        CHECK_FALSE(report.examples.empty());
    }
}

TEST_CASE("random programs do the same after shrinking") {
    int halts = 0;
    HalfBytes saved = 0;
    const unsigned seeds = seed_count(40);
    for (unsigned seed = 0; seed < seeds; ++seed) {
        WastefulPrograms random{seed};
        const std::string labels = random.one_of("A,AB,ABC,ABCD,DBAC");
        const std::string text = random.program(labels, true);
        const std::string levels = random.one_of("x,x,xy,xyz,xyzt,xl,xz,xt,xyztl,xyztl");
        const std::string entries = random.below(2) == 0 ? labels : labels.substr(0, 1);
        INFO("seed ", seed, " keeping ", levels, " from ", entries, ": ", text);

        const Listing listing = listing_in("; model: expanded|" + text);
        const Listing shrunk =
            listing_in(print_listing(shrunk_listing(listing, keeping(levels, entries))));
        INFO(steps_of(shrunk.lines));
        saved += size_of(listing.lines, model_expanded) - size_of(shrunk.lines, model_expanded);
        for (std::size_t run = 0; run < 6; ++run) {
            const char entry = entries[run % entries.size()];
            halts += check_alike({listing, model_expanded}, entry, {shrunk, model_expanded}, entry,
                                 levels, random);
        }
    }
    CAPTURE(halts);
    CAPTURE(saved);
    CHECK(halts > 5 * seeds);
    CHECK(saved > 20 * seeds);
}

}  // namespace hp32
