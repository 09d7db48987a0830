#include <doctest/doctest.h>

#include "emulator/views/merge_view.h"
#include "emulator/views/shrink_view.h"
#include "tests/checker/listings.h"

namespace hp32 {

TEST_CASE("merge tells what the programs share") {
    const std::vector<std::string> names{"one", "two"};
    const Joined joined =
        join_listings(std::vector{listing_in("LBL A|STO B|STO C|SF 1|XEQ Q|RTN"),
                                  listing_in("LBL A|EQN: B+D|FS? 1|LBL Q|CLVARS|RTN")});
    CHECK(merge_report(joined, names) ==
          std::vector<std::string>{
              "two: LBL A is now LBL B.",
              "two: One program uses LBL Q without having it, and will now use the other's.",
              "two: Both use the variable B.", "two: Both use flag 1.",
              "two: CLVARS in one program clears the other's variables too.",
              "Together they take 22.5 bytes on the HP-32SII."});
    CHECK(merge_json(joined, names)["parts"][1]["renamed"]["A"] == "B");
}

TEST_CASE("shrink explains each saving, and what looser options would save") {
    const Listing listing = listing_in("LBL A|-3|TAN|RCL B|+|XEQ C|SIN|RTN|LBL C|COS|RTN");
    const Shrunk shrunk = shrink(listing);
    REQUIRE(shrunk.savings.size() == 1);
    const Diagnostic note = saving_notes(shrunk, listing).front();
    CHECK(note.line + ": " + note.message ==
          "A02: `-3` became `3`, `+/-`: the result is the same (6.5 bytes)");
    CHECK(shrink_summary(shrunk).front() == "Saved 6.5 bytes: 24.5 is now 18.0.");
    REQUIRE(shrunk.offers.size() == 2);
    CHECK(offer_text(shrunk.offers[0]) == "Keeping only X, Y and Z would save 1.5 bytes more");
    CHECK(offer_text(shrunk.offers[1]) == "Starting only with XEQ A would save 4.5 bytes more");
    CHECK(shrink_json(shrunk, listing)["savings"][0]["after"] == Json{"3", "+/-"});
}

}  // namespace hp32
