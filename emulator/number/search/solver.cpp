#include "emulator/number/search/solver.h"

#include <algorithm>
#include <array>
#include <utility>

namespace hp32::numerical {
namespace {

/// The survey ends here, which leaves enough to finish an inspection.
constexpr int max_seeking_evaluations = 5000;
constexpr int max_descent_steps = 120;
/// After this many slow secant steps in a row, each step doubles until one overshoots.
constexpr int creeping_steps = 6;

/// The spot checks, as shares of the root's distance: on the way to it, and on the other side.
constexpr std::array check_shares{0.27, 0.58, 0.83, -0.45, -0.98};
constexpr std::size_t first_check_behind = 3;

/// A second guess near the first. It is nearer zero, as more domains end outwards than inwards.
Number nudged(Guesses equal) {
    const Extended nudge = equal.low > Number{} ? -equal.span() : equal.span();
    return (Extended{equal.low} + nudge).number();
}

Extended slope(Sample from, Sample to) { return rise(from, to) / offset(from, to); }

}  // namespace

Solver::Solver(Number first_guess, Number second_guess)
    : stage_{Stage::first_guess},
      guesses_{std::min(first_guess, second_guess), std::max(first_guess, second_guess)},
      next_{first_guess},
      far_{second_guess},
      answer_{first_guess},
      previous_{second_guess},
      inspection_{guesses_.unit()} {}

bool Solver::can_do_without() const {
    const bool is_own_guess = stage_ == Stage::first_guess ||
                              (stage_ == Stage::second_guess && guesses_.low != guesses_.high);
    return !is_own_guess || inspection_.is_open();
}

bool Solver::is_seeking() const {
    return verdict_ == Verdict::nothing && stage_ != Stage::confirmation &&
           !inspection_.is_judging();
}

void Solver::accept(Reading reading) {
    if (finished()) return;
    if (reading) note_estimate({next_, *reading});
    if (stage_ >= Stage::confirmation || ++evaluations_ >= max_evaluations) {
        stage_ = Stage::finished;
        return;
    }
    const bool was_inspecting = inspection_.is_open();
    if (was_inspecting) {
        inspection_.accept(reading);
        if (!inspection_.is_open()) take_verdict();
    } else {
        take(reading);
    }
    if (inspection_.is_open()) next_ = inspection_.next_x();
}

/// Until something is found, the answer is where |f| was least.
void Solver::note_estimate(Sample sample) {
    if (evaluations_ == 0) {
        answer_ = sample;
    } else if (verdict_ == Verdict::nothing && !sample.value.is_zero() &&
               is_lower(sample, answer_)) {
        previous_ = std::exchange(answer_, sample).x;
    }
}

void Solver::take(Reading reading) {
    if (stage_ == Stage::check) return continue_check(reading);
    if (stage_ == Stage::survey) {
        if (!survey_.accept(next_, reading, inspection_)) return step_in_survey();
        if (!inspection_.is_open()) take_verdict();
        return;
    }
    const Sample sample{next_, reading.value_or(Number{})};
    if (reading && sample.value.is_zero()) return inspection_.start_zero(sample.x);
    if (stage_ == Stage::first_guess) {
        near_ = best_ = sample;
        next_ = guesses_.low == guesses_.high ? nudged(guesses_) : far_.x;
        stage_ = Stage::second_guess;
        return;
    }
    if (!reading || signs_differ(sample, best_)) {
        reading ? inspection_.start_bracket(best_, sample) : inspection_.start_edge(best_, next_);
        if (!inspection_.is_open()) take_verdict();
        return;
    }
    if (stage_ == Stage::second_guess) return take_second_guess(sample);
    if (stage_ == Stage::middle) return take_middle(sample);
    continue_descent(sample);
}

void Solver::take_second_guess(Sample sample) {
    far_ = is_lower(sample, near_) ? std::exchange(near_, sample) : sample;
    best_ = near_;
    other_ = middle_ = far_;
    if (near_.value == far_.value) return start_survey();
    if (guesses_.low == guesses_.high) return step_downhill();
    next_ = ((place(near_) + place(far_)) * 0.5).number();
    stage_ = Stage::middle;
}

void Solver::take_middle(Sample sample) {
    if (!is_lower(near_, sample) || is_lower(far_, sample)) return start_survey();
    other_ = middle_ = sample;
    step_downhill();
}

void Solver::continue_descent(Sample sample) {
    const Extended fall = height(best_) - height(sample);
    const bool levels_off = fall < 1e-3 * height(best_) && fall < height(other_) - height(best_);
    if (levels_off || ++steps_ >= max_descent_steps) return start_survey();
    other_ = std::exchange(best_, sample);
    step_downhill();
}

/// A secant step, cut short if it is wild and stretched if the last few have crept.
void Solver::step_downhill() {
    const Extended start = place(best_);
    const Extended last = start - place(other_);
    const Extended value{best_.value};
    const Extended secant = last * value / (Extended{other_.value} - value);
    const Extended target = start + secant;
    const bool is_straight = steps_ > 0 && abs(target - Extended{target_}) < 0.05 * abs(secant);
    target_ = target.number();

    double growth = (secant / last).clamped();
    streak_ =
        growth > 0.5 || streak_ >= creeping_steps ? static_cast<std::uint8_t>(streak_ + 1) : 0;
    if (streak_ >= creeping_steps) growth = std::max(growth, 2.0);
    if (!is_straight) growth = std::min(growth, steps_ < 8 ? 10.0 : 1000.0);
    // Going a little too far brackets the root before the rounding errors of f can hide it.
    const Number x = (start + last * (growth * (1 + 1e-6))).number();
    next_ = stepped(x, last < 0 ? -100 : 100);
    stage_ = Stage::descent;
}

/// Acts on the end of an inspection.
void Solver::take_verdict() {
    adopt_verdict();
    const bool is_root = verdict_ == Verdict::root;
    const bool is_between = is_root && guesses_.low <= answer_.x && answer_.x <= guesses_.high;
    if (is_between) return finish();
    if (stage_ == Stage::survey) return step_in_survey();
    if (is_root && stage_ == Stage::descent && bends_one_way()) return start_check();
    start_survey();
}

/// A root gives way only to a nearer one. For want of a root, the first lesser finding is kept if a
/// real calculator might give it too: not a pole outside the guesses, nor a jump or an underflow
/// that only the survey reached.
bool Solver::is_better(Verdict found, Number x) const {
    if (verdict_ != Verdict::nothing) {
        return found == Verdict::root &&
               (verdict_ != Verdict::root ||
                guesses_.distance_to(x) < guesses_.distance_to(answer_.x));
    }
    if (found == Verdict::pole) return stage_ == Stage::second_guess;
    if (found == Verdict::jump) return stage_ != Stage::survey;
    if (found == Verdict::flat) return stage_ != Stage::survey || !is_near_underflow(answer_.value);
    return found != Verdict::nothing;
}

void Solver::adopt_verdict() {
    const Verdict found = inspection_.verdict();
    const Number x = inspection_.best().x;
    if (!is_better(found, x)) {
        if (x == answer_.x) survey_.set_floor(size_of(answer_.value));
        return;
    }
    verdict_ = found;
    answer_ = inspection_.best();
    previous_ = inspection_.second_best();
    if (found == Verdict::root && stage_ == Stage::survey) survey_.limit_to(x);
}

/// True if the slope changes steadily from the far guess to the root, as it would not if the
/// descent had jumped over a wave.
bool Solver::bends_one_way() const {
    if (middle_.x == far_.x) return true;
    const Extended between = slope(middle_, near_);
    const Extended turning = (between - slope(far_, middle_)) * (slope(near_, answer_) - between);
    return turning >= -1e-6 * between * between;
}

void Solver::start_check() {
    if (guesses_.distance_to(answer_.x) <= guesses_.span()) return finish();
    stage_ = Stage::check;
    steps_ = 0;
    step_in_check();
}

void Solver::step_in_check() {
    if (steps_ >= check_shares.size()) return finish();
    const Sample origin = steps_ < first_check_behind ? near_ : far_;
    if (steps_ == 0 || steps_ == first_check_behind) best_ = origin;
    next_ = (place(origin) + check_shares[steps_] * offset(near_, answer_)).number();
}

/// |f| must fall all the way to the root, and rise on the other side.
void Solver::continue_check(Reading reading) {
    const Sample sample{next_, reading.value_or(Number{})};
    const bool is_out_of_order =
        steps_ < first_check_behind ? is_lower(best_, sample) : is_lower(sample, best_);
    if (sample.value.is_zero() || signs_differ(sample, best_) || is_out_of_order) {
        return start_survey();
    }
    best_ = sample;
    ++steps_;
    step_in_check();
}

void Solver::start_survey() {
    // A pole or a jump between the guesses is what they asked for, unless a root is there too.
    const bool is_bracketed =
        stage_ == Stage::second_guess && (verdict_ == Verdict::pole || verdict_ == Verdict::jump);
    survey_ = Survey{guesses_, verdict_ == Verdict::root ? guesses_.distance_to(answer_.x)
                               : is_bracketed            ? 0
                                                         : 4 * Extended{largest_number}};
    stage_ = Stage::survey;
    step_in_survey();
}

void Solver::step_in_survey() {
    const std::optional<Number> x = survey_.advance();
    if (!x || evaluations_ >= max_seeking_evaluations) return finish();
    next_ = *x;
}

void Solver::finish() {
    stage_ = has_number_between(next_, answer_.x) ? Stage::confirmation : Stage::finished;
    next_ = answer_.x;
}

}  // namespace hp32::numerical
