#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/fixtures.h"

namespace hp32 {

TEST_CASE("each folder includes only those before it, and each library stays in its place") {
    const std::vector<std::string> layers{
        "emulator/number",     "emulator/machine", "emulator/instructions", "emulator/listing",
        "emulator/calculator", "emulator/checker", "emulator/debugger",     "keypad/host",
        "keypad/commands",     "keypad/screen"};
    std::vector<std::string> mpfr_users;
    std::vector<std::string> curses_users;
    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        for (const auto& file : std::filesystem::directory_iterator{HP32_SOURCE_DIR "/" + *layer}) {
            for (const std::string& row : rows_of(project_file(file.path()))) {
                if (!row.starts_with("#include ")) continue;
                INFO(file.path().string(), ": ", row);
                const std::string header = row.substr(10, row.size() - 11);
                if (row[9] == '"')
                    CHECK(std::find(layers.begin(), layer + 1,
                                    header.substr(0, header.rfind('/'))) <= layer);
                if (header == "mpfr.h") mpfr_users.push_back(*layer);
                if (header == "curses.h") curses_users.push_back(*layer);
                for (const std::string outside :
                     {"iostream", "fstream", "filesystem", "chrono", "thread", "unistd.h"}) {
                    CHECK((layer->starts_with("keypad") || header != outside));
                }
            }
        }
    }
    CHECK(mpfr_users == std::vector<std::string>{"emulator/number"});
    CHECK(curses_users == std::vector<std::string>{"keypad/screen"});
}

}  // namespace hp32
