#include "tests/support/fixtures.h"

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "emulator/listing/loader.h"

namespace hp32 {

Calculator calculator_with(std::string_view listing, std::optional<Model> model) {
    const Loaded loaded = load_listing(listing, {.model = model});
    REQUIRE_MESSAGE(loaded.listing.has_value(),
                    (loaded.diagnostics.empty() ? "" : loaded.diagnostics[0].message));
    return {*loaded.listing, loaded.model};
}

Calculator calculator_from(const std::filesystem::path& file, std::optional<Model> model) {
    return calculator_with(project_file(file), model);
}

std::vector<std::string> play(Calculator& calculator, std::string_view script) {
    constexpr Steps patience = 50'000'000;
    std::vector<std::string> shown;
    const auto fault = play_script(calculator, script,
                                   {calculator.machine().steps + patience,
                                    [&](const Shown& item) { shown.push_back(item.text); }});
    CHECK_MESSAGE(!fault.has_value(), (fault ? fault->message : ""));
    return shown;
}

std::string project_file(const std::filesystem::path& path) {
    std::ifstream file{HP32_SOURCE_DIR / path, std::ios::binary};
    REQUIRE_MESSAGE(file.is_open(), path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string whole;
    while (times-- > 0) whole += text;
    return whole;
}

std::vector<std::string> rows_of(std::string_view text) {
    std::vector<std::string> rows;
    std::istringstream stream{std::string{text}};
    for (std::string row; std::getline(stream, row);) rows.push_back(row);
    return rows;
}

ScratchFolder::ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "hp32-test-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view text) {
    std::ofstream{path(name), std::ios::binary} << text;
    return path(name);
}

}  // namespace hp32
