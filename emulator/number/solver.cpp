#include "emulator/number/solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "emulator/number/approximate.h"
#include "emulator/number/ordinal.h"

namespace hp32 {
namespace {

using Sample = Solver::Sample;

/// Without a change of sign the search ends here, which leaves enough to close any bracket.
constexpr int max_searching_evaluations = 400;
constexpr int max_descent_steps = 120;
/// After this many slow secant steps in a row, each step doubles until one overshoots.
constexpr int creeping_steps = 6;
/// A bracket that is still open after this many steps spans many decades, or holds zero.
constexpr int plain_halvings = 30;
constexpr int zero_probes = 4;
constexpr int survey_rungs = 24;
constexpr int both_sides = 3;
constexpr long double golden_section = 0.382L;
/// The most that a unit in the last digit can be, as a share of the value.
constexpr long double last_digit = 1e-11L;
/// A dip is a root if |f| is `dip_rise` times as great at `dip_distance` numbers from it.
constexpr int dip_distance = 1'000'000;
constexpr int dip_rise = 500;

int side_of(long double x) { return x > 0 ? 1 : (x < 0 ? 2 : 0); }

long double place(Sample sample) { return to_long_double(sample.x); }
long double height(Sample sample) { return std::abs(to_long_double(sample.value)); }
bool is_lower(Sample left, Sample right) { return size_of(left.value) < size_of(right.value); }

long double offset(Sample from, Sample to) { return place(to) - place(from); }
long double rise(Sample from, Sample to) {
    return to_long_double(to.value) - to_long_double(from.value);
}

bool signs_differ(Sample left, Sample right) {
    return left.value.is_negative() != right.value.is_negative();
}

/// From `best` to where the line through both samples meets zero. Their values must differ.
long double secant_step(Sample best, Sample other) {
    return -to_long_double(best.value) * offset(best, other) / rise(best, other);
}

/// The same for x as a quadratic in f, or for the line if the values are not all different.
long double interpolated_step(Sample best, Sample other, Sample third) {
    if (third.value == best.value || third.value == other.value) return secant_step(best, other);
    return (secant_step(best, other) * to_long_double(third.value) -
            secant_step(best, third) * to_long_double(other.value)) /
           rise(other, third);
}

/// From `best` to the vertex of the parabola through three samples. Not finite if they are in line.
long double vertex_step(Sample best, Sample other, Sample third) {
    const long double first = offset(best, other) * rise(best, third);
    const long double second = offset(best, third) * rise(best, other);
    return (offset(best, other) * first - offset(best, third) * second) / (2 * (first - second));
}

/// A step most of the way to zero, and further still while f is shrinking as fast as x.
long double towards_zero(Sample best, Sample other) {
    const long double shrinkage =
        std::min(std::abs(place(other) / place(best)), height(other) / height(best));
    return place(best) / std::max(16.0L, 4 * shrinkage);
}

/// Chandrupatla's test that x, as a quadratic in f, has no turning point inside the bracket.
bool is_monotonic(Sample best, Sample other, Sample third) {
    const auto [inner, opposite] =
        signs_differ(best, third) ? std::pair{other, best} : std::pair{best, other};
    const long double along = offset(opposite, inner) / offset(opposite, third);
    const long double up = rise(opposite, inner) / rise(opposite, third);
    return up * up < along && (1 - up) * (1 - up) < 1 - along;
}

/// Halves the interval, or the count of numbers in it once plain halving has proved too slow.
Number middle_of(Number left, Number right, bool by_count) {
    if (!by_count) return nearest_number((to_long_double(left) + to_long_double(right)) / 2);
    if (sign_of(left.coefficient()) * sign_of(right.coefficient()) < 0) return {};
    return number_at((ordinal(left) + ordinal(right)) / 2);
}

/// A second guess near the first. It is nearer zero, as more domains end outwards than inwards.
Number nudged(Number guess) {
    if (guess.is_zero()) return Number::scaled(least_coefficient, -14);
    const Number nearby = nearest_number(to_long_double(guess) * 0.999L);
    return nearby == guess ? Number{} : nearby;
}

}  // namespace

Solver::Solver(Number first_guess, Number second_guess)
    : first_guess_{first_guess},
      second_guess_{first_guess == second_guess ? nudged(first_guess) : second_guess},
      next_{first_guess},
      best_{first_guess},
      other_{second_guess} {
    enter(Phase::first_guess);
}

Solver::Phase Solver::phase() const {
    const bool is_known = phase_ >= 0 && phase_ <= static_cast<std::int64_t>(Phase::dip);
    return is_known ? static_cast<Phase>(phase_) : Phase::failed;
}

bool Solver::finished() const { return phase() == Phase::failed || phase() == Phase::found; }

void Solver::enter(Phase phase) {
    phase_ = static_cast<std::int64_t>(phase);
    steps_ = 0;
    streak_ = 0;
    mark_ = 0;
}

bool Solver::is_on_known_side(long double x) const { return (sides_ & side_of(x)) != 0; }

/// Counts the steps since an interval was last about halved.
void Solver::note_width(long double width) {
    streak_ = mark_ > 0 && width > mark_ * 0.51L ? streak_ + 1 : 0;
    if (streak_ == 0) mark_ = width;
}

void Solver::accept(Number value) {
    if (finished()) return;
    // A damaged memory file may have put anything in the counters.
    for (std::int64_t* counter : {&evaluations_, &steps_, &streak_}) {
        *counter = std::clamp<std::int64_t>(*counter, 0, max_evaluations);
    }
    ++evaluations_;
    ++steps_;
    sides_ |= side_of(static_cast<long double>(next_.coefficient()));
    take({next_, value});
    const int limit = phase() == Phase::bracket ? max_evaluations : max_searching_evaluations;
    if (!finished() && evaluations_ >= limit) enter(Phase::failed);
}

void Solver::take(Sample sample) {
    if (sample.value.is_zero()) {
        other_ = std::exchange(best_, sample);
        return enter(Phase::found);
    }
    if (phase() == Phase::first_guess) {
        best_ = sample;
        next_ = second_guess_;
        return enter(Phase::second_guess);
    }
    if (phase() == Phase::bracket) return continue_bracket(sample);
    if (signs_differ(sample, best_)) return start_bracket(sample);
    if (phase() == Phase::descent) return continue_descent(sample);
    if (phase() == Phase::valley) return continue_valley(sample);
    if (phase() == Phase::survey) return continue_survey(sample);
    if (phase() == Phase::second_guess) return start_descent(sample);
    return height(sample) >= dip_rise * height(best_) ? enter(Phase::found) : start_survey();
}

void Solver::start_descent(Sample sample) {
    other_ = is_lower(sample, best_) ? std::exchange(best_, sample) : sample;
    if (other_.value == best_.value) return start_survey();
    enter(Phase::descent);
    step_downhill();
}

void Solver::continue_descent(Sample sample) {
    if (is_lower(best_, sample)) {
        third_ = sample;
        enter(Phase::valley);
        return step_in_valley();
    }
    other_ = std::exchange(best_, sample);
    constexpr int longest_flat = 20;
    const bool is_stuck = best_.value == other_.value && streak_ >= longest_flat;
    if (is_stuck || steps_ >= max_descent_steps) return start_survey();
    step_downhill();
}

/// A secant step, cut short if it is wild and stretched if the last few have crept.
void Solver::step_downhill() {
    const long double last = offset(other_, best_);
    const bool is_flat = best_.value == other_.value;
    const long double secant = is_flat ? 8 * last : secant_step(best_, other_);
    streak_ = secant / last > 0.5L || streak_ >= creeping_steps ? streak_ + 1 : 0;
    // A step that is too short would show only the rounding errors of f.
    const long double shortest = std::min(std::abs(place(best_) / last), 1.0L) * 1e-6L;
    const long double least_growth = streak_ >= creeping_steps ? 2 : shortest;
    long double target = place(best_) + last * std::clamp(secant / last, least_growth, 100.0L);
    if (!is_on_known_side(target) && !is_flat && !may_cross_zero(place(best_) + secant)) {
        target = towards_zero(best_, other_);
    }
    next_ = nearest_number(target);
    if (next_ == best_.x) next_ = number_at(ordinal(best_.x) + (last < 0 ? -1 : 1));
    if (next_ == best_.x) start_survey();
}

/// Logarithms and roots end at zero. A step across it is put off while each nearer look at f moves
/// the target much closer to zero, as it does for them and does not for a root on the far side.
bool Solver::may_cross_zero(long double secant_target) {
    if (best_.x.is_zero()) return true;
    if (is_on_known_side(secant_target)) return false;
    const long double overshoot = std::abs(secant_target);
    const long double earlier = std::exchange(mark_, overshoot);
    return earlier > 0 && overshoot > 0.75L * earlier;
}

void Solver::continue_valley(Sample sample) {
    const bool is_towards_other = (sample.x < best_.x) == (other_.x < best_.x);
    if (is_lower(sample, best_)) {
        (is_towards_other ? third_ : other_) = std::exchange(best_, sample);
    } else {
        (is_towards_other ? other_ : third_) = sample;
    }
    step_in_valley();
}

/// Parabolic steps, with a golden section whenever they fail to narrow the valley.
void Solver::step_in_valley() {
    if (is_lower(third_, other_)) std::swap(other_, third_);
    const bool other_has_room = has_number_between(best_.x, other_.x);
    const bool third_has_room = has_number_between(best_.x, third_.x);
    const long double depth = height(third_) - height(best_);
    if (!other_has_room && !third_has_room) {
        return depth >= height(best_) ? examine_dip() : start_survey();
    }
    if (depth <= height(best_) * last_digit) return start_survey();

    note_width(std::abs(offset(other_, third_)));
    const Sample far =
        std::abs(offset(best_, other_)) > std::abs(offset(best_, third_)) ? other_ : third_;
    long double step = vertex_step(best_, other_, third_);
    if (streak_ >= 2 || !std::isfinite(step)) step = offset(best_, far) * golden_section;
    const bool is_towards_other =
        other_has_room && (!third_has_room || step * offset(best_, other_) > 0);
    const Sample side = is_towards_other ? other_ : third_;
    // As in a descent, a step that is too short would tell nothing.
    const long double share = std::max(step / offset(best_, side), 1e-4L);
    next_ =
        kept_between(nearest_number(place(best_) + share * offset(best_, side)), best_.x, side.x);
}

/// A double root that lies between two numbers has a steep rise on its gentler side too.
void Solver::examine_dip() {
    next_ = number_at(ordinal(best_.x) + (other_.x < best_.x ? -dip_distance : dip_distance));
    enter(Phase::dip);
}

void Solver::start_survey() {
    enter(Phase::survey);
    step_in_survey();
}

void Solver::continue_survey(Sample sample) {
    if (height(sample) < height(best_) * (1 - 100 * last_digit)) return start_descent(sample);
    // Each probe is a hundred times nearer zero. If f settles as fast, it is smooth across zero.
    const long double change = std::abs(rise(third_, sample));
    const long double noise = height(sample) * 2 * last_digit;
    if (steps_ == 1 + zero_probes && change <= mark_ / 80 + noise) sides_ = both_sides;
    mark_ = change;
    third_ = sample;
    step_in_survey();
}

/// Tries between the guesses, then close to zero, then outwards on alternate sides.
void Solver::step_in_survey() {
    const long double first = to_long_double(first_guess_);
    const long double second = to_long_double(second_guess_);
    const long double centre = (first + second) / 2;
    const long double reach = std::max(std::abs(first - second), std::abs(centre) / 4);
    const std::int64_t outward = steps_ - 1 - zero_probes;
    if (outward >= std::int64_t{2} * survey_rungs) return enter(Phase::failed);
    if (outward < 0) {
        const long double start = centre == 0 ? reach / 4 : centre;
        next_ = nearest_number(start / static_cast<long double>(ten_to[2 * steps_]));
        return;
    }
    // The distance doubles at first, and then grows faster.
    const auto rung = static_cast<int>(outward / 2);
    const long double factor = std::ldexp(1.0L, rung + 3 * std::max(rung - survey_rungs / 2, 0));
    const long double x = centre + (outward % 2 == 0 ? reach : -reach) * factor;
    next_ = nearest_number(is_on_known_side(x) ? x : centre / (2 * factor));
}

void Solver::start_bracket(Sample sample) {
    third_ = best_;
    other_ = sample;
    enter(Phase::bracket);
    step_in_bracket();
}

void Solver::continue_bracket(Sample sample) {
    third_ = std::exchange(signs_differ(sample, best_) ? other_ : best_, sample);
    step_in_bracket();
}

/// Interpolates where that looks safe, unless three steps have failed to halve the bracket.
void Solver::step_in_bracket() {
    if (is_lower(other_, best_)) std::swap(best_, other_);
    if (!has_number_between(best_.x, other_.x)) return enter(Phase::found);
    const auto count = static_cast<long double>(magnitude(ordinal(best_.x) - ordinal(other_.x)));
    const bool by_count = steps_ >= plain_halvings;
    const long double width = by_count ? count : std::abs(offset(best_, other_));
    if (steps_ == plain_halvings) mark_ = 0;
    note_width(width);

    const bool is_trusted = streak_ < 3 && (steps_ == 0 || is_monotonic(best_, other_, third_));
    const Number x = is_trusted
                         ? nearest_number(place(best_) + interpolated_step(best_, other_, third_))
                         : middle_of(best_.x, other_.x, by_count);
    next_ = kept_between(x, best_.x, other_.x);
}

}  // namespace hp32
