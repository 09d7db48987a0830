#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <set>

#include "emulator/memory/search_fields.h"
#include "tests/number/sampler.h"
#include "tests/number/searches.h"

// The methods by themselves, told the values of functions that are worked out in doubles.
namespace hp32::reference {
namespace {

using numerical::Extended;
using Curve = std::function<double(double)>;

constexpr int max_samples = Integrator::max_samples;

template <class Method>
void feed(Method& method, const Curve& curve) {
    const double value = curve(to_double(method.next_x()));
    method.accept(std::isnan(value) ? std::nullopt : std::optional{nearest_number(value)});
}

/// Gives the count of evaluations, which is past `limit` if the method did not finish.
template <class Method>
int finish(Method& method, const Curve& curve, int limit) {
    int evaluations = 0;
    for (; !method.finished() && evaluations <= limit; ++evaluations) feed(method, curve);
    return evaluations;
}

template <class Method>
std::map<std::string, std::string> fields_of(Method method) {
    std::map<std::string, std::string> fields;
    auto write = [&](const std::string& name, auto& value) {
        REQUIRE(fields.emplace(name, field_text(value)).second);
    };
    for_each_part("method", method, write);
    return fields;
}

/// Saves and loads the method every few evaluations.
template <class Method>
Method finished_with_reloads(Method method, const Curve& curve) {
    while (!method.finished()) {
        finish(method, curve, 16);
        auto read = [fields = fields_of(method)](const std::string& name, auto& value) {
            REQUIRE(read_field(fields.at(name), value));
        };
        method = {};
        for_each_part("method", method, read);
    }
    return method;
}

struct Damage {
    Sampler& sampler;

    void operator()(const std::string& /*name*/, Number& member) const { member = sampler.any(); }
    void operator()(const std::string& /*name*/, bool& member) const {
        member = sampler.between(0, 3) == 0;
    }
    template <std::integral Integer>
    void operator()(const std::string& /*name*/, Integer& member) const {
        using Limits = std::numeric_limits<Integer>;
        const std::array values{Limits::min(), Limits::max(),
                                static_cast<Integer>(sampler.between(0, 9)),
                                static_cast<Integer>(sampler.between(0, 9)),
                                static_cast<Integer>(sampler.between(0, std::int64_t{1} << 62))};
        member = values.at(sampler.between(0, 4));
    }
};

}  // namespace

TEST_CASE("extended doubles keep every number, and work beyond the range of doubles") {
    Sampler sampler;
    for (int left = cases(300); left > 0; --left) {
        const Number x = sampler.either_sign(-499, 499);
        const Number y = left % 2 == 0 ? sampler.either_sign(-499, 499) : numerical::stepped(x, 3);
        INFO(describe(x), " ", describe(y));
        CHECK(Extended{x}.number() == x);
        CHECK((Extended{x} * Extended{y} / Extended{y}).number() == x);
        CHECK((Extended{x} < Extended{y}) == (x < y));
        const Extended distance = numerical::distance_from(x, y);
        const Extended scale = Extended{size_of(x) < size_of(y) ? y : x};
        const Rational share = (exact(y) - exact(x)) / exact(scale.number());
        CHECK((distance / scale).clamped() / share.get_d() == doctest::Approx(1).epsilon(1e-12));
    }
    CHECK(Extended{number("1E-499")}.logarithm() == doctest::Approx(-499 * std::log(10.0)));
    CHECK(std::abs(Extended{1.9}.logarithm() - std::log(1.9)) < 1e-15);
}

TEST_CASE("SOLVE finds simple and multiple roots from any guesses") {
    Sampler sampler;
    for (int left = cases(100); left > 0; --left) {
        const Number root = sampler.either_sign(-2, 2);
        const Number first = sampler.positive(-3, 3);
        const Number second = left % 3 == 0 ? first : sampler.either_sign(-3, 3);
        const int order = 1 + left % 4;
        Solver solver{first, second};
        const int evaluations = finish(
            solver, [&](double x) { return std::pow(x - to_double(root), order); }, 1000);
        INFO(describe(root), " of order ", order, " from ", describe(first), " ", describe(second));
        CHECK(evaluations <= (order == 1 ? 40 : 1000));
        CHECK(solver.verdict() == numerical::Verdict::root);
        CHECK(solver.estimate() == root);
    }
}

TEST_CASE("the uncertainty of a smooth integral is the band that the format sets") {
    const auto uncertainty = [](const std::string& format) {
        const SearchRun run = integrate("SIN(X)÷X", {}, number("2"), format);
        CHECK(run.samples() <= 31);
        return run.machine.stack.y;
    };
    CHECK(uncertainty("FIX 4") == number("1E-4"));
    CHECK(uncertainty("SCI 2") == number("1E-3"));
    CHECK(uncertainty("ENG 7") == number("1E-8"));
}

TEST_CASE("integration ends on noise, and never samples a limit") {
    Sampler sampler;
    for (const Number upper : {number("1.00000000009"), number("2")}) {
        Integrator integrator{upper, one, {Notation::all}};
        int samples = 0;
        bool stayed_inside = true;
        for (; !integrator.finished(); ++samples) {
            const Number x = integrator.next_x();
            stayed_inside = stayed_inside && one < x && x < upper;
            integrator.accept(Number::integer(sampler.between(0, 9)));
        }
        CHECK(stayed_inside);
        CHECK(samples < max_samples);
        const double width = to_double(upper) - 1;
        CHECK(std::abs(to_double(integrator.integral().value) + 4.5 * width) <=
              to_double(integrator.uncertainty()));
    }
}

TEST_CASE("an integral can overflow, and an odd function gives exactly zero") {
    Integrator huge{-largest_number, largest_number, {}};
    finish(
        huge, [](double /*x*/) { return -2.0; }, max_samples);
    CHECK(huge.integral().value == -largest_number);
    CHECK(huge.integral().error == MathError::overflow);

    CHECK(integrate("X^3", -pi, pi, "FIX 4").machine.stack.x.is_zero());
}

TEST_CASE("an integral says when its function overflowed, or was too wild to follow") {
    CHECK(integrate("EXP(X)", {}, number("2000"), "FIX 4").has(Integrator::Flaw::clamped));
    CHECK(integrate("SIN(1E6×X)", {}, one, "FIX 4").has(Integrator::Flaw::unsettled));
}

TEST_CASE("SOLVE looks for a nearer root than the one that lies straight downhill") {
    // The second factor is zero at √(ln 2) = 0.8326 either side of the bell's centre.
    const auto root = [](const std::string& centre) {
        const std::string equation = "(X-20)×(1-2×EXP(0-(X" + centre + ")^2))";
        return to_double(solve(equation, {}, one).machine.stack.x);
    };
    CHECK(root("-12") == doctest::Approx(12 - std::sqrt(std::log(2))));
    CHECK(root("+8") == doctest::Approx(-8 + std::sqrt(std::log(2))));
}

TEST_CASE("a search that is saved and loaded on the way ends the same way") {
    for (const Curve& curve : {Curve{[](double x) { return x * x * x - 2 * x + 2; }},
                               Curve{[](double x) { return std::sqrt(1 - x * x) - 0.1; }}}) {
        Solver solver{number(".5"), number(".6")};
        const Solver saved_solver = finished_with_reloads(solver, curve);
        finish(solver, curve, Solver::max_evaluations);
        CHECK(fields_of(saved_solver) == fields_of(solver));

        Integrator integrator{{}, one, {Notation::sci, 4}};
        const Integrator saved_integrator = finished_with_reloads(integrator, curve);
        finish(integrator, curve, max_samples);
        CHECK(fields_of(saved_integrator) == fields_of(integrator));
    }
}

TEST_CASE("a search with a damaged state still ends") {
    Sampler sampler;
    Damage damage{sampler};
    const Curve curve = [](double x) { return std::atan(x) + 1; };
    for (int left = cases(60); left > 0; --left) {
        Solver solver;
        for_each_part("method", solver, damage);
        CHECK(finish(solver, curve, Solver::max_evaluations) <= Solver::max_evaluations);
    }
    for (int left = cases(6); left > 0; --left) {
        Integrator integrator;
        for_each_part("method", integrator, damage);
        CHECK(finish(integrator, curve, max_samples) <= max_samples);
        CHECK_FALSE(integrator.uncertainty().is_negative());
        CHECK_FALSE(is_failure(integrator.integral().error));
    }
}

}  // namespace hp32::reference
