#include "emulator/checker/shrink/edits.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "emulator/memory/stale_comments.h"

namespace hp32 {

namespace {

/// Where an old line's comments go.
struct Destination {
    std::size_t index = 0;
    /// The line there is this one or takes its place; otherwise it only follows.
    bool is_successor = false;
};

/// The lines after an edit, as yet without the old lines' comments.
struct Spliced {
    std::vector<Line> lines;
    /// For each new line, the old line that it stands for.
    std::vector<std::size_t> sources;
    /// For each old line.
    std::vector<std::optional<Destination>> destinations;

    void carry_over(std::span<const Line> old, std::size_t first, std::size_t end) {
        for (std::size_t at = first; at < end; ++at) {
            destinations[at] = {lines.size(), true};
            lines.push_back({old[at].op, old[at].operand, old[at].number, old[at].equation});
            sources.push_back(at);
        }
    }

    void replace(std::span<const Line> old, const Splice& splice) {
        const std::size_t start = lines.size();
        for (std::size_t at = splice.first; at < splice.end; ++at) {
            if (destinations[at]) continue;
            const auto same = std::ranges::find_if(
                splice.lines, [&](const Line& line) { return same_step(line, old[at]); });
            const std::size_t offset = same != splice.lines.end()
                                           ? same - splice.lines.begin()
                                           : std::min(at - splice.first, splice.lines.size() - 1);
            destinations[at] = splice.lines.empty() ? Destination{start, false}
                                                    : Destination{start + offset, true};
        }
        lines.insert(lines.end(), splice.lines.begin(), splice.lines.end());
        sources.resize(lines.size(), std::min(splice.first, old.size() - 1));
        const std::size_t trim = splice.is_inlined ? 1 : 0;
        carry_over(old, splice.moved_first + trim, splice.moved_end - trim);
        if (!splice.is_inlined) return;
        destinations[splice.moved_first] = {start, false};
        destinations[splice.moved_end - 1] = {lines.size(), false};
    }
};

Spliced spliced(std::span<const Line> old, std::vector<Splice> splices) {
    std::ranges::stable_sort(splices, {}, [](const Splice& each) {
        return std::pair{each.first, each.end};
    });
    Spliced result;
    result.lines.reserve(old.size());
    result.destinations.resize(old.size());
    std::size_t next = 0;
    for (const Splice& splice : splices) {
        result.carry_over(old, next, splice.first);
        result.replace(old, splice);
        next = splice.end;
    }
    result.carry_over(old, next, old.size());
    return result;
}

/// Two comments are never joined, since an example must fill its own.
void hand_over_comments(Line& from, Line& to, bool is_successor) {
    std::ranges::move(from.heading, std::back_inserter(to.heading));
    if (is_successor && !from.comment.empty()) std::swap(from.comment, to.comment);
    if (!from.comment.empty()) to.heading.push_back(std::move(from.comment));
}

}  // namespace

Edit replacement(SavingKind kind, std::span<const Line> lines, std::size_t first, std::size_t end,
                 std::vector<Line> after) {
    const std::span<const Line> before = lines.subspan(first, end - first);
    return {{kind, {first}, {before.begin(), before.end()}, after}, {{first, end, after}}};
}

Draft::Draft(const Listing& original, const Model& model)
    : original_{&original}, model_{model}, listing_{original}, origins_(original.lines.size()) {
    std::iota(origins_.begin(), origins_.end(), 0);
    homes_ = origins_;
}

void Draft::apply(Edit edit) {
    std::vector<Line>& old = listing_.lines;
    Spliced result = spliced(old, std::move(edit.splices));
    edit.saving.size = size_of(old, model_) - size_of(result.lines, model_);
    for (std::size_t& place : edit.saving.places) place = origins_[place];
    savings_.push_back(std::move(edit.saving));

    Line past_end;
    for (std::size_t at = 0; at < old.size(); ++at) {
        const Destination to = result.destinations[at].value_or(Destination{});
        hand_over_comments(old[at],
                           to.index < result.lines.size() ? result.lines[to.index] : past_end,
                           to.is_successor);
    }
    listing_.footer.insert(listing_.footer.begin(), past_end.heading.begin(),
                           past_end.heading.end());

    for (std::size_t& home : homes_) {
        home = home < old.size() ? result.destinations[home].value_or(Destination{}).index
                                 : result.lines.size();
    }
    for (std::size_t& source : result.sources) source = origins_[source];
    origins_ = std::move(result.sources);
    old = std::move(result.lines);
}

Listing Draft::finished() const {
    Listing listing = listing_;
    if (savings_.empty()) return listing;
    const std::vector<LinePlace> before = places_of(original_->lines);
    const std::vector<LinePlace> after = places_of(listing.lines);
    LineMoves moves;
    for (std::size_t at = 0; at < before.size(); ++at) {
        if (homes_[at] < after.size()) moves[before[at]] = after[homes_[at]];
    }
    listing.rows.clear();
    if (listing.saved) listing.saved->line = program_top;
    follow_moves(listing, moves);
    keep_only_claims(listing, lasting_claims(*original_, listing));
    return listing;
}

}  // namespace hp32
