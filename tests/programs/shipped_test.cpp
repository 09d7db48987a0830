#include <doctest/doctest.h>

#include "emulator/checker/checker.h"
#include "emulator/controller/shipped_programs.h"
#include "emulator/listing/loader.h"
#include "emulator/text/text.h"
#include "tests/support/fixtures.h"

namespace hp32 {

TEST_CASE("each shipped program fits a real calculator and passes its own examples") {
    REQUIRE(shipped_programs().size() >= 9);
    for (const ShippedFile& program : shipped_programs()) {
        INFO(std::string{program.name});
        const Loaded loaded = load_listing(program.text);
        REQUIRE(loaded.listing);
        CHECK(loaded.diagnostics.empty());
        REQUIRE(loaded.listing->model);
        CHECK(loaded.model != model_expanded);

        const CheckReport report = check_listing(*loaded.listing, {.model = loaded.model});
        CHECK(report.fit.can_run());
        CHECK_FALSE(report.has_fault());
        CHECK_FALSE(report.examples.empty());
        for (const Example& example : report.examples) CHECK(example.failure == "");
    }
}

TEST_CASE("each shipped program has a short title and a place in the manual") {
    constexpr std::size_t longest_title = 52;
    const std::string manual = project_file("docs/programs.md");
    for (const ShippedFile& program : shipped_programs()) {
        const std::string name{program.name};
        INFO(name);
        const std::string first_row = rows_of(program.text).at(0);
        REQUIRE(first_row.starts_with("; "));
        CHECK(text_width(first_row.substr(2)) <= longest_title);
        CHECK(manual.find("| `" + name + "` |") != std::string::npos);
    }
}

}  // namespace hp32
