#include <fstream>
#include <sstream>
#include <vector>

#include "emulator/number/ordinal.h"
#include "tests/number/searches.h"

// The problems in roots.tsv and integrals.tsv, run as programs on the machine. Their answers were
// worked to 40 digits with mpmath, from closed forms where there are any, and rounded to 12.
namespace hp32::reference {
namespace {

using Fields = std::vector<std::string>;

Fields split(const std::string& text, char separator) {
    Fields fields;
    std::istringstream stream{text};
    for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
    return fields;
}

std::vector<Fields> read_problems(const std::string& name) {
    std::ifstream file{HP32_SOURCE_DIR "/tests/number/" + name};
    std::vector<Fields> rows;
    std::string row;
    std::getline(file, row);
    while (std::getline(file, row)) rows.push_back(split(row, '\t'));
    return rows;
}

Number value_of(const std::string& equation, Number x) {
    return run_with(equation, {push(x), {op("STO"), letter_x}, {op("XEQ"), letter_f}})
        .machine.stack.x;
}

/// True if f is zero at x, or if a step in the last digit changes f by at least its own size.
bool is_root_to_last_digit(const std::string& equation, Number x) {
    const Rational value = exact(value_of(equation, x));
    return value == 0 || std::ranges::any_of(std::array{-1, 1}, [&](int step) {
               return abs(exact(value_of(equation, number_at(ordinal(x) + step))) - value) >=
                      abs(value);
           });
}

}  // namespace

TEST_CASE("SOLVE finds each known root, and none where there is none") {
    const std::vector<Fields> problems = read_problems("roots.tsv");
    CHECK(problems.size() >= 40);
    for (const Fields& problem : problems) {
        const std::string& equation = problem.at(1);
        const SearchRun run = solve(equation, number(problem.at(2)), number(problem.at(3)));
        const Machine& machine = run.machine;
        const Number root = machine.stack.x;
        INFO(problem.at(0), " ended at ", to_text(root));
        CHECK(run.status == Status::finished);
        CHECK(machine.stack.z == value_of(equation, root));
        CHECK(machine.finding.kind ==
              (problem.at(4) == "none" ? Finding::Kind::no_root : Finding::Kind::root));
        if (problem.at(4) == "none") continue;
        CHECK(is_root_to_last_digit(equation, root));
        CHECK(std::ranges::any_of(split(problem.at(4), ' '), [&](const std::string& known) {
            return abs(exact(root) - exact(number(known))) <= exact(number(problem.at(5)));
        }));
    }
}

TEST_CASE("each known integral lies within the uncertainty") {
    const std::vector<Fields> problems = read_problems("integrals.tsv");
    CHECK(problems.size() >= 30);
    for (const Fields& problem : problems) {
        const SearchRun run =
            integrate(problem.at(1), number(problem.at(2)), number(problem.at(3)), problem.at(4));
        const Machine& machine = run.machine;
        const Stack& stack = machine.stack;
        INFO(problem.at(0), " gave ", to_text(stack.x), " ± ", to_text(stack.y));
        CHECK(machine.finding.kind == Finding::Kind::integral);
        CHECK(abs(exact(stack.x) - exact(number(problem.at(5)))) <= exact(stack.y));
        // A huge Y would cover any error.
        CHECK(10 * exact(stack.y) <= std::max<Rational>(abs(exact(stack.x)), 1));
    }
}

}  // namespace hp32::reference
