#include "emulator/listing/formats/raw.h"

#include <doctest/doctest.h>

#include "emulator/instructions/checksum.h"
#include "tests/listing/texts.h"

namespace hp32::test {
namespace {

/// A file from its signature and its nibbles, written in their order.
std::string raw_file(std::string file, std::string nibbles) {
    std::erase(nibbles, ' ');
    for (std::size_t at = 0; at < nibbles.size(); at += 2) {
        const char high = at + 1 < nibbles.size() ? nibbles[at + 1] : '0';
        file += static_cast<char>(std::stoi(std::string{high, nibbles[at]}, nullptr, 16));
    }
    return file;
}

TEST_CASE("RAW files worked by hand are read and written") {
    struct Case {
        std::string file;
        Model model;
        std::string steps;
    };
    const std::vector<Case> cases{
        {"RAW32\xA1\x66\x12\x4C\x81\x14\x85\x01", model_32sii, "LBL A\nx²\nπ\n×\nRTN"},
        {raw_file("RAW31", "A76 300"), model_32s, "LBL Z\n2"},
        {raw_file("RAW32", "000 999 000000000052 9"), model_32sii, "-0.25"},
        {raw_file("RAW32", "E18 096 841 696 541 E86 841 296 841 496"), model_32sii,
         "EQN: P×V=N×R×T"}};
    for (const auto& [file, model, steps] : cases) {
        const Listing listing = listing_in(steps);
        CHECK(print_raw(listing, model).bytes == file);
        CHECK(steps_in(file) == steps_text(listing.lines));
        CHECK(load_listing(file).model == model);
    }
}

TEST_CASE("random programs load back equal from a RAW file") {
    Random random{9};
    for (int round = 0; round < 100; ++round) {
        const Model& model = round % 2 == 0 ? model_32s : model_32sii;
        Listing listing;
        listing.lines = random_program(random, model);
        std::erase_if(listing.lines,
                      [&](const Line& line) { return !encode(line, model).is_certain(); });
        CHECK(steps_in(print_raw(listing, model).bytes) == steps_text(listing.lines));
    }
}

TEST_CASE("a line whose code is not certain is refused by name") {
    const RawFile file = print_raw(listing_of_steps("LBL A; SIN; LOG; R↑"), model_32s);
    CHECK(file.bytes.empty());
    CHECK(diagnostics_text(file.diagnostics) ==
          "2 A02: the HP-32S's code for `SIN` is not known\n"
          "3 A03: the HP-32S's code for `LOG` is not certain\n"
          "4 A04: the HP-32S does not have `R↑`\n");
    CHECK(reports_on(raw_file("RAW32", "1A6 305")) ==
          "0 A02: the HP-32SII's code for `FIX 2` is not certain\n");
}

TEST_CASE("what a RAW file has no place for is named") {
    const RawFile file =
        print_raw(listing_in("LBL A ; mine\nEQUATION LIST\nEQN: A+B"), model_32sii);
    CHECK(file.bytes == raw_file("RAW32", "1A6"));
    CHECK(has(diagnostics_text(file.diagnostics), "the equation list"));
    CHECK(has(diagnostics_text(file.diagnostics), "the comments"));
}

TEST_CASE("wherever Hanoi's RAW file is cut, it is refused or warned of") {
    const std::string file = print_raw(listing_in(shipped_hanoi()), model_32s).bytes;
    CHECK(reports_on(file).empty());
    for (std::size_t size = std::string_view{"RAW31"}.size() + 1; size < file.size(); ++size) {
        CHECK_MESSAGE(has(reports_on(file.substr(0, size)), "cut short"), size);
    }
}

TEST_CASE("a wrong or cut-short RAW file gets a clear error") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "holds no program"},
        {"1A6 621 C4", "A03: the file is cut short"},
        {"1A6 000 999 0000", "A02: the file is cut short"},
        {"1A6 E18 096", "A02: the file is cut short"},
        {"1A6 FF3", "A02: code 3FF is no instruction"},
        {"1A6 1A6", "duplicate label"},
        {"000 000 00000000000A 0", "not a number"},
        {"608 581", "a token that is not known"}};
    for (const auto& [nibbles, error] : cases) {
        const std::string file = raw_file("RAW32", nibbles);
        CHECK(steps_in(file) == "refused");
        CHECK_MESSAGE(has(reports_on(file), error), reports_on(file));
    }
}

}  // namespace
}  // namespace hp32::test
