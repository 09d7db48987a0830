#include "emulator/number/search/inspection.h"

#include <algorithm>
#include <utility>

namespace hp32::numerical {
namespace {

/// A bracket that is still open after this many steps spans many decades, or holds zero.
constexpr int plain_halvings = 30;
/// The same for an edge, which is often at zero. After this many it is left if |f| rises.
constexpr int plain_edge_halvings = 8;
/// Enough to close any bracket. A valley that needs more is noise.
constexpr int max_inspection_steps = 250;
constexpr double golden_section = 0.382;
/// The most that a unit in the last digit can be, as a share of the value.
constexpr double last_digit_share = 1e-11;
/// A change of sign is a root if |f| is greater this share of x away.
constexpr double crossing_window = 1e-6;

/// A point of the graph, in units that put a bracket's better end at (0, 1) and the other at x = 1.
struct Point {
    double x = 0;
    double y = 0;
};

constexpr Point best_point{0, 1};

/// Where the root is if x is a quadratic in y, or a line if the values are not all different.
double interpolated_root(Point other, Point third) {
    const double secant = 1 / (1 - other.y);
    if (third.y == 1 || third.y == other.y) return secant;
    return (secant * third.y - third.x / (1 - third.y) * other.y) / (third.y - other.y);
}

/// Chandrupatla's test that x, as a quadratic in y, has no turning point inside the bracket.
bool is_monotonic(Point other, Point third) {
    const Point inner = third.y < 0 ? other : best_point;
    const Point opposite = third.y < 0 ? best_point : other;
    if (third.x == opposite.x || third.y == opposite.y) return false;
    const double along = (inner.x - opposite.x) / (third.x - opposite.x);
    const double up = (inner.y - opposite.y) / (third.y - opposite.y);
    return up * up < along && (1 - up) * (1 - up) < 1 - along;
}

/// From `best` to the vertex of the parabola through three samples.
Extended vertex_step(Sample best, Sample other, Sample third) {
    const Extended first = offset(best, other) * rise(best, third);
    const Extended second = offset(best, third) * rise(best, other);
    return (offset(best, other) * first - offset(best, third) * second) / (2 * (first - second));
}

/// Halves the interval, or the count of numbers in it once plain halving has proved too slow.
Number middle_of(Number left, Number right, bool by_count) {
    if (!by_count) {
        return kept_between(((Extended{left} + Extended{right}) * 0.5).number(), left, right);
    }
    if (sign_of(left.coefficient()) * sign_of(right.coefficient()) < 0) return {};
    return number_at((ordinal(left) + ordinal(right)) / 2);
}

int direction_from(Number from, Number to) { return to < from ? -1 : 1; }

}  // namespace

void Inspection::enter(Phase phase) {
    phase_ = phase;
    steps_ = 0;
    streak_ = 0;
    width_ = 0;
}

void Inspection::close(Verdict verdict) {
    const Afterwards afterwards = std::exchange(afterwards_, Afterwards::nothing);
    if (verdict != Verdict::root && afterwards == Afterwards::spare_bracket) {
        return start_bracket(spare_, spare_end_);
    }
    if (verdict != Verdict::root && afterwards == Afterwards::approach) {
        return start_flat_edge(spare_, best_.x);
    }
    // Beside a flat stretch that has no root at its edge, the stretch itself is the finding.
    if (verdict == Verdict::nothing && verdict_ == Verdict::flat) {
        best_ = outer_;
    } else {
        verdict_ = verdict;
    }
    enter(Phase::closed);
}

void Inspection::note_width(Extended width) {
    streak_ = width_ > 0 && width > width_ * 0.51 ? static_cast<std::uint8_t>(streak_ + 1) : 0;
    if (streak_ == 0) width_ = width;
}

Extended Inspection::scale_at(Number x) const { return Extended{std::max(size_of(x), unit_)}; }

void Inspection::accept(Reading reading) {
    if (++steps_ > max_inspection_steps) return close(Verdict::nothing);
    switch (phase_) {
        case Phase::bracket: return continue_bracket(reading);
        case Phase::valley:
            // Where f is undefined, the valley has a wall.
            return continue_valley(
                {next_,
                 reading.value_or(best_.value.is_negative() ? -largest_number : largest_number)});
        case Phase::edge:
        case Phase::flat_edge: return continue_edge(reading);
        case Phase::crossing: return judge_crossing(reading ? Sample{next_, *reading} : outer_);
        case Phase::dip: return continue_dip(reading);
        case Phase::zero: return continue_zero(reading);
        default: return close(Verdict::nothing);
    }
}

void Inspection::start_bracket(Sample one_end, Sample other_end) {
    best_ = third_ = outer_ = one_end;
    other_ = other_end;
    has_hole_ = false;
    verdict_ = Verdict::nothing;
    enter(Phase::bracket);
    step_in_bracket();
}

void Inspection::continue_bracket(Reading reading) {
    if (!reading) {
        hole_low_ = has_hole_ ? std::min(hole_low_, next_) : next_;
        hole_high_ = has_hole_ ? std::max(hole_high_, next_) : next_;
        has_hole_ = true;
        return step_in_bracket();
    }
    const Sample sample{next_, *reading};
    if (sample.value.is_zero()) {
        // A zero that the estimates were closing in on needs no more proof, unless f is so small
        // that it may have underflowed.
        const bool is_expected =
            numbers_apart(sample.x, best_.x) < 10'000'000 && !is_near_underflow(best_.value);
        if (!is_expected) return check_zero(sample.x);
        best_ = sample;
        return close(Verdict::root);
    }
    third_ = std::exchange(signs_differ(sample, best_) ? other_ : best_, sample);
    constexpr int clear_of_rounding = 100;
    const std::int64_t here = ordinal(sample.x);
    const std::int64_t apart = magnitude(ordinal(third_.x) - here);
    if (apart > clear_of_rounding && apart < magnitude(ordinal(outer_.x) - here)) outer_ = third_;
    has_hole_ = has_hole_ && (best_.x < hole_low_) != (other_.x < hole_low_);
    step_in_bracket();
}

/// Interpolates where that looks safe, unless three steps have failed to halve the bracket.
void Inspection::step_in_bracket() {
    if (is_lower(other_, best_)) std::swap(best_, other_);
    const std::int64_t count = numbers_apart(best_.x, other_.x);
    if (count <= 1) return start_crossing();
    if (has_hole_) {
        if (!step_beside_hole()) start_crossing();
        return;
    }
    const bool by_count = steps_ >= plain_halvings;
    if (steps_ == plain_halvings) width_ = 0;
    const Extended start = place(best_);
    const Extended width = place(other_) - start;
    note_width(by_count ? static_cast<double>(count) : abs(width));

    const Extended value{best_.value};
    const Point other{1, (Extended{other_.value} / value).clamped()};
    const Point third{((place(third_) - start) / width).clamped(),
                      (Extended{third_.value} / value).clamped()};
    if (streak_ < 3 && (steps_ == 0 || is_monotonic(other, third))) {
        // At first there is no third point.
        const double root = interpolated_root(other, steps_ == 0 ? other : third);
        next_ = (start + root * width).number();
        // Counting the numbers is slow, so it is left for when x may not be well inside.
        const bool is_inside = root > 0 && root < 0.99 && next_ != best_.x && next_ != other_.x;
        if (!is_inside) next_ = kept_between(next_, best_.x, other_.x);
    } else {
        next_ = middle_of(best_.x, other_.x, by_count);
    }
}

/// Closes in on the hole from below and then from above. False if both ends are next to it.
bool Inspection::step_beside_hole() {
    const Number low = std::min(best_.x, other_.x);
    const bool is_below = has_number_between(low, hole_low_);
    const Number end = is_below ? low : std::max(best_.x, other_.x);
    const Number hole = is_below ? hole_low_ : hole_high_;
    next_ = hole_low_ == hole_high_ ? stepped(hole, direction_from(hole, end))
                                    : middle_of(end, hole, steps_ >= plain_halvings);
    return has_number_between(end, hole);
}

/// Mostly the ends that were given up show that f falls to zero, and no probe is needed.
void Inspection::start_crossing() {
    const auto apart = static_cast<double>(numbers_apart(outer_.x, best_.x));
    const double windows = apart * last_digit_share / crossing_window;
    const Extended gap = height(best_) + height(other_);
    if (windows < 1e4 && height(outer_) > 4 * std::max(windows, 1.0) * gap) {
        return close(Verdict::root);
    }
    const double away = direction_from(other_.x, best_.x) * crossing_window;
    next_ = (place(best_) + away * scale_at(best_.x)).number();
    enter(Phase::crossing);
}

void Inspection::judge_crossing(Sample probe) {
    // Across a wide hole, only the better end can be a root.
    const bool is_apart = has_hole_ && hole_low_ != hole_high_;
    if (is_apart) other_ = {stepped(best_.x, direction_from(other_.x, best_.x)), best_.value};
    if (height(probe) > 1.5 * (height(best_) + height(other_))) return close(Verdict::root);
    if (2 * height(probe) < height(best_)) return close(Verdict::pole);
    close(is_apart ? Verdict::nothing : Verdict::jump);
}

void Inspection::start_valley(Sample near, Sample low, Sample far, Number floor) {
    best_ = low;
    other_ = near;
    third_ = spare_end_ = far;
    outer_ = is_lower(near, far) ? near : far;
    floor_ = floor;
    verdict_ = Verdict::nothing;
    enter(Phase::valley);
    step_in_valley();
}

void Inspection::continue_valley(Sample sample) {
    if (sample.value.is_zero()) return check_zero(sample.x);
    const bool is_towards_other = (sample.x < best_.x) == (other_.x < best_.x);
    Sample& side = is_towards_other ? other_ : third_;
    if (signs_differ(sample, best_)) {
        // The sign changes on both sides of the sample, and the nearer change may be a pole.
        const bool is_side_far = (side.x < sample.x) == (spare_end_.x < sample.x);
        spare_ = sample;
        spare_end_ = is_side_far ? side : best_;
        afterwards_ = Afterwards::spare_bracket;
        return start_bracket(is_side_far ? best_ : side, sample);
    }
    if (is_lower(sample, best_)) {
        (is_towards_other ? third_ : other_) = std::exchange(best_, sample);
    } else {
        side = sample;
    }
    step_in_valley();
}

/// True if the bottom has come into view, and lies neither near zero nor below the floor.
bool Inspection::is_shallow_valley() const {
    const Extended spread = abs(offset(best_, other_) / offset(best_, third_));
    const Extended drop =
        std::max(abs(rise(best_, other_)) / spread, abs(rise(best_, third_)) * spread);
    return 10 * drop < abs(rise(best_, outer_)) && 8 * drop < height(best_) &&
           height(best_) - 4 * drop > 0.99 * Extended{floor_};
}

/// Parabolic steps, with a golden section whenever they fail to narrow the valley.
void Inspection::step_in_valley() {
    if (is_lower(third_, other_)) std::swap(other_, third_);
    const bool other_has_room = has_number_between(best_.x, other_.x);
    const bool third_has_room = has_number_between(best_.x, third_.x);
    const Extended depth = height(third_) - height(best_);
    if (!other_has_room && !third_has_room) {
        return depth >= height(best_) ? start_dip() : close(Verdict::nothing);
    }
    const bool is_level = steps_ >= 3 && depth <= height(best_) * last_digit_share;
    if (is_level || is_shallow_valley()) return close(Verdict::nothing);

    note_width(abs(offset(other_, third_)));
    const Sample far = abs(offset(best_, other_)) > abs(offset(best_, third_)) ? other_ : third_;
    const Extended step =
        streak_ >= 2 ? offset(best_, far) * golden_section : vertex_step(best_, other_, third_);
    const bool is_towards_other =
        other_has_room && (!third_has_room || step * offset(best_, other_) > 0);
    const Sample side = is_towards_other ? other_ : third_;
    // A step that is too short would show only the rounding errors of f.
    const double share = std::clamp((step / offset(best_, side)).clamped(), 1e-3, 0.5);
    next_ = kept_between((place(best_) + share * offset(best_, side)).number(), best_.x, side.x);
}

void Inspection::start_edge(Sample inside, Number beyond) {
    best_ = inside;
    hole_low_ = beyond;
    verdict_ = Verdict::nothing;
    enter(Phase::edge);
    step_to_edge();
}

void Inspection::start_flat_edge(Sample inside, Number beyond) {
    best_ = inside;
    hole_low_ = beyond;
    outer_ = {beyond, {}};
    verdict_ = Verdict::flat;
    enter(Phase::flat_edge);
    step_to_edge();
}

void Inspection::continue_edge(Reading reading) {
    const Sample sample{next_, reading.value_or(Number{})};
    if (sample.value.is_zero()) {
        if (reading && phase_ == Phase::edge) return check_zero(sample.x);
        if (reading) outer_ = sample;
        hole_low_ = sample.x;
        return step_to_edge();
    }
    if (signs_differ(sample, best_)) return start_bracket(best_, sample);
    const bool is_rising = is_lower(best_, sample);
    best_ = sample;
    if (is_rising && steps_ >= plain_edge_halvings) return close(Verdict::nothing);
    step_to_edge();
}

void Inspection::step_to_edge() {
    if (has_number_between(best_.x, hole_low_)) {
        next_ = middle_of(best_.x, hole_low_, steps_ >= plain_edge_halvings);
        return;
    }
    other_.x = stepped(best_.x, direction_from(hole_low_, best_.x));
    start_dip();
}

/// A root that lies between two numbers, with no change of sign: a double root, or that of
/// SQRT(2-X^2) at the end of its domain. |f| must double in a few steps, and then go on growing.
void Inspection::start_dip() {
    constexpr std::int64_t few_steps = 8;
    next_ = stepped(best_.x, direction_from(best_.x, other_.x) * few_steps);
    enter(Phase::dip);
}

void Inspection::continue_dip(Reading reading) {
    constexpr std::int64_t many_steps = 1'000'000;
    const bool is_far = steps_ > 1;
    if (!reading || height({next_, *reading}) < (is_far ? 300 : 2) * height(best_)) {
        return close(Verdict::nothing);
    }
    if (is_far) return close(Verdict::root);
    next_ = stepped(best_.x, direction_from(best_.x, other_.x) * many_steps);
}

void Inspection::start_zero(Number x, std::optional<Sample> approach) {
    if (approach) {
        spare_ = *approach;
        afterwards_ = Afterwards::approach;
    }
    check_zero(x);
}

void Inspection::check_zero(Number x) {
    best_ = {x, {}};
    verdict_ = Verdict::nothing;
    enter(Phase::zero);
    step_beside_zero();
}

/// Steps 0 and 1 look close above the zero and further above it; steps 2 and 3 look below.
void Inspection::step_beside_zero() {
    const Extended close_scale = Extended{best_.x.is_zero() ? unit_ : size_of(best_.x)};
    // The shares are not round, so that they do not land on another root.
    const Extended away = steps_ % 2 == 0 ? 1.37e-7 * close_scale : 7.31e-3 * scale_at(best_.x);
    next_ = (place(best_) + (steps_ < 2 ? away : -away)).number();
}

void Inspection::continue_zero(Reading reading) {
    const bool was_far = steps_ % 2 == 0;
    if (reading && reading->is_zero()) return was_far ? close(Verdict::flat) : step_beside_zero();
    if (steps_ > 2) return close(Verdict::root);
    steps_ = 2;
    step_beside_zero();
}

}  // namespace hp32::numerical
