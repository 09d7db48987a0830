// Key scripts with the stack, LASTx, error and display that a SwissMicros DM32 was left with.

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "emulator/number/parse.h"
#include "tests/support/fixtures.h"

namespace hp32 {

namespace {

constexpr const char* all_dm32_scripts = HP32_SOURCE_DIR "/../shared/dm32/scripts.tsv";

void check_dm32_script(const std::string& row) {
    std::array<std::string, 9> columns;
    std::istringstream stream{row};
    for (std::string& column : columns) std::getline(stream, column, '\t');
    const auto& [area, keys, x, y, z, t, last_x, error, display] = columns;
    const auto exactly = [](const std::string& text) {
        return to_text(parse_number(text).value().outcome.value);
    };

    INFO(row);
    Calculator calculator;
    play(calculator, keys);
    const Stack& stack = calculator.machine().stack;
    CHECK(to_text(stack.x) == exactly(x));
    CHECK(to_text(stack.y) == exactly(y));
    CHECK(to_text(stack.z) == exactly(z));
    CHECK(to_text(stack.t) == exactly(t));
    CHECK(to_text(stack.last_x) == exactly(last_x));
    CHECK(std::string{message_of(calculator.error())} == error);
    if (!display.empty()) CHECK(calculator.display().text == display);
}

void check_dm32_scripts(const std::filesystem::path& file) {
    const std::vector<std::string> rows = rows_of(project_file(file));
    REQUIRE(rows.size() > 50);
    std::for_each(rows.begin() + 1, rows.end(), check_dm32_script);
}

}  // namespace

TEST_CASE("a choice of scripts end as on a DM32") { check_dm32_scripts("tests/scripts/dm32.tsv"); }

TEST_CASE("every sample script ends as on a DM32" *
          doctest::skip(!std::filesystem::exists(all_dm32_scripts))) {
    check_dm32_scripts(all_dm32_scripts);
}

}  // namespace hp32
