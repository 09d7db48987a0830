#include "emulator/number/integrator.h"

#include <utility>

#include "emulator/number/approximate.h"
#include "emulator/number/binary.h"
#include "emulator/number/ordinal.h"

namespace hp32 {
namespace {

/// Fewer levels agree by chance too often.
constexpr int min_levels = 5;

int level_of(std::int64_t sample) {
    return 63 - std::countl_zero(static_cast<std::uint64_t>(sample) | 1);
}

/// How far a sample lies from its limit, as a share of the range before the substitution.
/// Samples alternate between the limits, so that an odd function cancels exactly.
double inset_of(std::int64_t sample) {
    const std::int64_t count = std::int64_t{1} << level_of(sample);
    return static_cast<double>((sample & (count - 1)) | 1) / static_cast<double>(2 * count);
}

/// What is still to come if the changes go on shrinking as the last two did.
long double remaining_change(long double latest, long double earlier) {
    constexpr long double slowest = 0.95L;
    const long double ratio = latest < earlier * slowest ? latest / earlier : slowest;
    return latest * ratio / (1 - ratio);
}

}  // namespace

Integrator::Integrator(Number lower, Number upper, DisplayFormat accuracy)
    : lower_{lower},
      upper_{upper},
      notation_{static_cast<std::int64_t>(accuracy.notation)},
      places_{accuracy.places},
      sample_{lower == upper ? 0 : 1} {}

bool Integrator::finished() const {
    return sample_ <= 0 || sample_ >= std::int64_t{1} << max_levels;
}

long double Integrator::width() const { return to_long_double(upper_) - to_long_double(lower_); }

Number Integrator::next_x() const {
    if (finished()) return lower_;
    // Measuring from the nearer limit keeps the digits of samples that are close to it.
    const double inset = inset_of(sample_);
    const long double distance = width() * (inset * inset * (3 - 2 * inset));
    const long double x =
        sample_ % 2 == 0 ? to_long_double(lower_) + distance : to_long_double(upper_) - distance;
    return kept_between(nearest_number(x), lower_, upper_);
}

/// Half a unit of the last digit that the display format shows.
long double Integrator::half_unit(Number value) const {
    constexpr int most = Number::digits - 1;
    const int places = notation_ == static_cast<std::int64_t>(Notation::all)
                           ? most
                           : static_cast<int>(std::clamp<std::int64_t>(places_, 0, most));
    if (notation_ == static_cast<std::int64_t>(Notation::fix)) {
        return long_power_of_ten(std::max(-places, exponent_of(value) - most)) / 2;
    }
    return value.is_zero() ? 0 : long_power_of_ten(exponent_of(value) - places) / 2;
}

void Integrator::accept(Number value) {
    if (finished()) return;
    const double inset = inset_of(sample_);
    const double weight = 6 * inset * (1 - inset);
    const long double term = weight * to_long_double(value);
    sum_ += term;
    band_ += weight * half_unit(value);
    const int level = level_of(sample_);
    if (sample_ - (1 << level) < 2) edge_ += std::abs(term);
    if (level_of(++sample_) != level) finish_level(level);
}

/// Adds a row to Romberg's table. Each trapezium estimate is the mean of the one above it and the
/// midpoint estimate, so one table serves both rules.
Integrator::Estimates Integrator::extrapolate(long double mean, int level) {
    long double entry = (row_[0] + mean) / 2;
    long double power_of_four = 1;
    Estimates estimates;
    for (int column = 0; column < std::ssize(row_) && column <= level + 1; ++column) {
        const long double above = std::exchange(row_[column], entry);
        if (column <= level) estimates = {above, 2 * entry - above};
        power_of_four *= 4;
        entry += (entry - above) / (power_of_four - 1);
    }
    return estimates;
}

void Integrator::finish_level(int level) {
    const auto count = static_cast<long double>(1 << level);
    const long double total_weight = count + 0.5L / count;
    const long double band = std::exchange(band_, 0) / total_weight;
    const auto [trapezium, midpoint] = extrapolate(std::exchange(sum_, 0) / count, level);
    const long double change = std::abs(midpoint - estimate_);
    // Midpoints can miss a step or a corner for several levels, but then the two rules differ.
    // The trapezium rule counts the limits as zero, so it is no guide where f is unbounded.
    const bool is_bounded = edge_ <= 0.75L * earlier_edge_;
    const long double gap = is_bounded ? 2 * std::abs(midpoint - trapezium) : 0;
    const long double doubt = std::max({change, change_, remaining_change(change, change_), gap});
    earlier_edge_ = std::exchange(edge_, 0);
    estimate_ = midpoint;
    change_ = change;
    uncertainty_ = doubt <= band ? band : band + 2 * doubt;
    if (doubt <= band && level + 1 >= min_levels) sample_ = 0;
}

Outcome Integrator::integral() const {
    const long double area = estimate_ * width();
    return std::abs(area) >= 1e500L ? overflowed(area < 0) : Outcome{nearest_number(area)};
}

Number Integrator::uncertainty() const {
    const Number area = integral().value;
    // The answer's own rounding to 12 digits can exceed the band when every digit is asked for.
    const long double last_digit = area.is_zero() ? 0 : long_power_of_ten(normalized(area).scale);
    return nearest_number(std::max(std::abs(uncertainty_ * width()), last_digit));
}

}  // namespace hp32
