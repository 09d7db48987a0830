#include "emulator/checker/hints.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

constexpr std::size_t most_hints = 10;

/// A short number and a function that make a long one.
struct Recipe {
    int number = 0;
    Op function{};
};

/// By the word of the number that they make.
std::unordered_map<std::int64_t, Recipe> recipes(const Model& model) {
    std::unordered_map<std::int64_t, Recipe> found;
    Machine machine;
    for (const Op function : {op("+/-"), op("1/x"), op("x²"), op("10ˣ")}) {
        const int last = function == op("10ˣ") ? 20 : model.largest_short_integer;
        for (int number = 1; number <= last; ++number) {
            const Outcome made =
                spec(function).action.function(machine, {}, Number::integer(number));
            found.emplace(made.value.word(), Recipe{number, function});
        }
    }
    return found;
}

}  // namespace

std::vector<Diagnostic> find_savings(const Listing& listing, const Model& model) {
    const std::vector<Line>& lines = listing.lines;
    const auto is_long = [&](const Line& line) {
        return line.op == op("number") && !is_short_number(line.number, model);
    };
    // Every number costs the same on the 33s.
    if (model.largest_short_integer < 0 || std::ranges::none_of(lines, is_long)) return {};
    auto unused = recipes(model);
    std::vector<Diagnostic> hints;
    for (std::size_t at = 0; at < lines.size() && hints.size() < most_hints; ++at) {
        // A test would skip only the first of the two lines.
        if (!is_long(lines[at]) || (at > 0 && may_skip(lines[at - 1]))) continue;
        const auto found = unused.extract(lines[at].number.word());
        if (!found) continue;
        const Recipe recipe = found.mapped();
        hints.push_back(about_line(
            listing, at, Severity::note,
            fmt::format("`{}` costs {} bytes; `{}`, `{}` costs {}{}", instruction_text(lines[at]),
                        bytes_text(model.costs.long_number), recipe.number,
                        spec(recipe.function).name, bytes_text(2 * model.costs.line),
                        recipe.function == op("+/-") ? "" : ", but changes LASTx")));
    }
    return hints;
}

}  // namespace hp32
