#pragma once

#include "emulator/number/number.h"

namespace hp32 {

/// Looks for a root. It never calls the function: it names an x and is then told f(x).
class Solver {
  public:
    /// No search takes more values than this.
    static constexpr int max_evaluations = 700;

    Solver() = default;
    Solver(Number first_guess, Number second_guess);

    [[nodiscard]] Number next_x() const { return next_; }
    void accept(Number value);
    [[nodiscard]] bool finished() const;

    [[nodiscard]] bool found_root() const { return phase() == Phase::found; }
    /// The best estimate so far, the one before it, and f at the best.
    [[nodiscard]] Number estimate() const { return best_.x; }
    [[nodiscard]] Number previous_estimate() const { return other_.x; }
    [[nodiscard]] Number residual() const { return best_.value; }

    /// Calls `visit(name, member)` for the whole state: `Number`, `std::int64_t`, `long double`.
    template <class Visit>
    void for_each_member(Visit&& visit) {
        visit("phase", phase_);
        visit("evaluations", evaluations_);
        visit("steps", steps_);
        visit("streak", streak_);
        visit("sides", sides_);
        visit("first", first_guess_);
        visit("second", second_guess_);
        visit("next", next_);
        visit("best", best_.x);
        visit("fbest", best_.value);
        visit("other", other_.x);
        visit("fother", other_.value);
        visit("third", third_.x);
        visit("fthird", third_.value);
        visit("mark", mark_);
    }

    struct Sample {
        Number x{};
        Number value{};
    };

  private:
    /// The numbers are saved in memory files.
    enum class Phase : std::uint8_t {
        failed = 0,
        found = 1,
        first_guess = 2,
        second_guess = 3,
        /// Going downhill in |f|, from `other_` through `best_` and beyond.
        descent = 4,
        /// |f| is less at `best_` than at `other_` and `third_`, which lie either side of it.
        valley = 5,
        /// Trying ever further from the guesses, as the way downhill led nowhere.
        survey = 6,
        /// f changes sign between `best_` and `other_`. `third_` is the end last given up.
        bracket = 7,
        /// |f| at `best_` is less than it changes in one step, as at a double root or a cliff.
        dip = 8,
    };

    [[nodiscard]] Phase phase() const;
    void enter(Phase phase);
    void take(Sample sample);
    void note_width(long double width);

    void start_descent(Sample sample);
    void continue_descent(Sample sample);
    void step_downhill();
    [[nodiscard]] bool may_cross_zero(long double secant_target);

    void continue_valley(Sample sample);
    void step_in_valley();
    void examine_dip();

    void start_survey();
    void continue_survey(Sample sample);
    void step_in_survey();

    void start_bracket(Sample sample);
    void continue_bracket(Sample sample);
    void step_in_bracket();

    [[nodiscard]] bool is_on_known_side(long double x) const;

    std::int64_t phase_ = 0;
    std::int64_t evaluations_ = 0;
    /// The steps taken in this phase, and how many of them in a row made slow progress.
    std::int64_t steps_ = 0;
    std::int64_t streak_ = 0;
    /// The sides of zero where f is believed to be defined: 1 for positive plus 2 for negative.
    std::int64_t sides_ = 0;
    Number first_guess_{};
    Number second_guess_{};
    Number next_{};
    Sample best_{};
    Sample other_{};
    Sample third_{};
    /// What this phase measures its progress against.
    long double mark_ = 0;
};

}  // namespace hp32
