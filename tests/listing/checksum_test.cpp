#include "emulator/instructions/checksum.h"

#include <doctest/doctest.h>

#include <sstream>

#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/spelling.h"
#include "tests/listing/texts.h"

namespace hp32::test {
namespace {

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

TEST_CASE("no checksum comes from a code that is absent or only likely") {
    CHECK(checksum_of_steps("LBL A; SIN", model_32sii) == "none");
    CHECK(checksum_of_steps("LBL A; LOG", model_32sii) == "none");
    CHECK(checksum_of_steps("LBL A; EQN: X", model_32sii) == "none");
    CHECK(checksum_of_steps("LBL A; 100", model_32s) == "none");
    CHECK(checksum_of_steps("LBL A; SF 7", model_32s) == "none");
}

TEST_CASE("the division can be undone line by line") {
    Random random{5};
    for (int round = 0; round < 200; ++round) {
        const Encoding encoding = encode(random_line(random, model_32sii), model_32sii);
        const auto start = static_cast<Remainder>(random());
        CHECK(remainder_before(remainder_after(start, encoding), encoding) == start);
    }
}

TEST_CASE("every published 32SII example comes out") {
    const auto text = shared_file("checksums/examples-32sii.tsv");
    if (!text) return;
    CHECK(table_rows(*text).size() == 39);
    for (const auto& row : table_rows(*text)) {
        CAPTURE(row.at(2));
        CHECK(checksum_of_steps(row[2], model_32sii) == row[0]);
        CHECK(size_of(listing_of_steps(row[2]).lines, model_32sii) == 2 * std::stod(row[1]));
    }
}

TEST_CASE("the table has the published codes with their standing, and no others") {
    const auto text = shared_file("checksums/codes.tsv");
    if (!text) return;
    const std::vector<std::string> standings{"absent", "likely", "solved", "stated"};
    for (const auto& row : table_rows(*text)) {
        CAPTURE(row.at(1));
        const Spec& found = spec(find_op(row[1]).value_or(Op{}));
        const Code code = row[0] == "32s" ? found.code_32s : found.code_32sii;
        CHECK(code.value == std::stoi(row[2], nullptr, 16));
        CHECK(standings.at(static_cast<std::size_t>(code.standing)) == row.at(4));
    }
    std::size_t known = 0;
    for (const Op op : all_ops()) {
        for (const Code code : {spec(op).code_32s, spec(op).code_32sii}) {
            if (code.standing != Standing::absent) ++known;
        }
    }
    CHECK(known == table_rows(*text).size());
}

}  // namespace
}  // namespace hp32::test
