#pragma once

#include <cstdlib>
#include <random>
#include <string>

#include "tests/number/reference.h"

namespace hp32::reference {

/// How many cases a property tries. HP32_SAMPLE_FACTOR multiplies it for a longer run.
inline int cases(int usual) {
    const char* factor = std::getenv("HP32_SAMPLE_FACTOR");
    return factor == nullptr ? usual : usual * std::stoi(factor);
}

/// Seeded arguments, rich in short numbers, runs of nines and near powers of ten.
class Sampler {
  public:
    std::int64_t between(std::int64_t least, std::int64_t most) {
        return least + static_cast<std::int64_t>(engine_() % (most - least + 1));
    }

    /// Positive, with an exponent in the range.
    Number positive(int least_exponent, int most_exponent) {
        const auto exponent = static_cast<int>(between(least_exponent, most_exponent));
        return half_even(mantissa() * ten_power(exponent - 11)).value;
    }

    Number either_sign(int least_exponent, int most_exponent) {
        const Number size = positive(least_exponent, most_exponent);
        return between(0, 1) == 0 ? size : -size;
    }

    /// Mostly of everyday size, but also zero, large, small and at the ends of the range.
    Number any() {
        switch (between(0, 19)) {
            case 0: return Number::integer(between(-2, 2));
            case 1: return Number::integer(between(-1000, 1000));
            case 2: return either_sign(-499, 499);
            case 3: return between(0, 1) == 0 ? either_sign(-499, -495) : either_sign(495, 499);
            case 4: return either_sign(-80, 80);
            case 5:
            case 6:
            case 7: return either_sign(-14, 14);
            default: return either_sign(-2, 2);
        }
    }

  private:
    std::int64_t power_of_ten_up_to(int exponent) {
        std::int64_t power = 1;
        for (std::int64_t left = between(0, exponent); left > 0; --left) power *= 10;
        return power;
    }

    std::int64_t mantissa() {
        constexpr std::int64_t least = 100'000'000'000;
        const std::int64_t full = between(least, 10 * least - 1);
        const std::int64_t unit = power_of_ten_up_to(11);
        switch (between(0, 7)) {
            case 0: return least + full % unit;
            case 1: return 10 * least - 1 - full % unit;
            case 2: return full - full % unit;
            case 3: return full - full % unit + unit / 2;
            default: return full;
        }
    }

    std::mt19937_64 engine_{32};
};

}  // namespace hp32::reference
