#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "emulator/number/parse.h"
#include "emulator/number/probability.h"
#include "tests/number/reference.h"
#include "tests/number/trials/catalogue.h"

// Results from the HP-48's ROM. A row is a mode, the operands and the results.
namespace hp32::reference {
namespace {

const std::filesystem::path rom_folder = HP32_SOURCE_DIR "/../shared/digits";

Number next_number(std::istream& row) {
    std::string text;
    row >> text;
    const std::optional<ParsedNumber> parsed = parse_number(text);
    if (!parsed || !parsed->exact) FAIL("not a number: ", text);
    return parsed.value_or(ParsedNumber{}).outcome.value;
}

trials::Arguments next_arguments(std::istream& row, const trials::Function& function) {
    std::string mode;
    row >> mode;
    trials::Arguments arguments;
    if (mode == "DEG") arguments.mode = AngleMode::degrees;
    if (mode == "GRAD") arguments.mode = AngleMode::grads;
    for (int index = 0; index < function.arity; ++index) arguments.values[index] = next_number(row);
    // The files list coordinates in the order of speech, not of the stack.
    if (function.name == "topolar" || function.name == "torect") {
        std::swap(arguments.values[0], arguments.values[1]);
    }
    return arguments;
}

void check_random_row(const std::string& text) {
    std::istringstream row{text.substr(1)};
    Seed seed = seed_from(next_number(row), {});
    for (int left = 5; left > 0; --left) CHECK_MESSAGE(next_random(seed) == next_number(row), text);
}

void check_row(const std::string& name, const std::string& text) {
    if (name == "random") return check_random_row(text);
    const trials::Function& function = trials::function_named(name);
    std::istringstream row{text};
    const PairOutcome actual = function.actual(next_arguments(row, function));
    const Number x = next_number(row);
    const bool has_second = (row >> std::ws).peek() == '-' || std::isdigit(row.peek()) != 0;
    const bool agree =
        !is_failure(actual.error) && actual.x == x && (!has_second || actual.y == next_number(row));
    CHECK_MESSAGE(agree, name, " ", text, " gave ", reference::describe(actual.x), " ",
                  reference::describe(actual.y));
}

/// The row starts with the function's name, and its result has all 15 digits.
void check_long_row(const std::string& text) {
    std::istringstream row{text};
    std::string name;
    row >> name;
    const trials::Function& function = trials::function_named(name);
    const method::Long result = function.method(next_arguments(row, function)).x;
    std::string expected;
    row >> expected;
    const std::string digits = fmt::format("{:015}", magnitude(result.mantissa));
    const std::string actual = fmt::format("{}{}.{}E{}", result.is_negative() ? "-" : "", digits[0],
                                           digits.substr(1), result.exponent);
    CHECK_MESSAGE((result.is_zero() ? "0" : actual) == expected, text);
}

/// Gives each row after the heading to `check`, and counts them.
int check_file(const std::filesystem::path& path, const auto& check) {
    std::ifstream file{path};
    std::string row;
    std::getline(file, row);
    int count = 0;
    for (; std::getline(file, row); ++count) check(row);
    return count;
}

}  // namespace

TEST_CASE("chosen results from the ROM") {
    const auto check = [](const std::string& row) {
        check_row(row.substr(0, row.find('\t')), row.substr(row.find('\t') + 1));
    };
    CHECK(check_file(HP32_SOURCE_DIR "/tests/number/rom_results.tsv", check) > 100);
    CHECK(check_file(HP32_SOURCE_DIR "/tests/number/rom_long_results.tsv", check_long_row) > 50);
}

TEST_CASE("every result from the ROM" * doctest::skip(!std::filesystem::exists(rom_folder))) {
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator{rom_folder / "vectors"}) {
        count += check_file(file.path(),
                            [&](const std::string& row) { check_row(file.path().stem(), row); });
    }
    CHECK(count > 22'000);
    CHECK(check_file(rom_folder / "long-results.tsv", check_long_row) > 3'800);
}

}  // namespace hp32::reference
