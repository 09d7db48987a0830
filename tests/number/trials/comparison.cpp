#include "tests/number/trials/comparison.h"

#include <fmt/format.h>

#include "emulator/number/approximate.h"
#include "emulator/number/arithmetic.h"
#include "emulator/number/ordinal.h"

namespace hp32::trials {
namespace {

/// Random arguments: mostly everyday ones, but also short, extreme and delicate ones.
class Source {
  public:
    explicit Source(std::uint64_t seed) : state_{seed} {}

    std::int64_t between(std::int64_t least, std::int64_t most) {
        // SplitMix64, since the library's engines would take much of the time.
        std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15;
        bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
        bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
        const auto span = static_cast<std::uint64_t>(most - least + 1);
        return least + static_cast<std::int64_t>(Unsigned128{bits ^ bits >> 31} * span >> 64);
    }

    bool one_in(int count) { return between(1, count) == 1; }

    Arguments arguments_for(const Function& function) {
        Arguments a{.mode = static_cast<AngleMode>(between(0, 2))};
        const int most = function.domain == Domain::within_one ? -1
                         : function.domain == Domain::growth   ? 0
                                                               : 2;
        for (int index = 0; index < function.arity; ++index) a.values[index] = number(most);
        if (function.domain == Domain::angle && one_in(4)) a.values[0] = near_axis(a.mode);
        if (function.domain == Domain::power) {
            a.values[1] = one_in(3) ? Number::integer(between(-40, 40)) : number(0);
        }
        if (function.domain == Domain::total && !one_in(4)) a.values[0] = sized(0, 8);
        if (function.domain == Domain::selection) {
            const std::int64_t n =
                between(0, ten_to[one_in(2) ? between(1, 3) : between(3, 12)] - 1);
            const std::int64_t k = between(0, std::min<std::int64_t>(n, one_in(16) ? 70 : 12));
            a.values = {Number::integer(n), Number::integer(n < 100 && one_in(4) ? n - k : k)};
        }
        return a;
    }

  private:
    Number sized(int least_exponent, int most_exponent) {
        // Small leading digits are where chopping loses most, and large ones where it shows most.
        std::int64_t digits = between(
            least_coefficient, one_in(3) ? 2 * least_coefficient : Number::coefficient_limit - 1);
        if (one_in(8)) digits -= digits % ten_to[between(1, 11)];
        const auto exponent = static_cast<int>(between(least_exponent, most_exponent));
        return pack(one_in(2) ? digits : -digits, exponent - Number::digits + 1).value;
    }

    Number number(int most_exponent) {
        switch (between(0, 31)) {
            case 0: return sized(-499, 499);
            case 1: return sized(-80, 80);
            case 2: return Number::integer(between(-3, 3));
            case 3:
            case 4: return add(one_in(2) ? one : -one, sized(-12, -1)).value;
            case 5:
            case 6:
            case 7: return sized(-14, 14);
            case 8:
            case 9: return sized(-8, most_exponent + 2);
            default: return sized(-2, most_exponent);
        }
    }

    Number near_axis(AngleMode mode) {
        constexpr std::array<double, 3> eighths{45, filter::half_turn / 4, 50};
        const auto count = static_cast<double>(between(-16, 16));
        return nearest_number(count * eighths[static_cast<int>(mode)] + to_double(sized(-11, 0)));
    }

    std::uint64_t state_;
};

/// Moves one argument a little, so that a part of the result falls on a rounding boundary or at
/// one of the points where the filter stops answering.
void aim(const Function& function, Arguments& a, Source& source) {
    if (function.domain == Domain::selection || is_failure(function.actual(a).error)) return;
    constexpr int steps = 96;
    Number& moved = a.values[source.between(0, function.arity - 1)];
    const std::int64_t start = ordinal(moved);
    const std::int64_t stride = source.between(1, 64);
    const filter::EstimatePair first = function.estimate(a);
    const auto part = std::isnan(first.y.value) || source.one_in(2) ? &filter::EstimatePair::x
                                                                    : &filter::EstimatePair::y;
    const filter::Estimate near = first.*part;
    if (std::isnan(scaling_of(near.value).digits)) return;
    moved = number_at(start + steps * stride);
    if (is_failure(function.actual(a).error)) return;

    const double factor = scaling_of(near.value).factor;
    const double slope = ((function.estimate(a).*part).value - near.value) * factor / steps;
    if (!(std::abs(slope) < 1e9)) return;
    const double target = static_cast<double>(source.between(-1, 1)) * near.margin - near.bias;
    const double position = (near.value - target) * factor - 0.5;
    // Only the fraction matters, so it is kept in 32 bits that wrap round.
    const auto fraction = [](double value) {
        return static_cast<std::uint32_t>(nearest_integer((value - nearest_whole(value)) * 0x1p32));
    };
    if (!(std::abs(position) < 1e13)) return;
    std::uint64_t best = UINT64_MAX;
    const std::uint32_t advance = fraction(slope);
    for (std::uint32_t step = 0, offset = fraction(position); step < steps;
         ++step, offset += advance) {
        best = std::min(best, std::uint64_t{std::min(offset, -offset)} << 8 | step);
    }
    moved = number_at(start + static_cast<std::int64_t>(best % 256) * stride);
}

/// Where the method's result lies in the band, from -1 to 1, or 0 if the filter has no band.
double place_in_band(method::Long result, const filter::Estimate& estimate) {
    const int places = estimate.scale - result.decimal().scale;
    if (std::isnan(scaling_of(estimate.value).digits) || result.is_zero() ||
        magnitude(result.exponent) > Number::max_exponent ||
        magnitude(places) > double_power_limit) {
        return 0;
    }
    const double factor = double_power_of_ten(places);
    const double error =
        static_cast<double>(result.mantissa) - estimate.value * factor - estimate.bias * factor;
    return error == 0 ? 0 : (result.is_negative() ? -error : error) / (estimate.margin * factor);
}

std::string described(const Function& function, const Arguments& a) {
    std::string text = fmt::format("{} in mode {} of", function.name, static_cast<int>(a.mode));
    for (int index = 0; index < function.arity; ++index) {
        text += fmt::format(" {}E{}", a[index].coefficient(), a[index].scale());
    }
    return text;
}

}  // namespace

Comparison compare_with_method(const Function& function, std::int64_t count, std::uint64_t seed) {
    Comparison found;
    Source source{seed};
    while (found.tried < count) {
        Arguments a = source.arguments_for(function);
        if (found.tried % 2 != 0) aim(function, a, source);
        const PairOutcome actual = function.actual(a);
        if (is_failure(actual.error)) continue;
        const method::LongPair result = function.method(a);
        const filter::EstimatePair estimate = function.estimate(a);
        const PairOutcome expected = rounded(result);
        bool is_right = actual.x == expected.x && actual.y == expected.y;
        bool is_near = false;
        bool is_answered = true;
        for (const auto& [part, band] : {std::pair{result.x, estimate.x}, {result.y, estimate.y}}) {
            if (part.is_zero()) continue;
            const std::int64_t guard = magnitude(part.mantissa) % 1000;
            is_near = is_near || (guard >= 490 && guard < 510);
            is_answered = is_answered && filter::certain_digits(band).coefficient != 0;
            // A result that ends in 000 may have been rounded by the method itself.
            const double place = guard == 0 ? 0 : place_in_band(part, band);
            found.lowest = std::max(found.lowest, -place);
            found.highest = std::max(found.highest, place);
            is_right = is_right && !(std::abs(place) > 1);
        }
        ++found.tried;
        found.near_boundary += static_cast<int>(is_near);
        found.answered += static_cast<int>(is_answered);
        if (!is_right && found.faults++ == 0) found.first_fault = described(function, a);
    }
    return found;
}

}  // namespace hp32::trials
