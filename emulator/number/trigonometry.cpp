#include "emulator/number/trigonometry.h"

#include "emulator/number/filter/trigonometry.h"
#include "emulator/number/method/arcs.h"
#include "emulator/number/method/rotation.h"

namespace hp32 {
namespace {

using method::to_long;

bool is_beyond_one(Number x) {
    return x.is_small_integer() ? magnitude(x.word()) > 1 : x.scale() > -Number::digits;
}

}  // namespace

[[gnu::flatten]] Outcome sine(Number x, AngleMode mode) {
    return filter::answer(filter::sine(filter::circle_at(x, mode)), [=] {
        return rounded(method::Rotation{to_long(x), mode}.sine());
    });
}

[[gnu::flatten]] Outcome cosine(Number x, AngleMode mode) {
    return filter::answer(filter::cosine(filter::circle_at(x, mode)), [=] {
        return rounded(method::Rotation{to_long(x), mode}.cosine());
    });
}

[[gnu::flatten]] Outcome tangent(Number x, AngleMode mode) {
    return filter::answer(filter::tangent(filter::circle_at(x, mode)), [=] {
        const std::optional<method::Long> slope = method::Rotation{to_long(x), mode}.tangent();
        return slope ? rounded(*slope) : failure(MathError::invalid_data);
    });
}

[[gnu::flatten]] Outcome arc_sine(Number x, AngleMode mode) {
    if (is_beyond_one(x)) return failure(MathError::invalid_data);
    return filter::answer(filter::arc_sine(x, mode),
                          [=] { return rounded(method::arc_sine(to_long(x), mode)); });
}

[[gnu::flatten]] Outcome arc_cosine(Number x, AngleMode mode) {
    if (is_beyond_one(x)) return failure(MathError::invalid_data);
    return filter::answer(filter::arc_cosine(x, mode),
                          [=] { return rounded(method::arc_cosine(to_long(x), mode)); });
}

[[gnu::flatten]] Outcome arc_tangent(Number x, AngleMode mode) {
    return filter::answer(filter::arc_tangent(x, mode),
                          [=] { return rounded(method::arc_tangent(to_long(x), mode)); });
}

[[gnu::flatten]] PairOutcome to_polar(Number y, Number x, AngleMode mode) {
    return filter::answer(
        filter::to_polar(y, x, mode),
        [=] { return rounded(method::distance(to_long(y), to_long(x))); },
        [=] { return rounded(method::angle_of(to_long(y), to_long(x), mode)); });
}

[[gnu::flatten]] PairOutcome to_rectangular(Number angle, Number radius, AngleMode mode) {
    return filter::answer(
        filter::to_rectangular(filter::circle_at(angle, mode), {value_of(radius)}),
        [=] { return rounded(method::to_rectangular(to_long(angle), to_long(radius), mode)); });
}

}  // namespace hp32
