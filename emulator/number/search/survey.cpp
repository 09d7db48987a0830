#include "emulator/number/search/survey.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hp32::numerical {
namespace {

/// Each step is this share of the distance walked, where the survey is finest.
constexpr double finest_growth = 0.125;
constexpr int max_wobbles = 3;

/// About how many decades a length is above one.
double decades_of(Extended length) { return length == 0 ? 0 : length.logarithm() / 2.3; }

/// How much a length may grow in one step, when it is this many decades from an everyday size.
/// The growth quickens so that the whole range of numbers takes a few hundred steps.
Extended growth_at(double decades_out, double finest) {
    if (decades_out <= 0) return finest;
    if (decades_out <= 4) return 0.5;
    if (decades_out <= 12) return 3;
    return Extended::of({1, static_cast<int>(std::min(decades_out / 4, 500.0))});
}

double decades_from_everyday(Extended length) { return std::abs(decades_of(length)) - 4; }

/// Functions have their detail near zero too, so a stride from x is cut short in its neighbourhood,
/// and lands on zero itself. `heading` is ±1.
Extended stride_near_zero(Extended stride, Extended x, double heading, Extended unit) {
    const Extended least = 1e-3 * unit;
    const Extended growth = growth_at(decades_from_everyday(abs(x)), 2 * finest_growth);
    if (x * heading >= 0) return std::min(stride, std::max(least, abs(x) * growth));
    if (abs(x) <= least) return std::min(stride, abs(x));
    // The cap keeps the rest of x from being lost to rounding.
    return std::min(stride, abs(x) * std::min<Extended>(growth / (1 + growth), 1 - 1e-9));
}

}  // namespace

Extended Guesses::distance_to(Number x) const {
    return x < low ? distance_from(x, low) : x > high ? distance_from(high, x) : 0;
}

Number Guesses::size() const {
    return low.is_zero() && high.is_zero() ? one : std::max(size_of(low), size_of(high));
}

Extended Guesses::span() const {
    if (low != high) return distance_from(low, high);
    return low.is_zero() ? 0.01 : 0.001 * Extended{size()};
}

Survey::Survey(Guesses guesses, Extended limit)
    : guesses_{guesses},
      is_outside_{guesses.low == guesses.high},
      first_stride_{guesses.span() / 32},
      limit_{limit} {
    // Where a root is known already, detail far finer than its distance is not worth the steps.
    const bool is_known = limit < Extended{largest_number};
    if (is_known) {
        first_stride_ = std::max(first_stride_, std::min(limit / 512, 1e3 * first_stride_));
    }
}

Extended Survey::walked(bool low) const {
    const Front& front = fronts_[low];
    return front.steps < 2 ? 0 : abs(distance_from(origin(low), front.last.x));
}

/// The fronts overlap between the guesses. Outside they stop just short of the known root.
Extended Survey::reach() const {
    return is_outside_ ? 0.999 * limit_ : 0.5 * guesses_.span() + first_stride_;
}

bool Survey::is_open(bool low) const {
    const Front& front = fronts_[low];
    const bool is_at_end = front.steps > 2 && size_of(front.last.x) == largest_number;
    return front.wobbles < max_wobbles && !is_at_end && walked(low) < 0.999 * reach();
}

std::optional<Number> Survey::advance() {
    if (!is_outside_ && !is_open(true) && !is_open(false)) {
        is_outside_ = true;
        fronts_ = {};
    }
    is_at_low_ = is_open(true) && (!is_open(false) || walked(true) < walked(false));
    return is_open(is_at_low_) ? std::optional{next_place(is_at_low_)} : std::nullopt;
}

Number Survey::next_place(bool low) const {
    const Front& front = fronts_[low];
    if (front.steps == 0) return (Extended{origin(low)} - heading(low) * first_stride_).number();
    if (front.steps == 1) return origin(low);
    Extended stride = first_stride_;
    if (is_outside_) {
        const Extended length = walked(low) + first_stride_ / finest_growth;
        const double decades_out =
            std::min(decades_of(length / first_stride_) - 6, decades_from_everyday(length));
        stride = std::min(length * growth_at(decades_out, finest_growth), reach() - walked(low));
    }
    const Extended x = place(front.last);
    stride = stride_near_zero(stride, x, heading(low), Extended{guesses_.unit()});
    const Number next = (x + heading(low) * stride).number();
    return next != front.last.x ? next : stepped(next, heading(low) < 0 ? -1 : 1);
}

bool Survey::accept(Number x, Reading reading, Inspection& inspection) {
    Front& front = fronts_[is_at_low_];
    const bool has_started = inspect(front, x, reading, inspection);
    const Sample sample{x, reading.value_or(Number{})};
    if (is_wobble(front, sample)) ++front.wobbles;
    const bool goes_on = front.known > 0 && !signs_differ(front.last, sample);
    front.known = sample.value.is_zero() ? 0 : goes_on ? 2 : 1;
    front.is_undefined = !reading;
    front.before = std::exchange(front.last, sample);
    ++front.steps;
    return has_started;
}

bool Survey::inspect(const Front& front, Number x, Reading reading, Inspection& inspection) const {
    const Sample sample{x, reading.value_or(Number{})};
    const Sample last = front.last;
    const bool had_value = front.known > 0;
    const bool was_zero = front.steps > 0 && !had_value && !front.is_undefined;
    if (!reading) {
        if (!had_value) return false;
        inspection.start_edge(last, x);
    } else if (sample.value.is_zero()) {
        if (was_zero) return false;
        inspection.start_zero(x, had_value ? std::optional{last} : std::nullopt);
    } else if (was_zero) {
        inspection.start_flat_edge(sample, last.x);
    } else if (front.is_undefined) {
        inspection.start_edge(sample, last.x);
    } else if (had_value && signs_differ(last, sample)) {
        inspection.start_bracket(last, sample);
    } else if (front.known > 1 && is_lower(last, front.before) && !is_lower(sample, last)) {
        inspection.start_valley(front.before, last, sample, floor_);
    } else {
        return false;
    }
    return true;
}

bool Survey::is_wobble(const Front& front, Sample sample) const {
    const Extended change = rise(front.last, sample);
    const bool turns = front.known > 1 && change * rise(front.before, front.last) < 0;
    return turns && abs(change) < 0.03 * height(sample) &&
           walked(is_at_low_) > 1e3 * Extended{std::max(guesses_.size(), one)};
}

}  // namespace hp32::numerical
