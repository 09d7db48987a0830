#include <doctest/doctest.h>
#include <fmt/format.h>

#include <filesystem>

#include "emulator/listing/printer.h"
#include "emulator/listing/syntax/claims.h"
#include "tests/listing/texts.h"
#include "tests/support/fixtures.h"

namespace hp32::test {
namespace {

/// The listing or `refused`, then the claims, the reports and the rows' fates.
std::string outcome_of(std::string_view page) {
    Loaded loaded = load_listing(page);
    std::string text = "refused\n";
    if (loaded.listing) {
        loaded.listing->model = loaded.model;
        text = print_listing(*loaded.listing, {.sizes = false});
        for (const Claim& claim : loaded.listing->claims) {
            text += fmt::format("claim for {}: {}\n", label_name(claim.label), claim_text(claim));
        }
    }
    text += '\n';
    for (const Diagnostic& report : loaded.diagnostics) {
        text += fmt::format("{} {}", severity_name(report.severity), diagnostics_text({report}));
    }
    text += "rows:";
    for (const RowFate& row : loaded.fates) text += fmt::format(" {}", fate_name(row.fate));
    return text + '\n';
}

std::vector<std::filesystem::path> page_files() {
    std::vector<std::filesystem::path> files;
    for (const auto& file : std::filesystem::directory_iterator{HP32_SOURCE_DIR "/tests/pages"}) {
        if (file.path().extension() == ".txt") files.push_back(file.path());
    }
    return files;
}

TEST_CASE("each page in tests/pages gives what the file beside it expects") {
    REQUIRE_FALSE(page_files().empty());
    for (std::filesystem::path file : page_files()) {
        const std::string outcome = outcome_of(project_file(file));
        INFO(file.filename().string());
        CHECK(outcome == project_file(file.replace_extension(".expected")));
    }
}

TEST_CASE("a page gives the same steps with other line ends, and between a title and a reply") {
    for (const std::filesystem::path& file : page_files()) {
        const std::string page = project_file(file);
        std::string dos = "\uFEFF";
        for (const char c : page) dos += c == '\n' ? " \r\n" : std::string{c};
        INFO(file.filename().string());
        CHECK(steps_in(dos) == steps_in(page));
        if (!has(page, "LBL") || page.starts_with('<')) continue;
        CHECK(steps_in("A program of my own\n\n" + page + "\nThanks for posting this.\n") ==
              steps_in(page));
    }
}

TEST_CASE("of two versions on a page the user chooses") {
    const std::string page = project_file("tests/pages/versions.txt");
    const Loaded loaded = load_listing(page);
    CHECK(loaded.versions ==
          std::vector<std::string>{"rows 2 to 4, LBL A", "rows 6 to 10, LBL A B"});
    CHECK(loaded.diagnostics.at(0).remedy == Remedy::choose_version);
    CHECK(steps_in(page, {.version = 1}) == "LBL A; 1; RTN");
    CHECK(steps_in(page, {.version = 2}) == "LBL B; RTN; LBL A; 2; RTN");
    CHECK(has(reports_on(page, {.version = 3}), "there is no version 3"));
    CHECK(has(reports_on("LBL A", {.version = 2}), "there is no version 2"));
    CHECK(has(reports_on("; model: 32s\nLBL A", {.version = 2}), "there is no version 2"));
}

TEST_CASE("renumbering takes the lines in order, whatever their numbers say") {
    for (const std::string page :
         {"A01 LBL A\nA05 2\nA05 +\nA03 RTN", "; model: 32s\nB01 LBL A\nB02 2\n+\nB03 RTN",
          "01 LBL A\n03 2\n\nIt goes on here.\n\n02 +\n09 RTN"}) {
        CAPTURE(page);
        CHECK(steps_in(page) == "refused");
        CHECK(steps_in(page, {.renumber = true}) == "LBL A; 2; +; RTN");
    }
    CHECK(load_listing("A01 LBL A\nA03 RTN").diagnostics.at(0).remedy == Remedy::renumber);
}

TEST_CASE("text that was not meant as a listing says so") {
    for (const std::string& text :
         {std::string{"2 ENTER 3 +"}, std::string{"hello"}, repeated("1 STO A 2 + ", 100'000),
          "PRGM LBL A RTN PRGM\n" + repeated("1 STO A XEQ A\n", 1000)}) {
        CHECK(load_listing(text).diagnostics.at(0).kind == DiagnosticKind::no_program);
    }
}

TEST_CASE("the fates stand beside the text, with each cause below its row") {
    const std::string page =
        "Usage:\nXEQ A\nR/S\n\nA01 LBL A A02 0,5\n; \x1B[2J\nA03\tSQTR\nCK=1234\n";
    CHECK(print_fates(page, load_listing(page).fates) ==
          "1 prose           | Usage:\n"
          "2 skipped         | XEQ A\n"
          "                  | ^ lines with no label\n"
          "3 skipped         | R/S\n"
          "                  |\n"
          "5 line    A01-A02 | A01 LBL A A02 0,5\n"
          "                  | ^ read `0,5` as 0.5, with the comma as the decimal mark\n"
          "6 comment         | ; \uFFFD[2J\n"
          "7 refused A03     | A03     SQTR\n"
          "                  | ^ unknown instruction `SQTR`: did you mean SQRT?\n"
          "8 claim           | CK=1234\n");
}

TEST_CASE("a 33s's listing runs elsewhere only if its equations keep their values") {
    const std::string page = "A0001 LBL A\nA0002 2×-A^2\nA0003 RTN";
    CHECK(load_listing(page).model == model_33s);
    const Loaded elsewhere = load_listing(page, {.model = model_32sii});
    CHECK(has(diagnostics_text(elsewhere.diagnostics), "would not give `2×-A^2` the same value"));
    CHECK(*elsewhere.diagnostics.back().model == model_33s);
    CHECK(steps_in("A0001 LBL A\nA0002 2×A^2", {.model = model_32sii}) == "LBL A; 2×A^2");
    CHECK(load_listing("LBL A\nEQN: RMDR(A:2)").model == model_33s);
    CHECK(load_listing("LBL A\nSF 10\nEQN: SGN(A)").model == model_32sii);
}

TEST_CASE("HTML past a limit is refused") {
    CHECK(has(reports_on(repeated("<div>", 400)), "nested more than 200 deep"));
    CHECK(has(reports_on("<p " + repeated("id=1 ", 300) + ">"), "more than 200 attributes"));
    std::string entities = "<p>";
    for (int code = 0; code <= 20'000; ++code) entities += fmt::format("&#{};", code);
    CHECK(has(reports_on(entities), "more than 20000 different entities"));
}

}  // namespace
}  // namespace hp32::test
