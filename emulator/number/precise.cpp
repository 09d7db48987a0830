#include "emulator/number/precise.h"

#include <mpfr.h>

#include <charconv>
#include <cstring>

namespace hp32 {

struct Precise::Access {
    mpfr_t value;

    explicit Access(const Precise& x) {
        // MPFR's one type serves for reading and for writing; only `result` writes.
        auto* limbs = const_cast<std::uint64_t*>(x.limbs_.data());
        (mpfr_custom_init_set)(value, x.kind_, x.exponent_, bits, limbs);
    }

    template <class Function, class... Arguments>
    static void assign(Precise& target, Function function, const Arguments&... arguments) {
        Access access{target};
        function(access.value, arguments..., MPFR_RNDN);
        target.kind_ = (mpfr_custom_get_kind)(access.value);
        target.exponent_ = (mpfr_custom_get_exp)(access.value);
    }

    template <class Function, class... Arguments>
    static Precise result(Function function, const Arguments&... arguments) {
        Precise target;
        assign(target, function, arguments...);
        return target;
    }

    template <class Function, class... Operands>
    static Precise apply(Function function, const Operands&... operands) {
        return result(function, Access{operands}.value...);
    }
};

namespace {

int set_wide(mpfr_ptr target, Wide value, mpfr_rnd_t rounding) {
    mpfr_set_ui(target, 0, rounding);
    const Int128 size = magnitude(value.coefficient);
    for (int shift = 96; shift >= 0; shift -= 32) {
        mpfr_mul_2ui(target, target, 32, rounding);
        mpfr_add_ui(target, target, static_cast<std::uint32_t>(size >> shift), rounding);
    }
    if (value.coefficient < 0) mpfr_neg(target, target, rounding);
    mpz_t power;
    mpz_init(power);
    mpz_ui_pow_ui(power, 10, magnitude(value.scale));
    const int inexact =
        (value.scale < 0 ? mpfr_div_z : mpfr_mul_z)(target, target, power, rounding);
    mpz_clear(power);
    return inexact;
}

template <auto function>
int set_narrow(mpfr_ptr target, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_t narrow;
    mpfr_init2(narrow, Precise::narrow_bits);
    const int inexact = function(narrow, x, rounding);
    mpfr_set(target, narrow, rounding);
    mpfr_clear(narrow);
    return inexact;
}

}  // namespace

Precise::Precise(double value) : kind_{MPFR_ZERO_KIND} {
    if (value != 0) Access::assign(*this, mpfr_set_d, value);
}

Precise::Precise(Wide value) : Precise{} { Access::assign(*this, set_wide, value); }

Precise Precise::pi() { return Access::result(mpfr_const_pi); }

Precise operator-(const Precise& x) { return Precise::Access::apply(mpfr_neg, x); }

Precise operator+(const Precise& left, const Precise& right) {
    return Precise::Access::apply(mpfr_add, left, right);
}

Precise operator-(const Precise& left, const Precise& right) {
    return Precise::Access::apply(mpfr_sub, left, right);
}

Precise operator*(const Precise& left, const Precise& right) {
    return Precise::Access::apply(mpfr_mul, left, right);
}

Precise operator/(const Precise& left, const Precise& right) {
    return Precise::Access::apply(mpfr_div, left, right);
}

std::partial_ordering operator<=>(const Precise& left, const Precise& right) {
    const Precise::Access first{left};
    const Precise::Access second{right};
    if (mpfr_unordered_p(first.value, second.value) != 0) return std::partial_ordering::unordered;
    return mpfr_cmp(first.value, second.value) <=> 0;
}

Precise abs(const Precise& x) { return Precise::Access::apply(mpfr_abs, x); }
Precise sqrt(const Precise& x) { return Precise::Access::apply(mpfr_sqrt, x); }
Precise log(const Precise& x) { return Precise::Access::apply(mpfr_log, x); }
Precise log1p(const Precise& x) { return Precise::Access::apply(mpfr_log1p, x); }
Precise exp(const Precise& x) { return Precise::Access::apply(set_narrow<mpfr_exp>, x); }
Precise expm1(const Precise& x) { return Precise::Access::apply(set_narrow<mpfr_expm1>, x); }
Precise sin(const Precise& x) { return Precise::Access::apply(set_narrow<mpfr_sin>, x); }
Precise cos(const Precise& x) { return Precise::Access::apply(set_narrow<mpfr_cos>, x); }
Precise atan(const Precise& x) { return Precise::Access::apply(mpfr_atan, x); }
Precise tgamma(const Precise& x) { return Precise::Access::apply(set_narrow<mpfr_gamma>, x); }

Precise ldexp(const Precise& x, int exponent) {
    return Precise::Access::result(mpfr_mul_2si, Precise::Access{x}.value, exponent);
}

Decimal Precise::leading_digits(int count) const {
    std::array<char, max_word_digits + 2> text{};
    mpfr_exp_t exponent = 0;
    mpfr_get_str(text.data(), &exponent, 10, count, Access{*this}.value, MPFR_RNDZ);
    Decimal digits{0, static_cast<int>(exponent) - count};
    std::from_chars(text.data(), text.data() + std::strlen(text.data()), digits.coefficient);
    return digits;
}

}  // namespace hp32
