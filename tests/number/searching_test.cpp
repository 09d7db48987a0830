#include <cmath>
#include <functional>
#include <limits>
#include <set>
#include <variant>
#include <vector>

#include "emulator/number/approximate.h"
#include "emulator/number/integrator.h"
#include "emulator/number/solver.h"
#include "tests/number/sampler.h"

namespace hp32::reference {
namespace {

using Curve = std::function<long double(long double)>;

constexpr int max_samples = (1 << Integrator::max_levels) - 1;

template <class Method>
void feed(Method& method, const Curve& curve) {
    method.accept(nearest_number(curve(to_long_double(method.next_x()))));
}

/// Gives the count of evaluations, which is past `limit` if the method did not finish.
template <class Method>
int finish(Method& method, const Curve& curve, int limit) {
    int evaluations = 0;
    for (; !method.finished() && evaluations <= limit; ++evaluations) feed(method, curve);
    return evaluations;
}

/// A copy that has only what `for_each_member` shows, as after saving and loading.
template <class Method>
Method reloaded(Method method) {
    std::vector<std::variant<Number, std::int64_t, long double>> saved;
    method.for_each_member([&](const char* /*name*/, auto& member) { saved.emplace_back(member); });
    Method loaded;
    auto next = saved.begin();
    loaded.for_each_member([&]<class Value>(const char* /*name*/, Value& member) {
        member = std::get<Value>(*next++);
    });
    return loaded;
}

template <class Method>
Method finished_with_reloads(Method method, const Curve& curve) {
    for (; !method.finished(); method = reloaded(method)) feed(method, curve);
    return method;
}

struct Damage {
    Sampler& sampler;

    void operator()(const char* /*name*/, Number& member) const { member = sampler.any(); }

    void operator()(const char* /*name*/, std::int64_t& member) const {
        using Limits = std::numeric_limits<std::int64_t>;
        const std::array extremes{Limits::min(), Limits::max(), sampler.between(65'000, 66'000)};
        member = sampler.between(0, 3) == 0 ? extremes.at(sampler.between(0, 2))
                                            : sampler.between(-1, 9);
    }

    void operator()(const char* /*name*/, long double& member) const {
        using Limits = std::numeric_limits<long double>;
        const std::array values{Limits::quiet_NaN(), Limits::infinity(), Limits::lowest(),
                                to_long_double(sampler.any())};
        member = values.at(sampler.between(0, 3));
    }
};

template <class Method>
void check_member_names() {
    std::set<std::string> names;
    Method{}.for_each_member([&](const std::string& name, auto& /*member*/) {
        CHECK(names.insert(name).second);
        CHECK(name.find(' ') == std::string::npos);
    });
}

}  // namespace

TEST_CASE("SOLVE finds simple and multiple roots from any guesses") {
    Sampler sampler;
    for (int left = cases(300); left > 0; --left) {
        const Number root = sampler.either_sign(-2, 2);
        const Number first = sampler.positive(-3, 3);
        const Number second = left % 3 == 0 ? first : sampler.either_sign(-3, 3);
        const int order = 1 + left % 4;
        Solver solver{first, second};
        const int evaluations = finish(
            solver, [&](long double x) { return std::pow(x - to_long_double(root), order); }, 200);
        INFO(describe(root), " of order ", order, " from ", describe(first), " ", describe(second));
        CHECK(evaluations <= 200);
        CHECK(solver.found_root());
        CHECK(solver.estimate() == root);
    }
}

TEST_CASE("SOLVE stays on the side of zero where a logarithm is defined") {
    Sampler sampler;
    for (int left = cases(100); left > 0; --left) {
        const long double target = std::log(to_long_double(sampler.positive(-30, 30)));
        Solver solver{sampler.positive(-3, 3), sampler.positive(-3, 3)};
        bool stayed_positive = true;
        finish(
            solver,
            [&](long double x) {
                stayed_positive = stayed_positive && x > 0;
                return std::log(x) - target;
            },
            Solver::max_evaluations);
        CHECK(stayed_positive);
        CHECK(solver.found_root());
    }
}

TEST_CASE("the uncertainty of a smooth integral is the band that the format sets") {
    const auto uncertainty = [](DisplayFormat format) {
        Integrator integrator{{}, number("2"), format};
        CHECK(finish(
                  integrator, [](long double x) { return std::sin(x) / x; }, 600) <= 600);
        return integrator.uncertainty();
    };
    CHECK(uncertainty({Notation::sci, 2}) == number("1E-3"));
    CHECK(uncertainty({Notation::fix, 4}) == number("1E-4"));
    CHECK(uncertainty({Notation::eng, 7}) == number("1E-8"));
}

TEST_CASE("steps and corners anywhere inside the range are within the uncertainty") {
    Sampler sampler;
    for (int left = cases(40); left > 0; --left) {
        const long double at = static_cast<long double>(sampler.between(100, 9900)) / 10'000;
        const bool is_step = left % 2 == 0;
        Integrator integrator{{}, one, {Notation::fix, static_cast<std::uint8_t>(is_step ? 2 : 5)}};
        finish(
            integrator,
            [&](long double x) { return is_step ? (x > at ? 1 : 0) : std::abs(x - at); },
            max_samples);
        const long double known = is_step ? 1 - at : (at * at + (1 - at) * (1 - at)) / 2;
        CHECK(std::abs(to_long_double(integrator.integral().value) - known) <=
              to_long_double(integrator.uncertainty()));
    }
}

TEST_CASE("integration ends on noise, and never samples a limit") {
    Sampler sampler;
    const Number upper = number("1.00000000009");
    Integrator integrator{upper, one, {Notation::all}};
    int samples = 0;
    bool stayed_inside = true;
    for (; !integrator.finished() && samples <= max_samples; ++samples) {
        stayed_inside = stayed_inside && one < integrator.next_x() && integrator.next_x() < upper;
        integrator.accept(Number::integer(sampler.between(0, 9)));
    }
    CHECK(stayed_inside);
    CHECK(samples == max_samples);
}

TEST_CASE("an integral can overflow, and an odd function gives exactly zero") {
    Integrator huge{-largest_number, largest_number, {}};
    finish(
        huge, [](long double /*x*/) { return -2.0L; }, max_samples);
    expect("∫", {}, huge.integral(), {-largest_number, MathError::overflow});

    Integrator odd{-pi, pi, {}};
    finish(
        odd, [](long double x) { return x * x * x; }, max_samples);
    CHECK(odd.integral().value.is_zero());
}

TEST_CASE("a search that is saved and loaded at every step ends the same way") {
    check_member_names<Solver>();
    check_member_names<Integrator>();
    for (const Curve& curve : {Curve{[](long double x) { return x * x * x - 2 * x + 2; }},
                               Curve{[](long double x) { return std::abs(x - 0.3L) + 1; }}}) {
        Solver solver{number(".5"), one};
        const Solver saved_solver = finished_with_reloads(solver, curve);
        finish(solver, curve, Solver::max_evaluations);
        CHECK(saved_solver.estimate() == solver.estimate());
        CHECK(saved_solver.previous_estimate() == solver.previous_estimate());

        Integrator integrator{{}, one, {Notation::sci, 4}};
        const Integrator saved_integrator = finished_with_reloads(integrator, curve);
        finish(integrator, curve, max_samples);
        CHECK(saved_integrator.integral().value == integrator.integral().value);
        CHECK(saved_integrator.uncertainty() == integrator.uncertainty());
    }
}

TEST_CASE("a search with a damaged state still ends") {
    Sampler sampler;
    const Curve curve = [](long double x) { return std::atan(x) + 1; };
    for (int left = cases(200); left > 0; --left) {
        Solver solver;
        solver.for_each_member(Damage{sampler});
        CHECK(finish(solver, curve, Solver::max_evaluations) <= Solver::max_evaluations);
    }
    for (int left = cases(10); left > 0; --left) {
        Integrator integrator;
        integrator.for_each_member(Damage{sampler});
        CHECK(finish(integrator, curve, max_samples) <= max_samples);
        CHECK_FALSE(integrator.uncertainty().is_negative());
        CHECK_FALSE(is_failure(integrator.integral().error));
    }
}

}  // namespace hp32::reference
