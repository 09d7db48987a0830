#include "emulator/number/base.h"
#include "emulator/number/loop_counter.h"
#include "emulator/number/probability.h"
#include "tests/number/sampler.h"

namespace hp32::reference {
namespace {

void check_count(Number counter, Direction direction) {
    const Rational whole = whole_part(exact(counter));
    const Rational fraction = abs(exact(counter) - whole);
    const Rational limit = whole_part(fraction * 1000);
    const Rational step = whole_part((fraction * 1000 - limit) * 100);
    const Rational next = whole + static_cast<int>(direction) * (step == 0 ? 1 : step);
    const Count actual = count(counter, direction);
    expect("count", {counter}, {actual.value},
           {half_even(next < 0 ? Rational{next - fraction} : next + fraction).value});
    CHECK(actual.finished == (direction == Direction::up ? next > limit : next <= limit));
}

}  // namespace

TEST_CASE("loop counters keep their control digits") {
    Sampler sampler;
    for (int left = cases(1000); left > 0; --left) {
        const Direction direction = left % 2 == 0 ? Direction::up : Direction::down;
        check_count(sampler.any(), direction);
        check_count(half_even(sampler.between(-3'000'000, 3'000'000) * ten_power(-5)).value,
                    direction);
        check_count(
            half_even(sampler.between(-12, 12) + sampler.between(0, 12) * ten_power(-3)).value,
            direction);
    }
    check_count(number("999999999999"), Direction::up);
    CHECK(count(number(".001"), Direction::down).value == number("-1.001"));
    CHECK(count(number("10.01"), Direction::up).finished);
    CHECK_FALSE(count(number("3.001"), Direction::down).finished);
}

TEST_CASE("random numbers follow the generator of the HP-42S and HP-48") {
    Seed seed = seed_from(one, {});
    CHECK(next_random(seed) == number(".731362440213"));
    CHECK(next_random(seed) == number(".77207218067"));
    for (int left = cases(1000); left > 0; --left) {
        const mpz_class state = mpz_class{seed.state} * 2'851'130'928'467 % 1'000'000'000'000'000;
        std::string digits = state.get_str();
        if (digits.size() > 12) std::fill(digits.begin() + 12, digits.end(), '0');
        CHECK(next_random(seed) == number(digits + "E-15"));
        CHECK(seed.state == state.get_ui());
    }
}

TEST_CASE("seeds of each size") {
    CHECK(seed_from(number("-123.456"), {}).state == 123'456'000'000'031);
    CHECK(seed_from(number("1E99"), {}).state == 100'000'000'000'001);
    CHECK(seed_from(number(".00123456789012"), {}).state == 1'234'567'890'001);
    CHECK(seed_from(number("1E-13"), {}).state == 1);
    CHECK(seed_from(number("1E-17"), {}).state == 991);
    const Seed chosen = seed_from({}, {});
    CHECK(chosen.state % 2 == 1);
    CHECK(seed_from({}, chosen) != chosen);
}

TEST_CASE("words are 36 bits of two's complement") {
    CHECK(format_word(number("125.99"), Base::hexadecimal) == "7D");
    CHECK(format_word(number("125.99"), Base::octal) == "175");
    CHECK(format_word(number("125.99"), Base::binary) == "1111101");
    CHECK(format_word(number("-.5"), Base::binary) == "0");
    CHECK(format_word(number("-546"), Base::hexadecimal) == "FFFFFFDDE");
    CHECK(format_word(number("-34359738368"), Base::octal) == "400000000000");
    CHECK_FALSE(format_word(number("34359738368"), Base::hexadecimal));
    CHECK_FALSE(format_word(number("1E20"), Base::hexadecimal));

    CHECK(parse_word("FFFFFFDDE", Base::hexadecimal) == number("-546"));
    CHECK(parse_word("7FFFFFFFF", Base::hexadecimal) == number("34359738367"));
    for (const char* bad : {"", "1000000000", "ff", "-1", "G", "FFFFFFFFFFFFFFFFFFFF"}) {
        CHECK_FALSE(parse_word(bad, Base::hexadecimal));
    }
    CHECK_FALSE(parse_word("8", Base::octal));
}

}  // namespace hp32::reference
