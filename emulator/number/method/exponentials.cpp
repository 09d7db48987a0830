#include "emulator/number/method/exponentials.h"

#include "emulator/number/method/levels.h"
#include "emulator/number/method/logarithms.h"

namespace hp32::method {
namespace {

/// ln 10 × 10^18
constexpr Units fine_log_of_ten = 2'302'585'092'994'045'684;
/// Results stop growing at this power of ten, far outside the calculator's range.
constexpr int decade_limit = 20'000;

enum class Care : std::uint8_t { plain, careful };

/// e^|x|, or e^|x| - 1 if that is below 1.
struct Growth {
    Long value;
    bool lacks_one = false;
};

/// Multiplies 1 + rest by the steps' factors, down to level `first`. Gives the excess over 1, in
/// the units of the level before.
Units multiplied_out(const Steps& steps, int first) {
    Units excess = steps.rest;
#pragma GCC unroll 8
    for (int level = last_level; level >= 0; --level) {
        if (level < first) break;
        for (Units left = steps.counts[level]; left > 0; --left) {
            excess += level_one + excess / units_ten_to[level];
        }
        excess /= 10;
    }
    return excess;
}

Growth growth_of(Exponent x, Care care) {
    constexpr Growth greatest{{Long::mantissa_limit - 1, decade_limit - 1}};
    const Long size = x.value.size();
    if (size.is_zero()) return {size, true};
    if (size.exponent > 4) return greatest;
    int decades = 0;
    Units rest = size.mantissa;
    if (size.exponent >= 0) {
        const Unsigned128 fine =
            Unsigned128{rest * 10 + x.next_digit} * units_ten_to[size.exponent + 3];
        decades = static_cast<int>(fine / fine_log_of_ten);
        if (decades >= decade_limit) return greatest;
        rest = (static_cast<Units>(fine) - decades * fine_log_of_ten) / 1000;
    }
    Steps steps = divided_into<log_steps>(rest, std::max(-1 - size.exponent, 0));
    const int first = decades > 0 ? 0 : steps.first_used();
    if (first == level_count) return {care == Care::careful ? pade(size) : size, true};
    if (care == Care::careful) steps.rest = pade(steps.rest);
    const Units excess = multiplied_out(steps, first);
    if (first > 0) return {from_units(excess, first - 1), true};
    return {from_units(excess + Long::least_mantissa, -1 - decades)};
}

/// The value of a whole number, or a stand-in that is too great to be an exponent.
std::optional<int> whole_value(Long x) {
    if (x.exponent < 0) return std::nullopt;
    const std::int64_t unit = ten_to[std::max(Long::digits - 1 - x.exponent, 0)];
    if (x.mantissa % unit != 0) return std::nullopt;
    return static_cast<int>(
        std::clamp<std::int64_t>(x.mantissa / unit, -decade_limit, decade_limit));
}

}  // namespace

Long exponential(Exponent x) {
    const auto [value, lacks_one] = growth_of(x, Care::plain);
    if (!x.value.is_negative()) return lacks_one ? chopped_sum(long_one, value) : value;
    if (lacks_one) return chopped_sum(long_one, -(value / chopped_sum(value, long_one)));
    return value.exponent == decade_limit - 1 ? chopped(1, 1 - decade_limit) : long_one / value;
}

Exponential careful_exponential(Long x) {
    const auto [value, lacks_one] = growth_of({x}, Care::careful);
    if (lacks_one) return {chopped_sum(long_one, value), value};
    return {value, value - long_one};
}

std::optional<Long> exact_power(Long y, Long x) {
    if (y.mantissa != Long::least_mantissa) return std::nullopt;
    const std::optional<int> count = whole_value(x);
    if (!count) return std::nullopt;
    return chopped(1, std::clamp(y.exponent * *count, 1 - decade_limit, decade_limit - 1));
}

Exponent log_of_power(Long y, Long x) {
    const Long log = natural_log(y);
    const Long product = log * x;
    if (product.exponent < 1 || product.exponent == log.exponent + x.exponent) return {product};
    // What was chopped is less than 10^15, so arithmetic modulo 2^64 finds it.
    const Units lost = static_cast<Units>(log.size().mantissa) * x.size().mantissa -
                       product.size().mantissa * level_one;
    return {product, static_cast<int>(lost / Long::least_mantissa)};
}

Long power(Long y, Long x) {
    const std::optional<Long> exact = exact_power(y, x);
    return exact ? *exact : exponential(log_of_power(y, x));
}

}  // namespace hp32::method
