// The shipped programs against answers that are worked out here in other ways.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <random>

#include "emulator/number/parse.h"
#include "tests/support/fixtures.h"

namespace hp32 {

namespace {

double as_double(Number value) { return std::stod(to_text(value)); }
double x_of(const Calculator& calculator) { return as_double(calculator.machine().stack.x); }
double variable_of(const Calculator& calculator, char letter) {
    return as_double(calculator.machine().variables[variable_named(letter)]);
}

/// Plays `script`, then R/S for as long as `letter` is viewed. Gives the values that it showed.
std::vector<double> views_of(Calculator& calculator, char letter, const std::string& script) {
    std::vector<double> values;
    for (play(calculator, script); calculator.machine().view.variable == variable_named(letter);
         play(calculator, "R/S")) {
        values.push_back(variable_of(calculator, letter));
    }
    return values;
}

std::vector<double> factors_of(std::int64_t number) {
    std::vector<double> factors;
    for (std::int64_t divisor = 2; divisor * divisor <= number; ++divisor) {
        for (; number % divisor == 0; number /= divisor) {
            factors.push_back(static_cast<double>(divisor));
        }
    }
    if (number > 1) factors.push_back(static_cast<double>(number));
    return factors;
}

/// Tries every permutation of the columns.
std::vector<double> queens_solutions(int size) {
    std::string columns(size, '1');
    std::iota(columns.begin(), columns.end(), '1');
    std::vector<double> solutions;
    do {
        bool is_safe = true;
        for (int row = 1; row < size && is_safe; ++row) {
            for (int above = 0; above < row; ++above) {
                is_safe = is_safe && std::abs(columns[row] - columns[above]) != row - above;
            }
        }
        if (is_safe) solutions.push_back(std::stod(columns));
    } while (std::next_permutation(columns.begin(), columns.end()));
    return solutions;
}

std::string keyed_date(std::chrono::year_month_day date) {
    return fmt::format("{}.{:02}{:02}", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()});
}

/// The lander's flight in steps of a millisecond.
struct Descent {
    double height = 100;
    double speed = 20;
    double fuel = 60;

    void burn_for_a_second(double asked) {
        constexpr double tick = 0.001;
        const double burn = std::clamp(asked, 0.0, std::min(fuel, 10.0));
        fuel -= burn;
        for (int ticks = 0; ticks < 1000 && height > 0; ++ticks) {
            height -= (speed + (2 - burn) * tick / 2) * tick;
            speed += (2 - burn) * tick;
        }
    }
};

}  // namespace

TEST_CASE("primes gives the factors that trial division gives") {
    Calculator calculator = calculator_from("programs/primes.hp32");
    std::vector<std::int64_t> numbers(200);
    std::iota(numbers.begin(), numbers.end(), 0);
    numbers.insert(numbers.end(),
                   {999'999'999'999, 9'999'999'967, 999'966'000'289, 549'755'813'888});
    for (const std::int64_t number : numbers) {
        INFO(number);
        const std::vector<double> factors = factors_of(number);
        CHECK(views_of(calculator, 'F', fmt::format("XEQ P {} R/S", number)) == factors);
        CHECK(x_of(calculator) == factors.size());
    }
}

TEST_CASE("primes shows every digit of a factor that has no room beside its name") {
    Calculator calculator = calculator_from("programs/primes.hp32");
    CHECK(play(calculator, "XEQ P 9999999967 R/S") == std::vector<std::string>{"F=9,999,999,967."});
    CHECK(play(calculator, "XEQ P 999999999989 R/S R/S") ==
          std::vector<std::string>{"999,999,999,989."});
    CHECK(x_of(calculator) == 1);
}

TEST_CASE("quadratic's roots have the right sum and product") {
    Calculator calculator = calculator_from("programs/quadratic.hp32");
    for (const double a : {-2, 1, 3}) {
        for (const double b : {-1e6, -4.0, 0.0, 2.0, 7.0}) {
            for (const double c : {-5, 0, 1, 4}) {
                INFO(a, " ", b, " ", c);
                play(calculator, fmt::format("XEQ R {} R/S {} R/S {} R/S R/S R/S", a, b, c));
                const double x = x_of(calculator);
                const double y = as_double(calculator.machine().stack.y);
                const bool is_real = b * b >= 4 * a * c;
                CHECK((is_real ? x + y : 2 * x) == doctest::Approx(-b / a).epsilon(1e-10));
                CHECK((is_real ? x * y : x * x + y * y) == doctest::Approx(c / a).epsilon(1e-10));
            }
        }
    }
}

TEST_CASE("loan finds each of its four values from the other three") {
    for (const double rate : {0.5, 6.0, 24.0}) {
        for (const double months : {6, 48, 360}) {
            const double payment = 250;
            double sum = 0;
            for (int month = 0; month < months; ++month) sum = (sum + payment) / (1 + rate / 1200);
            const std::array<std::pair<char, double>, 4> values{
                {{'L', sum}, {'I', rate}, {'N', months}, {'P', payment}}};
            for (const auto& unknown : values) {
                std::string script = fmt::format("FN= F SOLVE {}", unknown.first);
                for (const auto& known : values) {
                    if (known != unknown) script += fmt::format(" {:.12g} R/S", known.second);
                }
                INFO(script);
                Calculator calculator = calculator_from("programs/loan.hp32");
                play(calculator, script);
                CHECK(x_of(calculator) == doctest::Approx(unknown.second).epsilon(1e-7));
            }
        }
    }
}

TEST_CASE("normal agrees with the error function") {
    Calculator calculator = calculator_from("programs/normal.hp32");
    for (const double value : {-1000.0, 2.0, 7.5, 10.0, 10.1, 13.0, 19.0, 1e9}) {
        INFO(value);
        play(calculator, fmt::format("FIX 8 XEQ J 10 R/S 2 R/S {} R/S", value));
        CHECK(std::abs(x_of(calculator) - std::erfc((10 - value) / 2 / std::sqrt(2)) / 2) < 5e-8);
    }
}

TEST_CASE("normal keeps the digits of a small chance, and stays between 0 and 1") {
    Calculator calculator = calculator_from("programs/normal.hp32");
    for (int step = -40; step <= 40; ++step) {
        const double z = 0.75 * step;
        INFO(z);
        play(calculator, fmt::format("XEQ J 0 R/S 1 R/S {} R/S", z));
        CHECK(std::abs(x_of(calculator) / (std::erfc(-z / std::sqrt(2)) / 2) - 1) < 5e-5);
        CHECK(x_of(calculator) <= 1);
    }
}

TEST_CASE("calendar agrees with std::chrono") {
    using namespace std::chrono;
    Calculator calculator = calculator_from("programs/calendar.hp32");
    const sys_days first = 1582y / October / 15;
    std::vector<sys_days> dates;
    for (const year edge : {1700y, 1900y, 2000y, 2024y, 2100y}) {
        for (unsigned each = 1; each <= 12; ++each) {
            dates.insert(dates.end(), {edge / month{each} / 1, edge / month{each} / last});
        }
    }
    for (sys_days date = first; date < sys_days{9999y / 1 / 1}; date += days{30'011}) {
        dates.push_back(date);
    }
    for (const sys_days date : dates) {
        INFO(keyed_date(date));
        play(calculator, fmt::format("XEQ W {} R/S", keyed_date(date)));
        CHECK(x_of(calculator) == weekday{date}.iso_encoding());
        play(calculator, fmt::format("XEQ E {} R/S {} R/S", keyed_date(first), keyed_date(date)));
        CHECK(x_of(calculator) == (date - first).count());
    }
}

TEST_CASE("calendar refuses exactly the dates that std::chrono does") {
    using namespace std::chrono;
    Calculator calculator = calculator_from("programs/calendar.hp32");
    for (const year each : {1900y, 2000y, 2023y, 2024y}) {
        for (unsigned number = 0; number <= 13; ++number) {
            for (const unsigned last_day : {0, 28, 29, 30, 31, 32}) {
                const year_month_day date = each / month{number} / day{last_day};
                INFO(keyed_date(date));
                play(calculator, fmt::format("C XEQ W {} R/S", keyed_date(date)));
                CHECK(calculator.error() == (date.ok() ? Status::ok : Status::invalid_data));
            }
        }
    }
}

TEST_CASE("programs refuse a value for which they would give a wrong answer") {
    for (const auto& [name, keys] : {std::pair{"calendar", "XEQ W 7.041776 R/S"},
                                     {"queens", "XEQ E 10 R/S"},
                                     {"primes", "XEQ P 1E12 R/S"}}) {
        Calculator calculator = calculator_from(fmt::format("programs/{}.hp32", name));
        play(calculator, keys);
        CHECK(calculator.display().text == "INVALID DATA");
    }
}

TEST_CASE("queens finds every solution, in order") {
    Calculator calculator = calculator_from("programs/queens.hp32");
    for (int size = 1; size <= 8; ++size) {
        INFO(size);
        const std::vector<double> solutions = queens_solutions(size);
        CHECK(views_of(calculator, 'S', fmt::format("XEQ E {} R/S", size)) == solutions);
        CHECK(x_of(calculator) == solutions.size());
    }
    CHECK(calculator.display().text == "Z=92.0000");
}

TEST_CASE("lander meets the ground at the speed of a flight in small steps") {
    Calculator calculator = calculator_from("programs/lander.hp32");
    std::minstd_rand random{1969};
    for (int flight = 0; flight < 30; ++flight) {
        Descent descent;
        play(calculator, "XEQ L");
        while (calculator.state().prompting()) {
            const double burn = static_cast<double>(random() % 1300) / 100 - 1;
            descent.burn_for_a_second(burn);
            play(calculator, fmt::format("{:.2f} R/S", burn));
        }
        while (descent.height > 0 && descent.fuel == 0) descent.burn_for_a_second(0);
        CHECK(descent.height <= 0);
        CHECK(std::abs(x_of(calculator) - descent.speed) < 0.01);
        CHECK(calculator.display().text == std::string{descent.speed <= 3 ? "LANDED" : "CRASHED"});
    }
}

}  // namespace hp32
