#include "emulator/listing/listing.h"

#include <algorithm>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/machine/program.h"

namespace hp32 {

std::vector<Routine> routines_of(std::span<const Line> lines) {
    std::vector<Routine> routines;
    for (std::size_t first = 0, end = 1; first < lines.size(); first = end++) {
        while (end < lines.size() && !is_label(lines[end])) ++end;
        const Label label = label_defined(lines[first]);
        routines.push_back({label, first, lines.subspan(first, end - first)});
    }
    return routines;
}

void LineCounter::advance(const Line& line) {
    if (is_label(line)) label_ = label_defined(line);
    count_ = is_label(line) ? 1 : count_ + 1;
}

void LineCounter::move_to(Label label, std::size_t count) {
    label_ = label;
    count_ = count;
}

std::string LineCounter::name() const { return line_name(label_, count_, family_); }

Diagnostic about_line(const Listing& listing, std::size_t index, Severity severity,
                      std::string message) {
    std::size_t first = index;
    while (first > 0 && !is_label(listing.lines[first])) --first;
    LineCounter counter{listing.model};
    counter.move_to(label_defined(listing.lines[first]), index - first + 1);
    return {severity, index < listing.rows.size() ? listing.rows[index] : 0, counter.name(),
            std::move(message)};
}

bool has_comments(const Listing& listing) {
    return !listing.footer.empty() || std::ranges::any_of(listing.lines, [](const Line& line) {
        return !line.comment.empty() || !line.heading.empty();
    });
}

bool is_number(const Line& line) { return line.op == op("number"); }

bool is_equation(const Line& line) { return line.op == op("equation"); }

bool is_label(const Line& line) { return spec(line.op).flow == Flow::label; }

Label label_defined(const Line& line) { return is_label(line) ? as_label(line.operand) : no_label; }

bool may_skip(const Line& line) {
    const Flow flow = spec(line.op).flow;
    return flow == Flow::test || flow == Flow::loop || flow == Flow::solve;
}

bool can_run_past(std::span<const Line> lines) {
    return lines.empty() || !ends_flow(lines.back()) ||
           (lines.size() > 1 && may_skip(lines[lines.size() - 2]));
}

bool ends_flow(const Line& line) {
    const Flow flow = spec(line.op).flow;
    return flow == Flow::leave || flow == Flow::jump;
}

bool shows_messages_after(const Line& line, bool before) {
    if (line.operand != static_cast<Operand>(Flag::show_equations)) return before;
    return line.op == op("SF") || (before && line.op != op("CF"));
}

HalfBytes size_of(std::span<const Line> lines, const Model& model) {
    HalfBytes size = 0;
    for (const Line& line : lines) size += line_size(line, model);
    return size;
}

}  // namespace hp32
