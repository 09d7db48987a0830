#pragma once

#include <array>

#include "emulator/machine/operand.h"
#include "emulator/number/number.h"
#include "emulator/number/statistics.h"

namespace hp32 {

struct Variables {
    std::array<Number, last_register + 1> values{};
    /// True from Σ+ until CLΣ, for which time a 32S sets aside room for all six sums.
    bool sums_in_use = false;

    Number& operator[](Register number) { return values[number]; }
    Number operator[](Register number) const { return values[number]; }

    [[nodiscard]] Sums sums() const {
        const Number* sum = &values[first_sum];
        return {sum[0], sum[1], sum[2], sum[3], sum[4], sum[5]};
    }

    void set_sums(const Sums& sums) {
        values[first_sum] = sums.n;
        values[first_sum + 1] = sums.x;
        values[first_sum + 2] = sums.y;
        values[first_sum + 3] = sums.xx;
        values[first_sum + 4] = sums.yy;
        values[first_sum + 5] = sums.xy;
    }

    friend bool operator==(const Variables&, const Variables&) = default;
};

}  // namespace hp32
