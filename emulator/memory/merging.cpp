#include "emulator/memory/merging.h"

#include <fmt/format.h>
#include <algorithm>
#include <set>
#include <span>
#include "emulator/instructions/lookup.h"

namespace hp32 {

namespace {

/// A routine, and the one after it in its own listing; zero at the end.
struct Piece {
    Label label = no_label;
    std::vector<Line> lines;
    Label next = no_label;

    [[nodiscard]] bool names(Label other) const {
        return std::ranges::any_of(lines, [&](const Line& line) {
            return spec(line.op).operand == OperandKind::label && as_label(line.operand) == other;
        });
    }
};

using Pieces = std::vector<Piece>;

bool has_unlabelled_lines(const auto& lines) { return !lines.empty() && !is_label(lines[0]); }

Pieces pieces_of(std::span<const Line> lines) {
    Pieces routines;
    for (const Routine& routine : routines_of(lines)) {
        if (!routines.empty()) routines.back().next = routine.label;
        routines.push_back({routine.label, {routine.lines.begin(), routine.lines.end()}});
    }
    return routines;
}

Pieces kept_routines(const Program& program, const std::vector<Label>& clashes) {
    Pieces kept = pieces_of(program.lines.to_vector());
    std::erase_if(
        kept, [&](const Piece& routine) { return std::ranges::count(clashes, routine.label) > 0; });
    return kept;
}

/// A sentence for each routine that runs on, and no longer into what followed it.
std::vector<std::string> new_neighbours(const Pieces& routines) {
    const auto name = [](Label label) {
        return label == no_label ? "the end" : label_list({label});
    };
    std::vector<std::string> sentences;
    for (std::size_t at = 0; at < routines.size(); ++at) {
        const Piece& routine = routines[at];
        const Label next = at + 1 < routines.size() ? routines[at + 1].label : no_label;
        if (can_run_past(routine.lines) && next != routine.next) {
            sentences.push_back(fmt::format("A run through {} now goes on into {}, not {}.",
                                            label_list({routine.label}), name(next),
                                            name(routine.next)));
        }
    }
    return sentences;
}

/// Lines before any label have to stay first. Otherwise the place of the first routine replaced is
/// preferred, and then the end.
Pieces merged_routines(const Program& program, const Listing& listing) {
    const Pieces old = pieces_of(program.lines.to_vector());
    const Pieces kept = kept_routines(program, clashing_labels(program, listing));
    const Pieces added = pieces_of(listing.lines);
    const auto placed_at = [&](std::ptrdiff_t place) {
        Pieces all = kept;
        all.insert(all.begin() + place, added.begin(), added.end());
        return all;
    };
    if (has_unlabelled_lines(listing.lines)) return placed_at(0);

    const auto first_gap = std::ranges::mismatch(kept, old, {}, &Piece::label, &Piece::label).in1;
    Pieces best = placed_at(first_gap - kept.begin());
    const std::ptrdiff_t first = has_unlabelled_lines(program.lines) ? 1 : 0;
    for (std::ptrdiff_t place = std::ssize(kept); place >= first; --place) {
        Pieces other = placed_at(place);
        if (new_neighbours(other).size() < new_neighbours(best).size()) best = std::move(other);
    }
    return best;
}

}  // namespace

std::vector<Label> clashing_labels(const Program& program, const Listing& listing) {
    std::vector<Label> clashes;
    if (has_unlabelled_lines(program.lines) && has_unlabelled_lines(listing.lines)) {
        clashes.push_back(no_label);
    }
    for (const Line& line : listing.lines) {
        if (is_label(line) && program.labels[line.operand] != program_top) {
            clashes.push_back(label_defined(line));
        }
    }
    return clashes;
}

std::vector<Line> merged_lines(const Program& program, const Listing& listing) {
    std::vector<Line> lines;
    for (const Piece& routine : merged_routines(program, listing)) {
        lines.insert(lines.end(), routine.lines.begin(), routine.lines.end());
    }
    return lines;
}

std::vector<std::string> merge_warnings(const Program& program, const Listing& listing) {
    std::vector<std::string> sentences = new_neighbours(merged_routines(program, listing));
    const std::vector<Label> clashes = clashing_labels(program, listing);
    std::vector<Label> users;
    for (const Piece& routine : kept_routines(program, clashes)) {
        if (std::ranges::any_of(clashes, [&](Label label) { return routine.names(label); })) {
            users.push_back(routine.label);
        }
    }
    if (!users.empty()) {
        sentences.push_back(
            fmt::format("A replaced routine is still used by {}.", label_list(users)));
    }
    return sentences;
}

bool holds_listing(const Program& program, const Listing& listing) {
    const std::set<std::string_view> known(program.equations.begin(), program.equations.end());
    if (!std::ranges::all_of(listing.equations,
                             [&](const std::string& text) { return known.contains(text); })) {
        return false;
    }
    if (listing.lines.empty()) return true;
    const Address start =
        has_unlabelled_lines(listing.lines) ? 1 : program.labels[listing.lines.front().operand];
    const std::size_t end = start + listing.lines.size();
    if (start == program_top || end > program.last_line() + 1) return false;
    return program.end_of(program.label_of(static_cast<Address>(end - 1))) == end &&
           std::ranges::equal(listing.lines, program.lines.slice(start - 1, end - 1), same_step);
}

std::string label_list(const std::vector<Label>& labels) {
    std::string list;
    for (const Label label : labels) {
        if (!list.empty()) list += ", ";
        list += label == no_label ? "the lines before any label"
                                  : fmt::format("LBL {}", label_name(label));
    }
    return list;
}

}  // namespace hp32
