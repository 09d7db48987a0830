#include "emulator/checker/unknown_codes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "emulator/instructions/checksum.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::size_t most_lines_named = 8;

bool is_instruction(const Line& line) { return !is_number(line) && !is_equation(line); }

/// The first line of each kind whose code is known no better than `standing`.
std::vector<Line> lines_known_up_to(Standing standing, std::span<const Line> lines,
                                    const Model& model) {
    std::vector<Line> found;
    for (const Line& line : lines) {
        if (encode(line, model).standing > standing) continue;
        if (std::ranges::find(found, line.op, &Line::op) == found.end()) found.push_back(line);
    }
    return found;
}

std::string names_of(std::span<const Line> lines) {
    std::vector<std::string> names;
    for (const Line& line : lines.first(std::min(lines.size(), most_lines_named))) {
        names.push_back(excerpt(instruction_text(line)));
    }
    return fmt::format("{}{}", fmt::join(names, ", "),
                       lines.size() > names.size() ? " and others" : "");
}

/// A label that can be keyed beside the listing, if any can.
Label spare_label(const Listing& listing) {
    Label label{1};
    const auto defines = [&](const Line& line) { return label_defined(line) == label; };
    while (label < letter_count && std::ranges::any_of(listing.lines, defines)) ++label;
    return label;
}

/// Every code for `unknown` that gives the checksum.
std::vector<unsigned> codes_that_give(std::uint16_t checksum, std::span<const Line> lines,
                                      Op unknown, const Model& model) {
    std::vector<Nibbles> stored;
    for (const Line& line : lines) stored.push_back(encode(line, model).nibbles);
    std::vector<unsigned> codes;
    for (unsigned code = 0; code < code_count; ++code) {
        Remainder remainder = 0;
        for (std::size_t at = 0; at < lines.size(); ++at) {
            if (lines[at].op == unknown) {
                stored[at] = nibbles_of_code(code_with_operand(lines[at], code));
            }
            remainder = remainder_after(remainder, stored[at]);
        }
        if (reverse_digits(remainder) == checksum) codes.push_back(code);
    }
    return codes;
}

/// True if the code lies among those that are known for instructions of its kind.
bool is_usual_code(unsigned code, Op instruction) {
    return takes_operand(instruction) ? code >= 0x400 && code < 0x800 && code % 0x20 == 0
                                      : code >= 0x100 && code < 0x200;
}

/// All that it takes to work the code out again.
std::string evidence(std::span<const Line> lines, const Model& model, std::uint16_t checksum) {
    std::vector<std::string> steps;
    for (const Line& line : lines) steps.push_back(instruction_text(line));
    return fmt::format("{} CK={} {}", real_model(model).name, checksum_text(checksum),
                       fmt::join(steps, "; "));
}

std::string lesson_about(const Line& unknown, std::span<const Line> lines, const Model& model,
                         std::uint16_t checksum) {
    const std::string_view name = spec(unknown.op).name;
    const std::vector<unsigned> codes = codes_that_give(checksum, lines, unknown.op, model);
    if (codes.empty()) {
        return fmt::format("fits no code for `{}`, so the label was not keyed as it is listed",
                           name);
    }
    if (codes.size() > 1) {
        return fmt::format("fits {} codes for `{}`; a label that has it only once would settle it",
                           codes.size(), name);
    }
    const Line* owner = line_with_code(code_with_operand(unknown, codes[0]), model);
    if (owner != nullptr && encode(*owner, model).is_certain()) {
        return fmt::format("is what the label gives with {} in place of {}",
                           excerpt(instruction_text(*owner)), excerpt(instruction_text(unknown)));
    }
    return fmt::format(
        "gives `{0}` the code {1:03X}{2}. To have it added to hp32, send in: {0} is {1:03X}, from "
        "{3}",
        name, codes[0],
        is_usual_code(codes[0], unknown.op)
            ? ""
            : ", which is unlike the known codes, so look for a slip first",
        evidence(lines, model, checksum));
}

}  // namespace

std::string labels_that_settle(std::span<const Line> lines, const Listing& listing,
                               const Model& model) {
    std::vector<Line> unsettled = lines_known_up_to(Standing::likely, lines, model);
    // An equation with no code at all has a character that no key gives.
    std::erase_if(unsettled, [&](const Line& line) {
        return !model_has(model, line) ||
               (!is_instruction(line) && encode(line, model).nibbles.empty());
    });
    if (unsettled.empty() || !has_codes(model)) return "";
    const std::span<const Line> others = std::span{unsettled}.subspan(1);
    return fmt::format(
        "a real calculator's checksum for the two lines `LBL {}` and {} would settle it{}",
        label_name(spare_label(listing)), names_of({unsettled.data(), 1}),
        others.empty() ? "" : ", and likewise for " + names_of(others));
}

std::string lesson_of_checksum(std::span<const Line> lines, const Model& model,
                               std::uint16_t checksum) {
    const std::vector<Line> uncertain = lines_known_up_to(Standing::likely, lines, model);
    const std::vector<Line> absent = lines_known_up_to(Standing::absent, lines, model);
    if (absent.empty() && checksum_of(lines, model).value == checksum) {
        return fmt::format(
            "bears out the likely code of {}. To have that added to hp32, send in: {}",
            names_of(uncertain), evidence(lines, model, checksum));
    }
    // Likely codes are taken on trust if that leaves one to find.
    const std::vector<Line>& sought = absent.empty() ? uncertain : absent;
    const bool can_solve = sought.size() == 1 && is_instruction(sought[0]) && has_codes(model) &&
                           model_has(model, sought[0]) &&
                           lines.size() <= real_model(model).max_lines;
    if (!can_solve) {
        return "cannot be checked, as there is no certain code for " + names_of(uncertain);
    }
    const std::string lesson = lesson_about(sought[0], lines, model, checksum);
    return uncertain.size() == 1 ? lesson
                                 : "(if the likely codes of its other lines are right) " + lesson;
}

}  // namespace hp32
