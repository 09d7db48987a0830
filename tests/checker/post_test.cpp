#include "emulator/checker/post.h"

#include "emulator/listing/printer.h"
#include "tests/checker/listings.h"
#include "tests/support/fixtures.h"

namespace hp32 {

TEST_CASE("a post gives the credit, entries, examples and checksums") {
    const std::string post =
        print_post(listing_from(project_file("programs/hanoi.hp32"))).value_or("");
    CHECK(post.starts_with("[b]Towers of Hanoi, by Peter Niessen (2004), from the"));
    for (const std::string_view part :
         {"XEQ H asks for A, B and C", "XEQ H 1 R/S 1 R/S 3 R/S shows S=1.0000",
          "takes 202.5 bytes in all", "118.5 bytes, checksum 48EB", "[code]\n; model: 32s\n"}) {
        CHECK_MESSAGE(post.find(part) != std::string::npos, part);
    }
}

TEST_CASE("the post of each shipped program loads back unchanged, even with a reply below") {
    for (const auto& file : std::filesystem::directory_iterator{HP32_SOURCE_DIR "/programs"}) {
        if (file.path().extension() != ".hp32") continue;
        INFO(file.path().string());
        const Listing listing = listing_from(project_file(file.path()));
        const Listing posted =
            listing_from(print_post(listing).value_or("") + "\nThanks, it works on mine.\n");
        CHECK(print_listing(posted) == print_listing(listing));
        CHECK(print_post(listing, true).has_value());
    }
}

TEST_CASE("a credit that reads like a program stays among the comments") {
    const Listing listing = listing_in("; model: 32sii|; A01 LBL Q|LBL A|RTN");
    CHECK(print_post(listing).value_or("").starts_with("[b]Entries"));
}

TEST_CASE("a comment cannot put tags into a post") {
    const std::string post =
        print_post(listing_in("; model: 32sii|; By [url]me[/url]|LBL A|RTN")).value_or("");
    CHECK(post.starts_with("[b]By (url)me(/url)[/b]\n"));
    CHECK_FALSE(print_post(listing_in("; model: 32sii|LBL A|RTN ; see [/CODE] above")));
}

}  // namespace hp32
