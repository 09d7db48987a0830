#include "emulator/number/format.h"
#include "emulator/number/fraction.h"
#include "emulator/number/parse.h"
#include "tests/number/sampler.h"

namespace hp32::reference {
namespace {

std::string shown(const char* value, Notation notation, std::uint8_t places = 0, int cells = 12) {
    return format_number(number(value), {notation, places}, cells);
}

/// The fraction with its arrow.
std::string as_fraction(const char* value, FractionFormat format = {}) {
    const FractionText fraction = format_fraction(number(value), format);
    return fraction.text + (fraction.excess > 0 ? " ▲" : "") + (fraction.excess < 0 ? " ▼" : "");
}

int cells_in(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    return static_cast<int>(
        std::ranges::count_if(text, [](char cell) { return cell != '.' && cell != ','; }));
}

}  // namespace

TEST_CASE("FIX") {
    CHECK(shown("0", Notation::fix, 4) == "0.0000");
    CHECK(shown(".03125", Notation::fix, 4) == "0.0313");
    CHECK(shown("-1728", Notation::fix, 4) == "-1,728.0000");
    CHECK(shown(".000062", Notation::fix, 4) == "0.0001");
    CHECK(shown(".000042", Notation::fix, 4) == "4.2000E-5");
    CHECK(shown("5", Notation::fix, 0) == "5.");
    CHECK(shown("1234567890.12", Notation::fix, 4) == "1,234,567,890.12");
    CHECK(shown("999.99996", Notation::fix, 4) == "1,000.0000");
    CHECK(shown("1E12", Notation::fix, 4) == "1.0000E12");
    CHECK(shown("9.99999999999E499", Notation::fix, 4) == "1.0000E500");
    CHECK(shown(".999999999999", Notation::fix, 11) == "1.00000000000");
    CHECK(shown("999999.99996", Notation::fix, 4, 10) == "1,000,000.000");
    CHECK(shown("9999999999.6", Notation::fix, 4, 10) == "1.0000E10");
    CHECK(format_number(number("1E6"), {Notation::fix, 4, true}) == "1.000.000,0000");
}

TEST_CASE("SCI and ENG") {
    CHECK(shown("0", Notation::sci, 2) == "0.00E0");
    CHECK(shown("58.5", Notation::sci, 2) == "5.85E1");
    CHECK(shown("58.5", Notation::sci, 0) == "6.E1");
    CHECK(shown("-2.06761537357E-13", Notation::sci, 11) == "-2.0676154E-13");
    CHECK(shown("9.99999999999E9", Notation::sci, 11) == "1.00000000E10");
    CHECK(shown("58.5", Notation::eng, 2) == "58.5E0");
    CHECK(shown("123456", Notation::eng, 4) == "123.46E3");
    CHECK(shown("123456", Notation::eng, 0) == "100.E3");
    CHECK(shown(".00012345", Notation::eng, 3) == "123.5E-6");
    CHECK(shown("999.96", Notation::eng, 3) == "1.000E3");
}

TEST_CASE("ALL and SHOW") {
    CHECK(shown("0", Notation::all) == "0");
    CHECK(shown("58.5", Notation::all) == "58.5");
    CHECK(shown("100000000002", Notation::all) == "100,000,000,002");
    CHECK(shown(".15643446504", Notation::all) == "0.15643446504");
    CHECK(shown(".333333333333", Notation::all) == "3.33333333E-1");
    CHECK(shown("1E12", Notation::all) == "1.E12");
    CHECK(shown("1.5E-20", Notation::all) == "1.5E-20");
    CHECK(mantissa_digits(number("-.017094017094")) == "170940170940");
    CHECK(mantissa_digits({}) == "000000000000");
}

TEST_CASE("every display fits its cells and is right to half its last digit") {
    Sampler sampler;
    for (int left = cases(2000); left > 0; --left) {
        const Number x = sampler.any();
        const DisplayFormat format{static_cast<Notation>(left % 4),
                                   static_cast<std::uint8_t>(sampler.between(0, 11))};
        const auto cells = static_cast<int>(sampler.between(9, 12));
        std::string text = format_number(x, format, cells);
        CAPTURE(text);
        CHECK(cells_in(text) <= cells);

        std::erase(text, ',');
        const std::size_t end = std::min(text.find('E'), text.size());
        const std::size_t point = std::min(text.find('.'), end - 1);
        const int exponent = end == text.size() ? 0 : std::stoi(text.substr(end + 1));
        const Rational value = exact(number(text.substr(0, end))) * ten_power(exponent);
        // ENG may pad its integer part with up to two zeros.
        const int padding = format.notation == Notation::eng && point == end - 1 ? 2 : 0;
        CHECK(abs(value - exact(x)) * 2 <=
              ten_power(exponent + padding - static_cast<int>(end - 1 - point)));
    }
}

TEST_CASE("RND") {
    const auto round = [](const char* value, Notation notation, std::uint8_t places) {
        return round_to_display(number(value), {notation, places});
    };
    CHECK(round("2.4567", Notation::fix, 2).value == number("2.46"));
    CHECK(round("-2.5", Notation::fix, 0).value == number("-3"));
    CHECK(round(".3", Notation::fix, 0).value == Number{});
    CHECK(round("1.23456E20", Notation::fix, 2).value == number("1.23456E20"));
    CHECK(round("123456", Notation::sci, 2).value == number("123000"));
    CHECK(round("1.25E-30", Notation::eng, 1).value == number("1.3E-30"));
    CHECK(round(".333333333333", Notation::all, 0).value == number(".333333333333"));
    expect("RND", {}, round("9.99999E499", Notation::sci, 2),
           {largest_number, MathError::overflow});
}

TEST_CASE("plain text has every digit and reads back") {
    for (const char* text :
         {"0", "-12.5", "0.0001", "0.00000000001", "1.5E-20", "1E12", "-999999999999",
          "0.333333333333", "1.23456789012E-5", "9.99999999999E499"}) {
        CHECK(to_text(number(text)) == text);
    }
    Sampler sampler;
    for (int left = cases(1000); left > 0; --left) {
        const Number x = sampler.any();
        const std::optional<ParsedNumber> parsed = parse_number(to_text(x));
        CHECK(number(to_text(x)) == x);
        CHECK((parsed && parsed->exact && parsed->outcome.value == x));
    }
}

TEST_CASE("parsing rounds long numbers and refuses what is not one") {
    const auto check = [](const std::string& text, Outcome expected, bool is_exact) {
        const ParsedNumber parsed = parse_number(text).value();
        expect(text, {}, parsed.outcome, expected);
        CHECK(parsed.exact == is_exact);
    };
    check("+.5e+1", {number("5")}, true);
    check("-0.", {}, true);
    check("0E99999999999999999999999", {}, true);
    check("1.000000000005", {one}, false);
    check("1.000000000005000000000000001", {number("1.00000000001")}, false);
    check("0." + std::string(3000, '0') + "1E3001", {one}, true);
    check("1" + std::string(3000, '0') + "E-3000", {one}, true);
    check("-1E500", {-largest_number, MathError::overflow}, false);
    check("1E-99999999999999999999999", {}, false);
    for (const char* bad : {"", ".", "-", "E5", "1E", "1E+", "1.2.3", "1 ", "--1", "1E1.5"}) {
        CHECK_FALSE(parse_number(bad));
    }
}

TEST_CASE("fractions are the last convergent within the limit") {
    CHECK(as_fraction("13.125") == "13 1/8");
    CHECK(as_fraction("2") == "2");
    CHECK(as_fraction("-.125") == "-0 1/8");
    CHECK(as_fraction(".333333333333") == "0 1/3 ▼");
    CHECK(as_fraction("2.99999") == "3 ▼");
    CHECK(as_fraction("1E-400") == "0 ▲");
    CHECK(as_fraction(".0018310546875") == "0 7/3823 ▲");
    CHECK(as_fraction("1202604.28416") == "…04 888/3125");
    CHECK(as_fraction(".318309886184") == "0 113/355 ▲");
    CHECK(as_fraction("2.77", {16}) == "2 10/13 ▲");
    CHECK(as_fraction("2.64", {16}) == "2 7/11 ▲");
    CHECK(as_fraction("2.71828182846", {20}) == "2 5/7 ▲");
}

TEST_CASE("fractions with chosen denominators") {
    CHECK(as_fraction("2.77", {16, Denominators::factors}) == "2 3/4 ▲");
    CHECK(as_fraction("2.9999", {16, Denominators::factors}) == "3 ▼");
    CHECK(as_fraction("2.77", {16, Denominators::fixed}) == "2 12/16 ▲");
    CHECK(as_fraction("2", {16, Denominators::fixed}) == "2 0/16");
    CHECK(as_fraction("2.9999", {16, Denominators::fixed}) == "2 16/16 ▼");
    CHECK(round_to_fraction(number("-9.45833333333"), {16, Denominators::factors}).value ==
          number("-9.4375"));
    CHECK(round_to_fraction(number("1E20"), {}).value == number("1E20"));
}

}  // namespace hp32::reference
