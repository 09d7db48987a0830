#pragma once

#include <cstdint>

#include "emulator/number/search/inspection.h"
#include "emulator/number/search/survey.h"

namespace hp32::numerical {

/// Looks for the root nearest its guesses. It never calls the function: it names an x and is then
/// told f(x).
///
/// It goes straight downhill while f behaves simply, and at the first surprise makes a survey.
class Solver {
  public:
    /// No search takes more values than this.
    static constexpr int max_evaluations = 6000;

    Solver() = default;
    Solver(Number first_guess, Number second_guess);

    [[nodiscard]] Number next_x() const { return next_; }
    /// False at the person's own guesses, where an error in f is theirs to see.
    [[nodiscard]] bool can_do_without() const;
    /// True if a real calculator, which stops at any error, might need a value like the next.
    [[nodiscard]] bool is_seeking() const;
    /// True far from the way downhill, where an overflow in f makes its value worthless.
    [[nodiscard]] bool is_surveying() const { return stage_ == Stage::survey; }
    void accept(Reading reading);
    [[nodiscard]] bool finished() const { return stage_ == Stage::finished; }

    /// What the estimate is. With `nothing` it is merely where |f| was least.
    [[nodiscard]] Verdict verdict() const { return verdict_; }
    /// The best estimate so far, the one before it, and f at the best.
    [[nodiscard]] Number estimate() const { return answer_.x; }
    [[nodiscard]] Number previous_estimate() const { return previous_; }
    [[nodiscard]] Number residual() const { return answer_.value; }

    /// Calls `visit(name, member)` for the whole state.
    template <class Visit>
    void for_each_member(Visit&& visit) {
        visit("stage", stage_);
        visit("verdict", verdict_);
        visit("evaluations", evaluations_);
        visit("steps", steps_);
        visit("streak", streak_);
        visit("guesses", guesses_);
        visit("next", next_);
        visit("near", near_);
        visit("middle", middle_);
        visit("far", far_);
        visit("best", best_);
        visit("other", other_);
        visit("answer", answer_);
        visit("previous", previous_);
        visit("target", target_);
        visit("inspection", inspection_);
        visit("survey", survey_);
    }

  private:
    /// The numbers are saved in memory files. While an inspection is open, the stage is that which
    /// started it.
    enum class Stage : std::uint8_t {
        finished = 0,
        first_guess = 1,
        second_guess = 2,
        /// Halfway between the guesses.
        middle = 3,
        /// Going downhill in |f|, from `other_` through `best_` and beyond.
        descent = 4,
        /// Spot checks that no root is nearer than that which the descent found.
        check = 5,
        survey = 6,
        /// Running f once more at the answer, so that what it stores belongs to the answer.
        confirmation = 7,
    };

    void note_estimate(Sample sample);
    void take(Reading reading);
    void take_second_guess(Sample sample);
    void take_middle(Sample sample);
    void continue_descent(Sample sample);
    void step_downhill();

    void take_verdict();
    [[nodiscard]] bool is_better(Verdict found, Number x) const;
    void adopt_verdict();
    [[nodiscard]] bool bends_one_way() const;
    void start_check();
    void continue_check(Reading reading);
    void step_in_check();

    void start_survey();
    void step_in_survey();
    void finish();

    Stage stage_ = Stage::finished;
    Verdict verdict_ = Verdict::nothing;
    std::uint16_t evaluations_ = 0;
    /// The steps taken in this stage, and how many of them in a row made slow progress.
    std::uint8_t steps_ = 0;
    std::uint8_t streak_ = 0;
    Guesses guesses_{};
    Number next_{};
    /// The guess where |f| is less, the point halfway, and the other guess.
    Sample near_{};
    Sample middle_{};
    Sample far_{};
    Sample best_{};
    Sample other_{};
    Sample answer_{};
    Number previous_{};
    /// Where the last secant pointed.
    Number target_{};
    Inspection inspection_{};
    Survey survey_{};
};

}  // namespace hp32::numerical
