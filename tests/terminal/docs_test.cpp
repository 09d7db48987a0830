#include <doctest/doctest.h>

#include "tests/terminal/shell.h"

namespace hp32 {

namespace {

/// In the expected rows, `...` stands for any number of rows.
bool rows_match(std::span<const std::string> expected, std::span<const std::string> actual) {
    if (expected.empty()) return actual.empty();
    if (expected[0] != "...") {
        return !actual.empty() && expected[0] == actual[0] &&
               rows_match(expected.subspan(1), actual.subspan(1));
    }
    for (std::size_t skipped = 0; skipped <= actual.size(); ++skipped) {
        if (rows_match(expected.subspan(1), actual.subspan(skipped))) return true;
    }
    return false;
}

struct DocExample {
    std::string command;
    std::vector<std::string> output;
};

/// The `$` rows of a page's console blocks, with what follows each. `$ cat NAME` of a file that is
/// not there yet shows the reader what to put in it.
std::vector<DocExample> examples_in(const std::string& page) {
    std::vector<DocExample> examples;
    bool in_block = false;
    for (const std::string& row : rows_of(page)) {
        if (row.starts_with("```")) {
            in_block = row == "```console";
        } else if (in_block && row.starts_with("$ ")) {
            examples.push_back({row.substr(2), {}});
        } else if (in_block) {
            examples.back().output.push_back(row);
        }
    }
    return examples;
}

void check_example(Shell& shell, const DocExample& example) {
    const std::string name = example.command.substr(4);
    if (example.command.starts_with("cat ") && !std::filesystem::exists(shell.folder.path(name))) {
        std::string text;
        for (const std::string& row : example.output) text += row + "\n";
        shell.folder.write(name, text);
        return;
    }
    const std::string output = shell.run("exec 2>&1\n" + example.command).out;
    CHECK_MESSAGE(rows_match(example.output, rows_of(output)), example.command, " printed\n",
                  output);
}

}  // namespace

TEST_CASE("every example in the README and the docs prints what it says") {
    std::vector<std::filesystem::path> pages{"README.md"};
    for (const auto& entry : std::filesystem::directory_iterator{HP32_SOURCE_DIR "/docs"}) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    int count = 0;
    for (const std::filesystem::path& page : pages) {
        CAPTURE(page.filename().string());
        Shell shell;
        for (const DocExample& example : examples_in(project_file(page))) {
            check_example(shell, example);
            ++count;
        }
    }
    CHECK(count > 20);
}

TEST_CASE("the manual page and the completions know every command and option") {
    Shell shell;
    const std::string help =
        shell
            .run(
                "for c in '' merge shrink run keys check list trace profile hanoi; do hp32 $c "
                "--help; done | grep -oE -e '--[a-z][a-z0-9-]+' | sort -u")
            .out;
    std::string page = project_file("docs/hp32.1");
    std::erase(page, '\\');
    const std::string manual = project_file("docs/commands.md") + project_file("docs/files.md") +
                               project_file("docs/listings.md") +
                               project_file("docs/checksums.md") +
                               project_file("docs/authoring.md");
    REQUIRE(rows_of(help).size() > 10);
    for (const std::string& option : rows_of(help)) {
        CHECK_MESSAGE((contains(page, option) && contains(manual, option)), option);
    }

    const auto completed = [&](const std::string& words) {
        return shell
            .run(". '" HP32_SOURCE_DIR "/keypad/hp32.bash'; COMP_WORDS=(hp32 " + words +
                 "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _hp32; echo ${COMPREPLY[*]}")
            .out;
    };
    CHECK(completed("tr") == "trace\n");
    CHECK(completed("run hanoi-") == "hanoi-iterative\n");
    CHECK(completed("list --key") == "--keystrokes\n");
    CHECK(completed("keys --model 32") == "32s 32sii\n");
}

}  // namespace hp32
