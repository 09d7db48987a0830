#pragma once

#include <compare>
#include <cstdint>

namespace hp32 {

/// A 12-digit decimal with an exponent of at most ±499, in one machine word.
///
/// An integer of up to 12 digits is stored as itself. Any other value is a signed 12-digit
/// coefficient in the low 48 bits plus a positive exponent tag above them. Each value has one form,
/// so equality compares bits, and a sum or product of words that is small came from two integers.
class Number {
  public:
    static constexpr int digits = 12;
    static constexpr int max_exponent = 499;
    static constexpr std::int64_t coefficient_limit = 1'000'000'000'000;
    static constexpr int tag_count = 1024;

    constexpr Number() = default;

    /// Requires `fits_integer(value)`.
    static constexpr Number integer(std::int64_t value) { return Number{value}; }

    /// coefficient × 10^scale. Requires exactly 12 digits, and a value in range that `integer`
    /// cannot make. Results of calculations are made by rounding.h instead.
    static constexpr Number scaled(std::int64_t coefficient, int scale) {
        return Number{(std::int64_t{scale + scale_bias} << tag_shift) + coefficient};
    }

    static constexpr bool fits_integer(std::int64_t value) {
        return static_cast<std::uint64_t>(value) + (coefficient_limit - 1) <
               2 * coefficient_limit - 1;
    }

    /// True for integers of up to 12 digits, whose `word` is their value.
    [[nodiscard]] constexpr bool is_small_integer() const { return word_ < coefficient_limit; }
    [[nodiscard]] constexpr std::int64_t word() const { return word_; }

    /// The value is coefficient() × 10^scale().
    [[nodiscard]] constexpr std::int64_t coefficient() const {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(word_) << tag_bits) >> tag_bits;
    }
    [[nodiscard]] constexpr int scale() const { return scale_of_tag(tag()); }

    /// An index for tables by scale. It is zero for the small integers.
    [[nodiscard]] constexpr std::int64_t tag() const {
        return (word_ + coefficient_limit) >> tag_shift;
    }
    /// The same as `scale`, but sooner, for a number that is not a small integer.
    [[nodiscard]] constexpr int tagged_scale() const {
        return static_cast<int>(tag()) - scale_bias;
    }
    static constexpr int scale_of_tag(std::int64_t tag) {
        return tag == 0 ? 0 : static_cast<int>(tag) - scale_bias;
    }

    [[nodiscard]] constexpr bool is_zero() const { return word_ == 0; }
    [[nodiscard]] constexpr bool is_negative() const { return coefficient() < 0; }

    constexpr Number operator-() const { return Number{word_ - 2 * coefficient()}; }
    friend constexpr bool operator==(Number, Number) = default;

  private:
    static constexpr int tag_shift = 48;
    static constexpr int tag_bits = 64 - tag_shift;
    static constexpr int scale_bias = tag_count / 2;

    explicit constexpr Number(std::int64_t word) : word_{word} {}

    std::int64_t word_ = 0;
};

inline constexpr Number one = Number::integer(1);
inline constexpr Number pi = Number::scaled(314'159'265'359, -11);
inline constexpr Number largest_number =
    Number::scaled(Number::coefficient_limit - 1, Number::max_exponent - Number::digits + 1);

/// The general case of `<=>`.
std::strong_ordering compare_scaled(Number left, Number right);

inline std::strong_ordering operator<=>(Number left, Number right) {
    if (left.is_small_integer() && right.is_small_integer()) [[likely]] {
        return left.word() <=> right.word();
    }
    return compare_scaled(left, right);
}

/// Why a function has no ordinary result. Only `overflow` comes with a value: the clamped one.
/// It fills a word, since copying an `Outcome` that has padding stalls the processor.
enum class MathError : std::uint64_t {
    none,
    overflow,
    divide_by_zero,
    sqrt_of_negative,
    log_of_zero,
    log_of_negative,
    invalid_data,
    invalid_power,
    invalid_factorial,
    statistics,
};

/// What a function gives.
struct Outcome {
    Number value{};
    MathError error = MathError::none;
};

/// What a function of two results gives, named after the registers that receive them.
struct PairOutcome {
    Number x{};
    Number y{};
    MathError error = MathError::none;
};

/// True if there is no value to keep.
constexpr bool is_failure(MathError error) { return error > MathError::overflow; }

}  // namespace hp32
