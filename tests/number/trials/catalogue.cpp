#include "tests/number/trials/catalogue.h"

#include <functional>
#include <stdexcept>
#include <string>

#include "emulator/number/arithmetic.h"
#include "emulator/number/complex.h"
#include "emulator/number/conversions.h"
#include "emulator/number/filter/complex.h"
#include "emulator/number/filter/selections.h"
#include "emulator/number/filter/statistics.h"
#include "emulator/number/hyperbolic.h"
#include "emulator/number/method/arcs.h"
#include "emulator/number/method/complex.h"
#include "emulator/number/method/exponentials.h"
#include "emulator/number/method/factorials.h"
#include "emulator/number/method/hyperbolic.h"
#include "emulator/number/method/logarithms.h"
#include "emulator/number/method/rotation.h"
#include "emulator/number/powers.h"
#include "emulator/number/probability.h"
#include "emulator/number/statistics.h"
#include "emulator/number/trigonometry.h"

namespace hp32::trials {
namespace {

using filter::Estimate;
using filter::EstimatePair;
using method::Long;
using method::LongPair;
using method::to_long;

PairOutcome as_pair(Outcome single) { return {single.value, {}, single.error}; }
LongPair as_pair(Long single) { return {single, {}}; }
EstimatePair as_pair(const Estimate& single) { return {single, {}}; }
template <class Pair>
Pair as_pair(const Pair& pair) {
    return pair;
}

/// Gives `f` the arguments in the form that it takes them.
template <auto f, class Real, class Pair>
auto called_with(const std::array<Real, 4>& v, AngleMode mode) {
    using F = decltype(f);
    if constexpr (std::invocable<F, Real>) {
        return f(v[0]);
    } else if constexpr (std::invocable<F, Real, AngleMode>) {
        return f(v[0], mode);
    } else if constexpr (std::invocable<F, Real, Real>) {
        return f(v[0], v[1]);
    } else if constexpr (std::invocable<F, Real, Real, AngleMode>) {
        return f(v[0], v[1], mode);
    } else if constexpr (std::invocable<F, Real, Real, Real>) {
        return f(v[0], v[1], v[2]);
    } else if constexpr (std::invocable<F, Pair>) {
        return f(Pair{v[0], v[1]});
    } else {
        return f(Pair{v[0], v[1]}, Pair{v[2], v[3]});
    }
}

template <auto f>
auto on_numbers(const Arguments& a) {
    return as_pair(called_with<f, Number, Complex>(a.values, a.mode));
}

template <auto f>
LongPair on_longs(const Arguments& a) {
    return as_pair(called_with<f, Long, LongPair>(
        {to_long(a[0]), to_long(a[1]), to_long(a[2]), to_long(a[3])}, a.mode));
}

template <auto actual>
constexpr Function plain(std::string_view name, int arity = 1) {
    return {name, arity, Domain::any, on_numbers<actual>};
}

template <auto actual, auto method>
constexpr Function unfiltered(std::string_view name, int arity = 1) {
    return {name, arity, Domain::any, on_numbers<actual>, on_longs<method>};
}

template <auto actual, auto method, auto estimate>
constexpr Function filtered(std::string_view name, Domain domain = Domain::any, int arity = 1) {
    return {name, arity, domain, on_numbers<actual>, on_longs<method>, on_numbers<estimate>};
}

Number to_number(Long x) { return rounded(x).value; }

bool flips_sign(Number y, Number x) {
    return y.is_negative() && x.is_small_integer() && x.word() % 2 != 0;
}

Long power_method(Long y, Long x) {
    return y.is_zero() ? y : negated_if(flips_sign(to_number(y), to_number(x)), power(y.size(), x));
}

Estimate power_estimate(Number y, Number x) {
    if (y.is_zero()) return {};
    return times(
        filter::is_squared(x) ? filter::whole_power(size_of(y), x) : filter::power(size_of(y), x),
        flips_sign(y, x) ? -1 : 1);
}

Long root_method(Long y, Long x) {
    return y.is_zero() ? y : negated_if(y.is_negative(), power(y.size(), method::long_one / x));
}

Estimate root_estimate(Number y, Number x) {
    return y.is_zero() ? Estimate{} : times(filter::root(size_of(y), x), y.is_negative() ? -1 : 1);
}

Long antilog_method(Long x) { return power(method::chopped(10), x); }
Estimate antilog_estimate(Number x) { return power_estimate(Number::integer(10), x); }
Long exponential_method(Long x) { return method::exponential(x); }
Estimate exponential_estimate(Number x) { return filter::exponential(x); }

Long sine_method(Long x, AngleMode mode) { return method::Rotation{x, mode}.sine(); }
Long cosine_method(Long x, AngleMode mode) { return method::Rotation{x, mode}.cosine(); }
Long tangent_method(Long x, AngleMode mode) {
    return method::Rotation{x, mode}.tangent().value_or(Long{});
}

template <auto part>
Estimate circular(Number x, AngleMode mode) {
    return part(filter::circle_at(x, mode));
}

template <auto part>
Long hyperbolic_method(Long x) {
    return std::invoke(part, method::hyperbola_at(x));
}

template <auto part>
Estimate hyperbolic_estimate(Number x) {
    return std::invoke(part, filter::hyperbola_at(x));
}

LongPair polar_method(Long y, Long x, AngleMode mode) {
    return {distance(y, x), angle_of(y, x, mode)};
}

EstimatePair rectangular_estimate(Number angle, Number radius, AngleMode mode) {
    return to_rectangular(filter::circle_at(angle, mode), {value_of(radius)});
}

Long factorial_method(Long x) {
    return fractional_factorial(x, static_cast<int>(greatest_integer(to_number(x)).value.word()));
}

/// An exact tie is settled here, since the catalogue's other results round away from zero.
template <auto ways>
Long selection_method(Long n, Long r) {
    const method::Selections found = ways(to_number(n).word(), to_number(r).word());
    return found.is_exact ? to_long(rounded(found.count, true).value) : found.count;
}

Long permutations_method(Long n, Long r) {
    const Number whole = to_number(n);
    if (whole.word() - to_number(r).word() < 2) return to_long(factorial(whole).value);
    return selection_method<method::permutations>(n, r);
}

template <auto ways>
Estimate selection_estimate(Number n, Number r) {
    return ways(n.word(), r.word());
}

Outcome total_actual(Number total, Number y, Number x) {
    Sums sums{.xy = total};
    add_point(sums, y, x);
    return {sums.xy};
}

Long total_method(Long total, Long y, Long x) { return total + x * y; }

Estimate total_estimate(Number total, Number y, Number x) {
    return filter::running_total(total, value_of(x) * value_of(y));
}

using enum Domain;

constexpr std::array functions{
    plain<add>("add", 2),
    plain<subtract>("sub", 2),
    plain<multiply>("mul", 2),
    plain<divide>("div", 2),
    plain<reciprocal>("inv"),
    plain<square>("sq"),
    plain<percent>("pct", 2),
    plain<percent_change>("pctchg", 2),
    plain<to_degrees>("todeg"),
    plain<to_radians>("torad"),
    plain<to_hours>("tohr"),
    plain<to_hours_minutes_seconds>("tohms"),
    plain<complex_add>("cadd", 4),
    plain<complex_subtract>("csub", 4),
    plain<complex_reciprocal>("cinv", 2),
    plain<complex_tangent>("ctan", 2),
    plain<complex_power>("cpow", 4),
    unfiltered<square_root, method::square_root>("sqrt"),
    unfiltered<factorial, factorial_method>("fact"),
    filtered<natural_log, method::natural_log, filter::natural_log>("ln"),
    filtered<common_log, method::common_log, filter::common_log>("log"),
    filtered<exponential, exponential_method, exponential_estimate>("exp", growth),
    filtered<power_of_ten, antilog_method, antilog_estimate>("alog", growth),
    filtered<hp32::power, power_method, power_estimate>("pow", Domain::power, 2),
    filtered<root, root_method, root_estimate>("xroot", Domain::power, 2),
    filtered<sine, sine_method, circular<filter::sine>>("sin", angle),
    filtered<cosine, cosine_method, circular<filter::cosine>>("cos", angle),
    filtered<tangent, tangent_method, circular<filter::tangent>>("tan", angle),
    filtered<arc_sine, method::arc_sine, filter::arc_sine>("asin", within_one),
    filtered<arc_cosine, method::arc_cosine, filter::arc_cosine>("acos", within_one),
    filtered<arc_tangent, method::arc_tangent, filter::arc_tangent>("atan"),
    filtered<hyperbolic_sine, hyperbolic_method<&method::Hyperbola::sine>,
             hyperbolic_estimate<&filter::Hyperbola::sine>>("sinh", growth),
    filtered<hyperbolic_cosine, hyperbolic_method<&method::Hyperbola::cosine>,
             hyperbolic_estimate<&filter::Hyperbola::cosine>>("cosh", growth),
    filtered<hyperbolic_tangent, hyperbolic_method<&method::Hyperbola::tangent>,
             hyperbolic_estimate<&filter::Hyperbola::tangent>>("tanh", growth),
    filtered<inverse_hyperbolic_sine, method::inverse_hyperbolic_sine,
             filter::inverse_hyperbolic_sine>("asinh"),
    filtered<inverse_hyperbolic_cosine, method::inverse_hyperbolic_cosine,
             filter::inverse_hyperbolic_cosine>("acosh"),
    filtered<inverse_hyperbolic_tangent, method::inverse_hyperbolic_tangent,
             filter::inverse_hyperbolic_tangent>("atanh", within_one),
    filtered<to_polar, polar_method, filter::to_polar>("topolar", any, 2),
    filtered<to_rectangular, method::to_rectangular, rectangular_estimate>("torect", angle, 2),
    filtered<complex_multiply, method::complex_multiply, filter::complex_multiply>("cmul", any, 4),
    filtered<complex_divide, method::complex_divide, filter::complex_divide>("cdiv", any, 4),
    filtered<complex_exponential, method::complex_exponential, filter::complex_exponential>(
        "cexp", growth, 2),
    filtered<complex_log, method::complex_log, filter::complex_log>("cln", any, 2),
    filtered<complex_sine, method::complex_sine, filter::complex_sine>("csin", growth, 2),
    filtered<complex_cosine, method::complex_cosine, filter::complex_cosine>("ccos", growth, 2),
    filtered<combinations, selection_method<method::combinations>,
             selection_estimate<filter::combinations>>("comb", selection, 2),
    filtered<permutations, permutations_method, selection_estimate<filter::permutations>>(
        "perm", selection, 2),
    filtered<total_actual, total_method, total_estimate>("sum", total, 3),
};

}  // namespace

std::span<const Function> catalogue() { return functions; }

const Function& function_named(std::string_view name) {
    const auto found = std::ranges::find(functions, name, &Function::name);
    if (found == functions.end()) throw std::out_of_range{"no function " + std::string{name}};
    return *found;
}

}  // namespace hp32::trials
