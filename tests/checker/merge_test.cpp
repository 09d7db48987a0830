#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "emulator/checker/checker.h"
#include "emulator/checker/joining.h"
#include "emulator/instructions/lookup.h"
#include "emulator/listing/printer.h"
#include "tests/checker/listings.h"
#include "tests/checker/shrink_trials.h"
#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

Joined joined_texts(const std::vector<std::string>& texts, const std::optional<Model>& model = {}) {
    std::vector<Listing> listings;
    listings.reserve(texts.size());
    for (const std::string& text : texts) listings.push_back(listing_in(text));
    return join_listings(listings, model);
}

/// The lines and comments in rows parted by `|`, or the refusal.
std::string merged_text(const std::vector<std::string>& texts,
                        const std::optional<Model>& model = {}) {
    const Joined joined = joined_texts(texts, model);
    if (!joined.listing) return joined.refusal;
    std::vector<std::string> rows;
    for (const Line& line : joined.listing->lines) {
        for (const std::string& row : line.heading) rows.push_back("; " + row);
        rows.push_back(instruction_text(line) + (line.comment.empty() ? "" : " ; " + line.comment));
    }
    for (const std::string& row : joined.listing->footer) rows.push_back("; " + row);
    return fmt::to_string(fmt::join(rows, "|"));
}

Listing shipped_listing(std::string_view name) {
    return listing_from(project_file(fmt::format("programs/{}.hp32", name)));
}

}  // namespace

TEST_CASE("merge renames a 33s's line numbers in comments") {
    CHECK(merged_text({"A0001 LBL A|A0002 RTN", "A0001 LBL A ; see A0002|A0002 SGN|A0003 RTN"}) ==
          "LBL A|RTN|LBL B ; see B0002|SGN|RTN");
}

TEST_CASE("merge renames later labels with their calls, examples and comments") {
    CHECK(
        merged_text(
            {"; XEQ A doubles.|LBL A|2|×|RTN|; The end.",
             "; A routine A: see A03, vitamin A12 and variable A.|; example: 3 xeq a => 9.0000|"
             "LBL A|FN= A|XEQ B ; GTO A would loop|STO A|RTN|LBL B|x²|RTN"}) ==
        "; XEQ A doubles.|LBL A|2|×|RTN|; The end.|; A routine C: see C03, vitamin A12 and "
        "variable A.|"
        "; example: 3 xeq C => 9.0000|LBL C|FN= C|XEQ B ; GTO C would loop|STO A|RTN|LBL B|x²|RTN");
    // B is left for the third, which has it already.
    CHECK(merged_text({"LBL A|RTN", "LBL A|RTN", "LBL B|RTN"}) == "LBL A|RTN|LBL C|RTN|LBL B|RTN");
}

TEST_CASE("merge lets no program run on into the next") {
    CHECK(merged_text({"LBL A|x²", "LBL B|x=0?|RTN"}) == "LBL A|x²|RTN|LBL B|x=0?|RTN|RTN");
    CHECK(merged_text({"LBL A|RTN", "LBL B|INPUT X|VIEW X"}) ==
          "LBL A|RTN|LBL B|INPUT X|VIEW X|GTO B");
    CHECK(merged_text({"LBL A|XEQ C|RTN|LBL C|STOP", "LBL B|RTN"}) ==
          "LBL A|XEQ C|RTN|LBL C|STOP|RTN|LBL B|RTN");
    CHECK(merged_text({"LBL A|x=0?", "LBL B|RTN"}) == "LBL A|x=0?|RTN|RTN|LBL B|RTN");
    CHECK(merged_text({"SIN|RTN", "; example: 3 R/S => 9.0000|x²|RTN"}) ==
          "SIN|RTN|; example: 3 XEQ A => 9.0000|LBL A|x²|RTN");
}

TEST_CASE("merge keeps an equation that both lists have once") {
    const Joined joined =
        joined_texts({"EQUATION LIST|EQN: A+B", "EQUATION LIST|EQN: A+B|EQN: C+D"});
    CHECK(joined.listing.value_or(Listing{}).equations == std::vector<std::string>{"A+B", "C+D"});
}

TEST_CASE("merge refuses when it cannot be safe") {
    CHECK(merged_text({"LBL A|RTN", "LBL A|XEQ(i)|RTN"}) ==
          "Its XEQ(i) at A02 finds a label by number, so its labels must keep their letters.");
    CHECK(merged_text({"LBL A|GTO(i)", "LBL A|RTN"}) ==
          "The other program's GTO(i) at A02 finds a label by number, and could land on a renamed "
          "one.");
    CHECK(merged_text({"LBL B|RTN", "LBL A|2|STO i|GTO(i)|LBL B|RTN"})
              .starts_with("Its GTO(i) at A04"));
    CHECK(merged_text({"LBL A|RTN", "LBL A|26|STO i|GTO(i)|LBL Z|RTN"}) ==
          "LBL A|RTN|LBL B|26|STO i|GTO(i)|LBL Z|RTN");
    CHECK(merged_text({"LBL A|RTN", "LBL B|GTO(i)"}) == "LBL A|RTN|LBL B|GTO(i)");

    std::string many;
    for (char label = 'A'; label <= 'N'; ++label) many += fmt::format("LBL {}|RTN|", label);
    CHECK(merged_text({many, many}) == "Together they need 28 labels, and there are 26 letters.");
    CHECK(merged_text({"LBL A|RTN", "LBL B|R↑|RTN"}, model_32s) == "The HP-32S lacks `R↑`.");
    CHECK(merged_text({"LBL A|EQN: 2×-A^2|RTN", "; model: 33s|LBL B|RTN"}) ==
          "The HP 33s would not give `2×-A^2` the same value.");
    CHECK(joined_texts({"LBL A|RTN", "; model: 33s|LBL B|EQN: 2×-A^2"}).refusal == "");
    CHECK(merged_text({"LBL A|1|RTN", "; example: [XEQ] [SQRT] => 2.0000|LBL A|2|RTN"})
              .starts_with("The example `[XEQ] [SQRT]` would then fail"));
}

TEST_CASE("merge leaves no stale size or checksum") {
    // 291E is any checksum: only whether it stays matters.
    const std::string claimed =
        "; model: 32sii|; 4.5 bytes, checksum 291E|LBL A|x²|RTN ; Square it, CK=291E";
    CHECK(merged_text({claimed, claimed}) ==
          "; 4.5 bytes, checksum 291E|LBL A|x²|RTN ; Square it, CK=291E|LBL B|x²|RTN ; Square it, "
          "CK=?");

    const Joined joined = join_listings(std::vector{
        shipped_listing("hanoi"), shipped_listing("hanoi-iterative"), shipped_listing("primes")});
    REQUIRE(joined.refusal == "");
    const std::string text = print_listing(joined.listing.value_or(Listing{}));
    CHECK(text.starts_with("; model: expanded"));
    CHECK(text.find("48EB") == std::string::npos);
    CHECK_FALSE(check_listing(listing_from(text), {}).has_fault());
}

TEST_CASE("renaming beside memory keeps a routine from running on into a new neighbour") {
    const Renaming renaming = rename_beside(program_in("LBL A|x²"), listing_in("LBL A|SIN"));
    CHECK(renaming.sentences ==
          std::vector<std::string>{"LBL A is now LBL B.",
                                   "It ran off its last line, so it now ends with RTN."});
    CHECK(rename_beside(program_in("COS|LBL A|x²"), listing_in("LBL A|SIN")).refusal ==
          "A run through LBL A now goes on into LBL B, not the end.");
}

TEST_CASE("random programs do the same after merging") {
    int halts = 0;
    const unsigned seeds = seed_count(25);
    for (unsigned seed = 0; seed < seeds; ++seed) {
        WastefulPrograms random{seed};
        std::vector<std::string> labels;
        std::vector<std::string> texts;
        for (std::size_t count = 2 + random.below(2); count > 0; --count) {
            labels.push_back(random.one_of("A,AB,BCA,ZYA,CD"));
            texts.push_back("; model: expanded|" + random.program(labels.back(), false));
            // R/S after a halt on the last line starts from the top, which only one program can
            // have.
            if (!texts.back().ends_with("RTN|")) texts.back() += "DEG|";
        }
        INFO("seed ", seed, ": ", fmt::to_string(fmt::join(texts, "\n")));
        const Joined joined = joined_texts(texts);
        REQUIRE(joined.refusal == "");
        const Calculator merged{listing_in(print_listing(joined.listing.value_or(Listing{}))),
                                model_expanded};
        for (std::size_t part = 0; part < texts.size(); ++part) {
            const Calculator apart{listing_in(texts[part]), model_expanded};
            for (const char label : labels[part]) {
                char renamed = label;
                for (const RenamedLabel& each : joined.parts[part].labels) {
                    if (each.from == label_named(label)) renamed = label_name(each.to).front();
                }
                CHECK((part > 0 || renamed == label));
                halts += check_alike(apart, label, merged, renamed, "xyztl", random);
            }
        }
    }
    CHECK(halts > 4 * seeds);
}

}  // namespace hp32
