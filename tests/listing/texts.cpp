#include "tests/listing/texts.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>

#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/parser.h"
#include "tests/support/fixtures.h"

namespace hp32::test {

namespace {

Line line_of(const std::string& text) { return parse_instruction(text).value_or(Line{}); }

Line random_number(Random& random) {
    if (below(random, 2) == 0) return line_of(std::to_string(below(random, 20)));
    const std::string digits = std::to_string(random()).substr(0, 1 + below(random, 9));
    const int exponent = static_cast<int>(below(random, 40)) - 20;
    return line_of((below(random, 4) == 0 ? "-" : "") + digits + "E" + std::to_string(exponent));
}

}  // namespace

std::string steps_text(const std::vector<Line>& lines) {
    std::string text;
    for (const Line& line : lines) text += (text.empty() ? "" : "; ") + instruction_text(line);
    return text;
}

std::string steps_in(std::string_view text, const LoadOptions& options) {
    const Loaded loaded = load_listing(text, options);
    return loaded.listing ? steps_text(loaded.listing->lines) : "refused";
}

std::string diagnostics_text(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& each : diagnostics) {
        text += std::to_string(each.row) + ' ' + each.line + ": " + each.message + '\n';
    }
    return text;
}

std::string reports_on(std::string_view text, const LoadOptions& options) {
    return diagnostics_text(load_listing(text, options).diagnostics);
}

Listing listing_in(std::string_view text) {
    const Loaded loaded = load_listing(text, {.must_fit = false});
    REQUIRE_MESSAGE(loaded.listing.has_value(), diagnostics_text(loaded.diagnostics));
    return loaded.listing.value_or(Listing{});
}

Listing listing_of_steps(std::string steps) {
    std::ranges::replace(steps, ';', '\n');
    return listing_in(steps);
}

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string shipped_hanoi() { return project_file("programs/hanoi.hp32"); }

std::size_t below(Random& random, std::size_t limit) { return random() % limit; }

Line random_line(Random& random, const Model& model) {
    if (below(random, 5) == 0) return random_number(random);
    std::vector<Op> ops{all_ops().begin(), all_ops().end()};
    std::erase_if(ops,
                  [&](Op op) { return spec(op).since > std::max(model.family, Family::hp32sii); });
    for (;;) {
        Line line{.op = ops[below(random, ops.size())]};
        if (takes_operand(line.op)) line.operand = static_cast<Operand>(below(random, 29));
        const bool is_named = spec(line.op).operand < OperandKind::number;
        if (is_named && !is_label(line) && model_has(model, line)) return line;
    }
}

std::vector<Line> random_program(Random& random, const Model& model) {
    std::string letters(26, 'A');
    std::iota(letters.begin(), letters.end(), 'A');
    std::ranges::shuffle(letters, random);
    std::vector<Line> lines;
    for (const char letter : letters.substr(0, 1 + below(random, 3))) {
        lines.push_back(line_of(std::string{"LBL "} + letter));
        for (std::size_t count = 1 + below(random, 12); count > 0; --count) {
            lines.push_back(random_line(random, model));
        }
        lines.push_back(line_of("RTN"));
    }
    return lines;
}

}  // namespace hp32::test
