#include "emulator/number/hyperbolic.h"

#include "emulator/number/filter/hyperbolic.h"
#include "emulator/number/method/hyperbolic.h"

namespace hp32 {

[[gnu::flatten]] Outcome hyperbolic_sine(Number x) {
    return filter::answer(filter::hyperbola_at(x).sine,
                          [=] { return rounded(method::hyperbola_at(method::to_long(x)).sine); });
}

[[gnu::flatten]] Outcome hyperbolic_cosine(Number x) {
    return filter::answer(filter::hyperbola_at(x).cosine,
                          [=] { return rounded(method::hyperbola_at(method::to_long(x)).cosine); });
}

[[gnu::flatten]] Outcome hyperbolic_tangent(Number x) {
    return filter::answer(filter::hyperbola_at(x).tangent(), [=] {
        return rounded(method::hyperbola_at(method::to_long(x)).tangent());
    });
}

[[gnu::flatten]] Outcome inverse_hyperbolic_sine(Number x) {
    return filter::answer(filter::inverse_hyperbolic_sine(x), [=] {
        return rounded(method::inverse_hyperbolic_sine(method::to_long(x)));
    });
}

[[gnu::flatten]] Outcome inverse_hyperbolic_cosine(Number x) {
    if (x < one) return failure(MathError::invalid_data);
    return filter::answer(filter::inverse_hyperbolic_cosine(x), [=] {
        return rounded(method::inverse_hyperbolic_cosine(method::to_long(x)));
    });
}

[[gnu::flatten]] Outcome inverse_hyperbolic_tangent(Number x) {
    if (size_of(x) >= one) return failure(MathError::invalid_data);
    return filter::answer(filter::inverse_hyperbolic_tangent(x), [=] {
        return rounded(method::inverse_hyperbolic_tangent(method::to_long(x)));
    });
}

}  // namespace hp32
