#pragma once

#include <optional>

#include "emulator/number/ordinal.h"
#include "emulator/number/search/extended.h"

namespace hp32::numerical {

/// What a function gave: a value, or none if it raised a maths error.
using Reading = std::optional<Number>;

/// A point of a function's graph.
struct Sample {
    Number x{};
    Number value{};

    template <class Visit>
    void for_each_member(Visit&& visit) {
        visit("x", x);
        visit("f", value);
    }
};

inline Extended place(Sample sample) { return Extended{sample.x}; }
inline Extended height(Sample sample) { return abs(Extended{sample.value}); }
inline Extended offset(Sample from, Sample to) { return place(to) - place(from); }
inline Extended rise(Sample from, Sample to) { return Extended{to.value} - Extended{from.value}; }

/// True if f is nearer zero at `left`.
inline bool is_lower(Sample left, Sample right) {
    return size_of(left.value) < size_of(right.value);
}

/// True for a value so small that a zero beside it may be an underflow.
inline bool is_near_underflow(Number value) { return exponent_of(value) < -250; }

inline bool signs_differ(Sample left, Sample right) {
    return left.value.is_negative() != right.value.is_negative();
}

/// How many steps of the last digit lead from one number to the other.
inline std::int64_t numbers_apart(Number left, Number right) {
    return magnitude(ordinal(left) - ordinal(right));
}

/// The number that is `count` steps of the last digit above x.
inline Number stepped(Number x, std::int64_t count) { return number_at(ordinal(x) + count); }

}  // namespace hp32::numerical
