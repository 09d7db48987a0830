#include "emulator/number/doubles.h"

namespace hp32 {

constexpr std::array<double, Number::tag_count> tag_factors =
    table_of<Number::tag_count>([](int tag) {
        const int scale = Number::scale_of_tag(tag);
        return magnitude(scale) <= 70 ? double_power_of_ten(scale) : unknown;
    });

constexpr std::array<double, binade_count> binade_factors = table_of<binade_count>([](int binade) {
    const int decade = decade_of_binade(binade);
    return magnitude(decade) <= 140 ? double_power_of_ten(Number::digits - 1 - decade) : unknown;
});

}  // namespace hp32
