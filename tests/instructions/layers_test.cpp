#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>

#include "tests/support/fixtures.h"

namespace hp32 {
namespace {

/// Each source file's path from the top of the project, with what it includes.
using Includes = std::map<std::string, std::vector<std::string>>;

const Includes& project_includes() {
    static const Includes found = [] {
        Includes all;
        for (const std::string top : {"emulator", "keypad"}) {
            std::filesystem::recursive_directory_iterator files{HP32_SOURCE_DIR "/" + top};
            for (const auto& file : files) {
                if (file.path().filename() == "node_modules") files.disable_recursion_pending();
                if (file.path().extension() != ".h" && file.path().extension() != ".cpp") continue;
                auto& headers = all[file.path().lexically_relative(HP32_SOURCE_DIR)];
                for (const std::string& row : rows_of(project_file(file.path()))) {
                    if (row.starts_with("#include ")) {
                        headers.push_back(row.substr(10, row.find_first_of(">\"", 10) - 10));
                    }
                }
            }
        }
        return all;
    }();
    return found;
}

std::ptrdiff_t layer_of(const std::string& path) {
    static const std::vector<std::string> layers{"emulator/text/",       "emulator/number/",
                                                 "emulator/machine/",    "emulator/instructions/",
                                                 "emulator/listing/",    "emulator/calculator/",
                                                 "emulator/memory/",     "emulator/checker/",
                                                 "emulator/debugger/",   "emulator/hanoi/",
                                                 "emulator/controller/", "emulator/views/",
                                                 "keypad/host/",         "keypad/commands/",
                                                 "keypad/terminal/",     "keypad/web/",
                                                 "keypad/main.cpp"};
    const auto layer = std::ranges::find_if(
        layers, [&](const std::string& folder) { return path.starts_with(folder); });
    REQUIRE_MESSAGE(layer != layers.end(), path);
    return layer - layers.begin();
}

/// A subfolder of a layer counts as one part, and so does each file that is in none.
std::string part_of(const std::string& path) {
    return std::ranges::count(path, '/') > 2 ? path.substr(0, path.rfind('/')) : path;
}

using Uses = std::map<std::string, std::set<std::string>>;

/// The parts that are in a cycle or lead to one.
Uses cycles_in(Uses uses) {
    const auto is_leaf = [&](const auto& part) {
        return std::ranges::none_of(part.second,
                                    [&](const std::string& used) { return uses.contains(used); });
    };
    while (std::erase_if(uses, is_leaf) > 0) {
    }
    return uses;
}

}  // namespace

TEST_CASE("each folder includes only those before it") {
    REQUIRE(project_includes().at("emulator/machine/machine.cpp") ==
            std::vector<std::string>{"emulator/machine/machine.h"});
    for (const auto& file : project_includes()) {
        for (const std::string& header : file.second) {
            INFO(file.first, " includes ", header);
            if (project_includes().contains(header)) {
                CHECK(layer_of(header) <= layer_of(file.first));
            }
        }
    }
}

TEST_CASE("no files or subfolders include each other in a cycle") {
    CHECK(cycles_in({{"a", {"b"}}, {"b", {"a"}}, {"c", {"d"}}}).size() == 2);
    Uses uses;
    for (const auto& [file, headers] : project_includes()) {
        for (const std::string& header : headers) {
            if (part_of(header) != part_of(file)) uses[part_of(file)].insert(part_of(header));
        }
    }
    std::string tangled;
    for (const auto& part : cycles_in(uses)) tangled += part.first + " ";
    CHECK(tangled == "");
}

TEST_CASE("no two headers give one name to different types, which the linker would confuse") {
    std::map<std::string, std::string> homes;
    for (const auto& file : project_includes()) {
        std::string space;
        for (const std::string& row : file.first.ends_with(".h") ? rows_of(project_file(file.first))
                                                                 : std::vector<std::string>{}) {
            if (row.starts_with("namespace ")) space = row;
            if ((!row.starts_with("struct ") && !row.starts_with("class ")) ||
                row.find('{') == row.npos) {
                continue;
            }
            const std::size_t start = row.find(' ') + 1;
            const auto home =
                homes
                    .try_emplace(space + row.substr(start, row.find(' ', start) - start),
                                 file.first)
                    .first;
            CHECK_MESSAGE(home->second == file.first, row);
        }
    }
}

TEST_CASE("a front end knows only the controller, the views and text") {
    for (const auto& file : project_includes()) {
        if (!file.first.starts_with("keypad/")) continue;
        INFO(file.first);
        for (const std::string& header : file.second) {
            if (!header.starts_with("emulator/")) continue;
            CHECK_MESSAGE(
                (header.starts_with("emulator/controller/") ||
                 header.starts_with("emulator/views/") || header.starts_with("emulator/text/")),
                header);
        }
        const std::string text = project_file(file.first);
        for (const std::string_view call : {".state()", ".machine()", ".program()"}) {
            CHECK_MESSAGE(text.find(call) == std::string::npos, call);
        }
    }
}

TEST_CASE("the core has no files, clock or terminal") {
    const std::set<std::string> outside{"iostream", "fstream",  "filesystem",
                                        "thread",   "unistd.h", "ctime"};
    for (const auto& file : project_includes()) {
        for (const std::string& header : file.second) {
            INFO(file.first, " includes ", header);
            if (outside.contains(header)) CHECK(file.first.starts_with("keypad/"));
            if (header == "curses.h") CHECK(file.first == "keypad/terminal/terminal.cpp");
        }
    }
}

}  // namespace hp32
