#include "emulator/number/powers.h"

#include "emulator/number/filter/powers.h"
#include "emulator/number/method/exponentials.h"
#include "emulator/number/method/logarithms.h"
#include "emulator/number/wide.h"

namespace hp32 {
namespace {

using method::to_long;

bool is_odd(Number x) { return x.is_small_integer() && x.word() % 2 != 0; }

Outcome negated_if(bool negative, Outcome size) {
    return {negative ? -size.value : size.value, size.error};
}

Outcome log_failure(Number x) {
    return failure(x.is_zero() ? MathError::log_of_zero : MathError::log_of_negative);
}

Outcome power_of_zero(Number exponent) {
    return exponent > Number{} ? Outcome{} : failure(MathError::invalid_power);
}

/// Most of the doubt in a power is in its logarithm, so once that is known the filter tries again.
Outcome power_by_method(Number y, method::Long x) {
    if (const auto exact = method::exact_power(to_long(y), x)) return rounded(*exact);
    const method::Exponent exponent = method::log_of_power(to_long(y), x);
    return filter::answer(filter::certain_whole(filter::exponential(exponent.decimal())),
                          [=] { return rounded(method::exponential(exponent)); });
}

[[gnu::flatten]] Outcome power_of_positive(Number y, Number x) {
    const auto by_method = [=] { return power_by_method(y, to_long(x)); };
    if (filter::is_squared(x)) return filter::answer(filter::whole_power(y, x), by_method);
    return filter::answer(filter::certain_whole(filter::power(y, x)), by_method);
}

}  // namespace

[[gnu::flatten]] Outcome natural_log(Number x) {
    if (x.coefficient() <= 0) return log_failure(x);
    return filter::answer(filter::natural_log(x),
                          [=] { return rounded(method::natural_log(to_long(x))); });
}

[[gnu::flatten]] Outcome common_log(Number x) {
    if (x.coefficient() <= 0) return log_failure(x);
    return filter::answer(filter::common_log(x),
                          [=] { return rounded(method::common_log(to_long(x))); });
}

[[gnu::flatten]] Outcome exponential(Number x) {
    return filter::answer(filter::certain_whole(filter::exponential(x)),
                          [=] { return rounded(method::exponential(to_long(x))); });
}

Outcome power_of_ten(Number x) { return power_of_positive(Number::integer(10), x); }

Outcome power(Number y, Number x) {
    if (y.coefficient() > 0) return power_of_positive(y, x);
    if (y.is_zero()) return power_of_zero(x);
    if (!is_integer(x)) return failure(MathError::invalid_power);
    return negated_if(is_odd(x), power_of_positive(-y, x));
}

[[gnu::flatten]] Outcome root(Number y, Number x) {
    if (x.is_zero()) return failure(MathError::divide_by_zero);
    if (y.is_zero()) return power_of_zero(x);
    if (y.is_negative() && !is_odd(x)) {
        return failure(is_integer(x) ? MathError::sqrt_of_negative : MathError::invalid_power);
    }
    const Number size = size_of(y);
    return negated_if(y.is_negative(),
                      filter::answer(filter::certain_whole(filter::root(size, x)), [=] {
                          return power_by_method(size, method::long_one / to_long(x));
                      }));
}

Outcome cube(Number x) {
    const Wide square = product(x, x);
    return rounded(Wide{square.coefficient * x.coefficient(), square.scale + x.scale()});
}

Outcome cube_root(Number x) { return root(x, Number::integer(3)); }

}  // namespace hp32
