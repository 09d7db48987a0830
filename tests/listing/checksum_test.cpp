#include "emulator/instructions/checksum.h"

#include <doctest/doctest.h>

#include <map>
#include <sstream>

#include "emulator/instructions/lookup.h"
#include "tests/listing/texts.h"
#include "tests/support/fixtures.h"

namespace hp32::test {
namespace {

constexpr auto examples = HP32_SOURCE_DIR "/../shared/checksums/examples.tsv";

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
    CHECK(checksum_of_steps("LBL A; SIN", model_32s) == "none");
    CHECK(checksum_of_steps("LBL A; LOG", model_32s) == "none");
    CHECK(checksum_of_steps("LBL A; -1", model_32s) == "none");
    CHECK(checksum_of_steps("LBL A; SF 7", model_32s) == "none");
    CHECK(checksum_of_steps("LBL A; FIX 2", model_32sii) == "none");
}

TEST_CASE("the division can be undone line by line") {
    Random random{5};
    for (int round = 0; round < 200; ++round) {
        const Encoding encoding = encode(random_line(random, model_32sii), model_32sii);
        const auto start = static_cast<Remainder>(random());
        CHECK(remainder_before(remainder_after(start, encoding), encoding) == start);
    }
}

TEST_CASE("every published example comes out" * doctest::skip(!std::filesystem::exists(examples))) {
    const auto rows = table_rows(project_file(examples));
    REQUIRE(rows.size() > 80);
    for (const auto& row : rows) {
        CAPTURE(row.at(3));
        if (has(row[3], "EQN:")) continue;
        const Model& model = *find_model(row[0]);
        CHECK(checksum_of_steps(row[3], model) == row[1]);
        CHECK(size_of(listing_of_steps(row[3]).lines, model) == 2 * std::stod(row[2]));
    }
}

TEST_CASE("no two lines of a model are stored alike") {
    for (const Model& model : {model_32s, model_32sii}) {
        std::map<decltype(Encoding::nibbles), std::string> seen;
        const auto add = [&](const Line& line) {
            const Encoding encoding = encode(line, model);
            if (encoding.standing == Standing::absent) return;
            const std::string text = instruction_text(line);
            CHECK(seen.emplace(encoding.nibbles, text).first->second == text);
        };
        for (const Op op : all_ops()) {
            for (Operand operand{}; operand <= indirect_operand; ++operand) {
                if (is_valid_operand(op, operand, model)) add({.op = op, .operand = operand});
            }
        }
    }
}

}  // namespace
}  // namespace hp32::test
