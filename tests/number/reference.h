#pragma once

#include <doctest/doctest.h>
#include <gmpxx.h>
#include <mpfr.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "emulator/number/number.h"

// GMP's own stream output links only with the C++ library that GMP was built for.
template <class Expression>
struct doctest::StringMaker<__gmp_expr<mpq_t, Expression>> {
    static String convert(const mpq_class& value) { return value.get_str().c_str(); }
};

// Expected values, from GMP's rationals and plain MPFR. None of the code under test is used.
namespace hp32::reference {

using Rational = mpq_class;

Rational exact(Number x);
Rational ten_power(int exponent);
Rational whole_part(const Rational& value);

/// The rule for arithmetic.
Outcome half_even(const Rational& value);
/// The rule that ends the 15-digit methods.
Outcome half_up(const Rational& value);
/// The first 15 digits.
Rational chop(const Rational& value);

/// An MPFR value at the precision last chosen by `use_precision_for`.
class Real {
  public:
    Real(const Rational& value);
    Real(Number x) : Real{exact(x)} {}
    Real(int value = 0) : Real{Rational{value}} {}
    Real(const Real& other) : Real{} { mpfr_set(value_, other.value_, MPFR_RNDN); }
    Real& operator=(const Real&) = delete;
    ~Real() { mpfr_clear(value_); }

    operator mpfr_srcptr() const { return value_; }

    /// Calls an MPFR function.
    template <class Function, class... Arguments>
    static Real of(Function function, const Arguments&... arguments) {
        Real result;
        function(result.value_, arguments..., MPFR_RNDN);
        return result;
    }

    /// The first 50 digits, or a stand-in far out of range.
    [[nodiscard]] Rational approximation() const;

  private:
    mpfr_t value_;
};

inline Real operator-(const Real& x) { return Real::of(mpfr_neg, x); }
inline Real operator+(const Real& y, const Real& x) { return Real::of(mpfr_add, y, x); }
inline Real operator-(const Real& y, const Real& x) { return Real::of(mpfr_sub, y, x); }
inline Real operator*(const Real& y, const Real& x) { return Real::of(mpfr_mul, y, x); }
inline Real operator/(const Real& y, const Real& x) { return Real::of(mpfr_div, y, x); }

/// Chooses enough bits for the naive formulas to survive these arguments.
void use_precision_for(std::initializer_list<Number> arguments);

/// The true value, rounded.
Outcome nearest(const Real& value);

inline Real size_of(const Real& x) { return Real::of(mpfr_abs, x); }
/// So many times the most that chopping to 15 digits can take from a value of this size.
Real chops(const Real& count, const Real& size);

/// Reads a literal that has at most 12 digits.
Number number(std::string_view text);

std::string describe(Number x);

/// Fails the test, naming the arguments, unless both agree in every bit.
void expect(std::string_view name, std::initializer_list<Number> arguments, Outcome actual,
            Outcome expected);
void expect(std::string_view name, std::initializer_list<Number> arguments, PairOutcome actual,
            Outcome expected_x, Outcome expected_y);

/// Fails the test unless `actual` is the rounding of a value within `error` of the true one.
void expect_near(std::string_view name, std::initializer_list<Number> arguments, Number actual,
                 const Real& truth, const Real& error);

}  // namespace hp32::reference
