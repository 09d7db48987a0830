#include "emulator/listing/matching.h"

#include <algorithm>
#include <functional>

namespace hp32 {

namespace {

/// Myers's method (1986): find how far each count of insertions and deletions can get.
template <class Item, class Same>
class Matcher {
  public:
    Matcher(std::span<const Item> before, std::span<const Item> after, Same same)
        : before_{before}, after_{after}, same_{same}, matches_(before.size()) {}

    Matches match() && {
        start_ = keep_run({});
        while (is_inside(start_) && same_(before_.back(), after_.back())) {
            before_ = before_.first(before_.size() - 1);
            after_ = after_.first(after_.size() - 1);
            matches_[before_.size()] = after_.size();
        }
        while (is_inside(start_)) match_stretch();
        return std::move(matches_);
    }

  private:
    static constexpr std::size_t most_edits = 1024;

    /// How many items of each list have been passed.
    struct Place {
        std::size_t before = 0;
        std::size_t after = 0;
    };

    [[nodiscard]] bool is_inside(Place place) const {
        return place.before < before_.size() && place.after < after_.size();
    }

    /// Passes the items that are the same.
    [[nodiscard]] Place run_from(Place place) const {
        while (is_inside(place) && same_(before_[place.before], after_[place.after])) {
            place = {place.before + 1, place.after + 1};
        }
        return place;
    }

    Place keep_run(Place place) {
        const Place end = run_from(place);
        for (; place.before < end.before; ++place.before) matches_[place.before] = place.after++;
        return end;
    }

    /// Whether the best way with this many edits and deletions ends in a deletion.
    [[nodiscard]] bool deletes(std::size_t edits, std::size_t deletions) const {
        const std::vector<Place>& fewer = furthest_[edits - 1];
        return deletions == edits ||
               (deletions > 0 && fewer[deletions - 1].before >= fewer[deletions].before);
    }

    [[nodiscard]] Place after_edit(std::size_t edits, std::size_t deletions) const {
        const bool is_deletion = deletes(edits, deletions);
        Place place = furthest_[edits - 1][deletions - (is_deletion ? 1 : 0)];
        ++(is_deletion ? place.before : place.after);
        return place;
    }

    [[nodiscard]] std::size_t progress(Place place) const {
        return std::min(place.before, before_.size()) + std::min(place.after, after_.size());
    }

    /// Goes to the end, or as far as `most_edits` lead.
    void match_stretch() {
        furthest_ = {{start_}};
        std::size_t edits = 0;
        std::size_t deletions = 0;
        while (edits < most_edits && progress(start_) < before_.size() + after_.size()) {
            std::vector<Place>& places = furthest_.emplace_back(++edits + 1);
            for (std::size_t at = 0; at <= edits; ++at) {
                places[at] = run_from(after_edit(edits, at));
            }
            const auto best =
                std::ranges::max_element(places, {}, [&](Place place) { return progress(place); });
            deletions = static_cast<std::size_t>(best - places.begin());
            start_ = *best;
        }
        for (; edits > 0; --edits) {
            keep_run(after_edit(edits, deletions));
            if (deletes(edits, deletions)) --deletions;
        }
    }

    std::span<const Item> before_;
    std::span<const Item> after_;
    Same same_;
    Matches matches_;
    Place start_;
    /// By the count of edits, and then by how many of them are deletions.
    std::vector<std::vector<Place>> furthest_;
};

}  // namespace

Matches matching_lines(std::span<const Line> before, std::span<const Line> after) {
    const auto same = [](const Line& left, const Line& right) { return same_step(left, right); };
    return Matcher{before, after, same}.match();
}

Matches matching_texts(std::span<const std::string> before, std::span<const std::string> after) {
    return Matcher{before, after, std::equal_to<>{}}.match();
}

}  // namespace hp32
