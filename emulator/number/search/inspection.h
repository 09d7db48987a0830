#pragma once

#include <cstdint>

#include "emulator/number/search/sample.h"

namespace hp32::numerical {

/// What a place turns out to be. The numbers are saved in memory files.
enum class Verdict : std::uint8_t {
    nothing = 0,
    root = 1,
    /// f changes sign through infinity.
    pole = 2,
    /// f changes sign without coming near zero.
    jump = 3,
    /// f is zero over a whole stretch, as where it underflows.
    flat = 4,
};

/// A close look at one place that may hold a root, which ends in a verdict.
class Inspection {
  public:
    Inspection() = default;
    /// `unit` is the size of x that counts as ordinary. It sets the scale of probes near zero.
    explicit Inspection(Number unit) : unit_{unit} {}

    /// f changes sign between the two.
    void start_bracket(Sample one_end, Sample other_end);
    /// |f| is least at `low`. Of two roots, that towards `near` is preferred. A valley that stays
    /// above `floor` is not followed to its bottom.
    void start_valley(Sample near, Sample low, Sample far, Number floor);
    /// f is undefined at `beyond`.
    void start_edge(Sample inside, Number beyond);
    /// f is zero at x. If that is no root, the way there from `approach` is searched.
    void start_zero(Number x, std::optional<Sample> approach = {});
    /// f is zero all round `beyond`.
    void start_flat_edge(Sample inside, Number beyond);

    [[nodiscard]] bool is_open() const { return phase_ != Phase::closed; }
    /// The place is found, and the samples now only tell what it is.
    [[nodiscard]] bool is_judging() const { return phase_ >= Phase::crossing; }
    [[nodiscard]] Number next_x() const { return next_; }
    void accept(Reading reading);

    [[nodiscard]] Verdict verdict() const { return verdict_; }
    [[nodiscard]] Sample best() const { return best_; }
    /// The estimate next to the best, or the best itself where f is zero.
    [[nodiscard]] Number second_best() const { return best_.value.is_zero() ? best_.x : other_.x; }

    template <class Visit>
    void for_each_member(Visit&& visit) {
        visit("phase", phase_);
        visit("verdict", verdict_);
        visit("afterwards", afterwards_);
        visit("steps", steps_);
        visit("streak", streak_);
        visit("has-hole", has_hole_);
        visit("unit", unit_);
        visit("next", next_);
        visit("best", best_);
        visit("other", other_);
        visit("third", third_);
        visit("outer", outer_);
        visit("spare", spare_);
        visit("spare-end", spare_end_);
        visit("hole-low", hole_low_);
        visit("hole-high", hole_high_);
        visit("floor", floor_);
        visit("width", width_);
    }

  private:
    /// The numbers are saved in memory files. Those that judge come last.
    enum class Phase : std::uint8_t {
        closed = 0,
        /// f changes sign between `best_` and `other_`. `third_` is the end last given up, and
        /// `outer_` the nearest of those that are clear of the rounding errors at the root.
        bracket = 1,
        /// |f| is less at `best_` than at `other_` and `third_`, which lie either side of it.
        /// `outer_` is the lower of the first two sides, and `spare_end_` the far one.
        valley = 2,
        /// f is defined at `best_` and not at `hole_low_`.
        edge = 3,
        /// The same, where a zero counts as undefined. `outer_` is the nearest such zero.
        flat_edge = 4,
        /// The bracket has closed. f a little way off tells a root from a pole or a jump.
        crossing = 5,
        /// |f| at `best_` is a root's if it grows steeply towards `other_`.
        dip = 6,
        /// f is zero at `best_`, which is a root if f is not zero on both sides of it.
        zero = 7,
    };
    /// What is tried if this place is no root.
    enum class Afterwards : std::uint8_t { nothing = 0, spare_bracket = 1, approach = 2 };

    void enter(Phase phase);
    void close(Verdict verdict);
    void note_width(Extended width);
    [[nodiscard]] Extended scale_at(Number x) const;

    void continue_bracket(Reading reading);
    void step_in_bracket();
    [[nodiscard]] bool step_beside_hole();
    void start_crossing();
    void judge_crossing(Sample probe);

    void continue_valley(Sample sample);
    void step_in_valley();
    [[nodiscard]] bool is_shallow_valley() const;

    void continue_edge(Reading reading);
    void step_to_edge();

    void start_dip();
    void continue_dip(Reading reading);

    void check_zero(Number x);
    void continue_zero(Reading reading);
    void step_beside_zero();

    Phase phase_ = Phase::closed;
    Verdict verdict_ = Verdict::nothing;
    Afterwards afterwards_ = Afterwards::nothing;
    /// The steps taken in this phase, and how many in a row have failed to halve `width_`.
    std::uint8_t steps_ = 0;
    std::uint8_t streak_ = 0;
    /// f is undefined at `hole_low_` and `hole_high_`, inside the bracket.
    bool has_hole_ = false;
    Number unit_{};
    Number next_{};
    Sample best_{};
    Sample other_{};
    Sample third_{};
    Sample outer_{};
    /// The ends of a second bracket, or in `spare_` alone the approach to a zero.
    Sample spare_{};
    Sample spare_end_{};
    Number hole_low_{};
    Number hole_high_{};
    Number floor_{};
    Extended width_{};
};

}  // namespace hp32::numerical
