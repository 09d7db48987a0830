#include "emulator/number/complex.h"

#include "emulator/number/arithmetic.h"
#include "emulator/number/filter/complex.h"
#include "emulator/number/method/complex.h"

namespace hp32 {
namespace {

bool is_origin(Complex z) { return z.real.is_zero() && z.imaginary.is_zero(); }

PairOutcome pair_failure(MathError error) { return {.error = error}; }

method::LongPair to_longs(Complex z) {
    return {method::to_long(z.real), method::to_long(z.imaginary)};
}

}  // namespace

PairOutcome complex_negate(Complex z) { return {-z.real, -z.imaginary}; }

PairOutcome complex_reciprocal(Complex z) { return complex_divide({one, Number{}}, z); }

[[gnu::flatten]] PairOutcome complex_log(Complex z) {
    if (is_origin(z)) return pair_failure(MathError::log_of_zero);
    return filter::answer(filter::complex_log(z),
                          [=] { return rounded(method::complex_log(to_longs(z))); });
}

[[gnu::flatten]] PairOutcome complex_exponential(Complex z) {
    return filter::answer(filter::complex_exponential(z),
                          [=] { return rounded(method::complex_exponential(to_longs(z))); });
}

[[gnu::flatten]] PairOutcome complex_sine(Complex z) {
    return filter::answer(filter::complex_sine(z),
                          [=] { return rounded(method::complex_sine(to_longs(z))); });
}

[[gnu::flatten]] PairOutcome complex_cosine(Complex z) {
    return filter::answer(filter::complex_cosine(z),
                          [=] { return rounded(method::complex_cosine(to_longs(z))); });
}

PairOutcome complex_tangent(Complex z) { return rounded(method::complex_tangent(to_longs(z))); }

PairOutcome complex_add(Complex left, Complex right) {
    return paired(add(left.real, right.real), add(left.imaginary, right.imaginary));
}

PairOutcome complex_subtract(Complex left, Complex right) {
    return complex_add(left, {-right.real, -right.imaginary});
}

[[gnu::flatten]] PairOutcome complex_multiply(Complex left, Complex right) {
    return filter::answer(filter::complex_multiply(left, right), [=] {
        return rounded(method::complex_multiply(to_longs(left), to_longs(right)));
    });
}

[[gnu::flatten]] PairOutcome complex_divide(Complex left, Complex right) {
    if (is_origin(right)) return pair_failure(MathError::divide_by_zero);
    return filter::answer(filter::complex_divide(left, right), [=] {
        return rounded(method::complex_divide(to_longs(left), to_longs(right)));
    });
}

PairOutcome complex_power(Complex base, Complex exponent) {
    if (is_origin(base)) {
        return exponent.real > Number{} ? PairOutcome{} : pair_failure(MathError::invalid_power);
    }
    return rounded(method::complex_power(to_longs(base), to_longs(exponent)));
}

}  // namespace hp32
