#include "emulator/checker/shrink/repeats.h"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/memory/renaming.h"

namespace hp32 {

namespace {

/// A longer repeat is taken in several parts.
constexpr std::size_t longest_repeat = 64;

using Starts = std::vector<std::size_t>;

/// One way to make a run of lines stand once.
struct Sharing {
    std::size_t length = 0;
    /// The run ends a routine, so it is jumped to and not called.
    bool is_ending = false;
    /// The copy that stays where it is. Without one, a new routine follows the program.
    std::optional<std::size_t> kept{};
    Starts replaced{};
    HalfBytes saved = 0;
};

class RepeatFinder {
  public:
    explicit RepeatFinder(const Analysis& analysis) : analysis_{analysis}, lines_{analysis.lines} {
        const LabelSet taken = labels_named(lines_) | analysis.usage.reserved;
        // A computed jump that finds no label today could land on a new one.
        for (Label label{1}; label <= letter_count && !analysis.has_computed_jump; ++label) {
            if (!taken[label]) new_label_ = label;
        }
        const std::span<const Line> last_two = lines_.last(std::min<std::size_t>(lines_.size(), 2));
        closing_.assign(last_two.begin(), last_two.end());
        close_with_return(closing_);
        closing_.erase(closing_.begin(), closing_.begin() + std::ssize(last_two));

        std::map<std::tuple<Op, Operand, std::int64_t, std::string>, std::size_t> known;
        for (const Line& line : lines_) {
            const std::tuple step{line.op, line.operand, line.number.word(), line.equation};
            steps_.push_back(known.try_emplace(step, known.size()).first->second);
        }
    }

    std::optional<Edit> run() && {
        Starts all(lines_.size());
        for (std::size_t at = 0; at < all.size(); ++at) all[at] = at;
        lengthen(all, 0);
        return best_.saved > 0 ? std::optional{edit()} : std::nullopt;
    }

  private:
    /// The runs at `starts` agree for `length` lines. Labels are distinct, so no repeat holds one.
    void lengthen(Starts starts, std::size_t length) {
        std::erase_if(starts, [&](std::size_t start) { return start + length >= lines_.size(); });
        const auto next_step = [&](std::size_t start) { return steps_[start + length]; };
        std::ranges::stable_sort(starts, {}, next_step);
        for (auto first = starts.begin(); first != starts.end();) {
            const auto end =
                std::ranges::upper_bound(first, starts.end(), next_step(*first), {}, next_step);
            if (end - first > 1) {
                const Starts group{first, end};
                consider(group, length + 1);
                if (length + 1 < longest_repeat) lengthen(group, length + 1);
            }
            first = end;
        }
    }

    /// True if a label, jump, call or return may come between this line and the one above.
    [[nodiscard]] bool may_part_at(std::size_t at) const {
        return analysis_.may_enable_lift(at, at) && !analysis_.changes_halt(at, at);
    }

    [[nodiscard]] bool follows_label(std::size_t start) const {
        return start > 0 && is_label(lines_[start - 1]);
    }

    /// One level is left over, for running the program under SOLVE or ∫ from the keyboard.
    [[nodiscard]] bool may_call(std::size_t start, std::size_t length, std::size_t copies) const {
        for (std::size_t at = start; at < start + length; ++at) {
            // A call inside the run may lead through each of its other copies.
            const int levels = analysis_.facts[at].nesting > 0 ? static_cast<int>(copies) : 1;
            if (analysis_.spare_returns(at) <= levels) return false;
        }
        return may_part_at(start + length);
    }

    /// True if the copy at `start` can be the routine just as it stands.
    [[nodiscard]] bool may_keep(std::size_t start, const Sharing& sharing) const {
        const std::size_t end = start + sharing.length;
        const bool returns =
            sharing.is_ending || (end < lines_.size() && lines_[end].op == op("RTN"));
        return returns && (follows_label(start) ||
                           (new_label_ != no_label && !analysis_.is_conditional(start)));
    }

    void consider(const Starts& starts, std::size_t length) {
        const std::span<const Line> run = lines_.subspan(starts.front(), length);
        Sharing sharing{.length = length, .is_ending = !can_run_past(run)};
        if (!sharing.is_ending && (may_skip(run.back()) || std::ranges::any_of(run, ends_flow))) {
            return;
        }

        Starts& usable = sharing.replaced;
        for (const std::size_t start : starts) {
            const bool overlaps = !usable.empty() && start < usable.back() + length;
            const bool is_split_by_skip = length > 1 && analysis_.is_conditional(start);
            if (overlaps || is_split_by_skip || !may_part_at(start)) continue;
            if (!sharing.is_ending && !may_call(start, length, starts.size())) continue;
            usable.push_back(start);
            if (may_keep(start, sharing) && (!sharing.kept || follows_label(start))) {
                sharing.kept = start;
            }
        }
        const bool may_append =
            new_label_ != no_label && !analysis_.changes_halt(lines_.size(), lines_.size());
        if (!sharing.kept && (sharing.is_ending || !may_append)) return;
        if (sharing.kept) std::erase(usable, *sharing.kept);

        const HalfBytes line = line_size({.op = op("XEQ")}, analysis_.usage.model);
        const HalfBytes size = size_of(run, analysis_.usage.model);
        const HalfBytes cost = !sharing.kept ? size + static_cast<int>(closing_.size() + 2) * line
                               : follows_label(*sharing.kept) ? 0
                                                              : line;
        sharing.saved = static_cast<int>(usable.size()) * (size - line) - cost;
        if (sharing.saved > best_.saved) best_ = std::move(sharing);
    }

    [[nodiscard]] Edit edit() const {
        const std::size_t first = best_.replaced.front();
        const bool has_label = best_.kept && follows_label(*best_.kept);
        const Operand letter = has_label ? lines_[*best_.kept - 1].operand : as_operand(new_label_);
        const Line label{op("LBL"), letter};
        const Line transfer{best_.is_ending ? op("GTO") : op("XEQ"), letter};

        Edit edit =
            replacement(best_.is_ending ? SavingKind::shared_ending : SavingKind::subroutine,
                        lines_, first, first + best_.length, {transfer});
        edit.saving.places = best_.replaced;
        edit.splices.clear();
        for (const std::size_t start : best_.replaced) {
            edit.splices.push_back({start, start + best_.length, {transfer}});
        }
        if (!best_.kept) {
            const std::size_t end = lines_.size();
            edit.splices.push_back({end, end, closing_});
            edit.splices.push_back({end, end, {label}, first, first + best_.length});
            edit.splices.push_back({end, end, {{op("RTN")}}});
        } else if (!has_label) {
            edit.splices.push_back({*best_.kept, *best_.kept, {label}});
        }
        return edit;
    }

    const Analysis& analysis_;
    std::span<const Line> lines_;
    Label new_label_ = no_label;
    /// The RTN lines that must follow the program before another routine can.
    std::vector<Line> closing_;
    /// For each line, a number that equal lines share.
    std::vector<std::size_t> steps_;
    Sharing best_;
};

}  // namespace

std::optional<Edit> best_repeat(const Analysis& analysis) { return RepeatFinder{analysis}.run(); }

}  // namespace hp32
