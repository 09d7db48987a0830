#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "emulator/number/approximate.h"
#include "tests/number/sampler.h"
#include "tests/number/searches.h"

// Seeded families of problems whose answers have closed forms. HP32_SAMPLE_FACTOR draws more of
// each, HP32_FAMILY_SEED draws others, and with that set each family's figures are printed.
namespace hp32::reference {
namespace {

constexpr double straight_angle = std::numbers::pi;
const char* const family_seed = std::getenv("HP32_FAMILY_SEED");

/// Parameters of four digits, as a person would key them.
class Draw {
  public:
    double between(double least, double most) {
        return short_form(least + share() * (most - least));
    }
    /// Spread evenly over the decades.
    double sized(double least, double most) {
        return short_form(least * std::pow(most / least, share()));
    }
    double sign() { return share() < 0.5 ? -1 : 1; }
    int whole(int least, int most) {
        return least + static_cast<int>(share() * (most - least + 1));
    }

  private:
    static double short_form(double value) { return std::stod(fmt::format("{:.3e}", value)); }
    double share() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

    std::mt19937_64 engine_{family_seed == nullptr ? 1 : std::stoull(family_seed)};
};

/// `form` with each `{}` replaced by a value in brackets.
template <class... Values>
std::string text_of(std::string_view form, Values... values) {
    const auto bracketed = [](double value) {
        return fmt::format("({}{})", value < 0 ? "0-" : "",
                           to_text(nearest_number(std::abs(value))));
    };
    return fmt::format(fmt::runtime(form), bracketed(values)...);
}

template <class Problem>
struct Family {
    const char* name;
    std::function<Problem(Draw&)> make;
};

struct RootProblem {
    std::string equation;
    double first;
    double second;
    /// All of them or, where they go on for ever, all that are anywhere near.
    std::vector<double> roots;
    /// As a share of the root, or of one if that is more.
    double tolerance = 1e-8;
};

/// Two guesses in a range, which are equal a quarter of the time.
RootProblem guessed(Draw& draw, double least, double most, std::string equation,
                    std::vector<double> roots, double tolerance = 1e-8) {
    const double first = draw.between(least, most);
    return {std::move(equation), first, draw.whole(0, 3) == 0 ? first : draw.between(least, most),
            std::move(roots), tolerance};
}

std::vector<double> repeated(const std::vector<double>& roots, double period) {
    std::vector<double> all;
    for (int turn = -300; turn <= 300; ++turn) {
        for (const double root : roots) all.push_back(root + turn * period);
    }
    return all;
}

const std::vector<Family<RootProblem>> root_families{
    {"line under a bell",
     [](Draw& draw) {
         const double a = draw.between(-2, 2);
         return guessed(draw, -6, 6, text_of("(X-{})×EXP(0-X^2)", a), {a});
     }},
    {"circle",
     [](Draw& draw) {
         const double r = draw.sized(0.1, 1000), y = draw.between(0.01 * r, 0.99 * r);
         const double x = std::sqrt(r * r - y * y);
         return guessed(draw, 0, 0.9 * r, text_of("SQRT({}^2-X^2)={}", r, y), {x, -x});
     }},
    {"shifted logarithm",
     [](Draw& draw) {
         const double a = draw.between(-50, 50), b = draw.between(-12, 8);
         return guessed(draw, a + 1, a + 100, text_of("LN(X-{})={}", a, b), {a + std::exp(b)});
     }},
    {"bell against a level",
     [](Draw& draw) {
         const double w = draw.sized(0.01, 100), c = draw.between(-30 * w, 30 * w);
         const double level = draw.between(0.05, 0.95), half = w * std::sqrt(-std::log(level));
         return guessed(draw, c + 6 * w, c + 60 * w,
                        text_of("EXP(0-((X-{})÷{})^2)={}", c, w, level), {c - half, c + half});
     }},
    {"cosine",
     [](Draw& draw) {
         const double k = draw.sized(0.01, 10), level = draw.between(-0.99, 0.99);
         const double x = std::acos(level) / k;
         return guessed(draw, -1 / k, 1 / k, text_of("COS({}×X)={}", k, level),
                        repeated({x, -x}, 2 * straight_angle / k));
     }},
    {"tangent from cleared guesses",
     [](Draw& draw) {
         const double k = draw.sized(0.01, 10), level = draw.sign() * draw.sized(0.1, 1e4);
         return RootProblem{text_of("TAN({}×X)={}", k, level), 0, 0,
                            repeated({std::atan(level) / k}, straight_angle / k)};
     }},
    {"cubic",
     [](Draw& draw) {
         const double a = draw.between(-20, -7), b = draw.between(-6, 6), c = draw.between(7, 20);
         return guessed(draw, -30, 30, text_of("(X-{})×(X-{})×(X-{})", a, b, c), {a, b, c});
     }},
    {"multiple root",
     [](Draw& draw) {
         const double a = draw.sign() * draw.sized(0.01, 100);
         return guessed(draw, -100, 100, text_of("(X-{})^{}", a, draw.whole(2, 6)), {a});
     }},
    {"hyperbola",
     [](Draw& draw) {
         const double a = draw.between(-10, 10), b = draw.sign() * draw.sized(0.01, 1000);
         return guessed(draw, 11, 50, text_of("1÷(X-{})={}", a, b), {a + 1 / b});
     }},
    {"far ends of the range",
     [](Draw& draw) {
         const double a = draw.sized(0.1, 10);
         return guessed(draw, 0.5, 20,
                        fmt::format("1E{}×{}", draw.whole(-480, 480), text_of("(X^3-{})", a)),
                        {std::cbrt(a)});
     }},
    {"arc sine",
     [](Draw& draw) {
         const double a = draw.sized(0.1, 100), b = draw.between(-1.57, 1.57);
         return guessed(draw, -0.9 * a, 0.9 * a, text_of("ASIN(X÷{})={}", a, b), {a * std::sin(b)});
     }},
    {"no root above a valley",
     [](Draw& draw) {
         return guessed(draw, -20, 20,
                        text_of("(X-{})^2+{}", draw.between(-9, 9), draw.sized(1e-9, 100)), {});
     }},
    {"no root beyond an asymptote",
     [](Draw& draw) {
         const std::array forms{"(1+1÷ABS(X))^ABS(X)={}", "5×X^2÷(2×X^2+1)={}", "ATAN(X)={}",
                                "5×EXP(X)÷(2×EXP(X)+1)={}"};
         return guessed(draw, 0.5, 20, text_of(forms.at(draw.whole(0, 3)), draw.between(2.8, 6)),
                        {});
     }},
};

double distance_from_guesses(const RootProblem& problem, double x) {
    const auto [low, high] = std::minmax(problem.first, problem.second);
    return std::max({low - x, x - high, 0.0});
}

struct AreaProblem {
    std::string equation;
    double lower;
    double upper;
    /// Infinite if the integral diverges.
    double area;
};

double bell_area(double from, double to) {
    return std::sqrt(straight_angle) / 2 * (std::erf(to) - std::erf(from));
}

const std::vector<Family<AreaProblem>> area_families{
    {"decay",
     [](Draw& draw) {
         const double w = draw.sized(1e-3, 1e3), end = draw.sized(w, 1e6 * w);
         return AreaProblem{text_of("EXP(0-X÷{})", w), 0, end, -w * std::expm1(-end / w)};
     }},
    {"rise and decay",
     [](Draw& draw) {
         const double end = draw.sized(100, 1e6);
         const int n = draw.whole(1, 6);
         return AreaProblem{text_of("X^{}×EXP(0-X)", n), 0, end, std::tgamma(n + 1)};
     }},
    {"bell anywhere",
     [](Draw& draw) {
         const double w = draw.sized(1e-3, 10), end = draw.sized(10 * w, 1e6 * w);
         const double c = draw.between(0, end);
         return AreaProblem{text_of("EXP(0-((X-{})÷{})^2)", c, w), 0, end,
                            w * bell_area(-c / w, (end - c) / w)};
     }},
    {"bell at zero on a level",
     [](Draw& draw) {
         const double a = -draw.sized(1, 5e5), b = draw.sized(1, 5e5), top = draw.sized(1, 1e6);
         return AreaProblem{text_of("1+{}×EXP(0-X^2)", top), a, b, b - a + top * bell_area(a, b)};
     }},
    {"bell near a limit on a level",
     [](Draw& draw) {
         const double end = draw.sized(1e3, 1e6), c = draw.sized(10, 250), top = draw.sized(1, 1e3);
         return AreaProblem{text_of("1+{}×EXP(0-(X-{})^2)", top, c), 0, end,
                            end + top * bell_area(-9, 9)};
     }},
    {"resonance on a level",
     [](Draw& draw) {
         const double end = draw.sized(10, 1e6), c = draw.between(0, end), top = draw.sized(1, 1e6);
         const double level = draw.whole(0, 1);
         return AreaProblem{text_of("{}+{}÷(1+(X-{})^2)", level, top, c), 0, end,
                            level * end + top * (std::atan(end - c) + std::atan(c))};
     }},
    {"bell beyond a decay",
     [](Draw& draw) {
         const double end = draw.sized(100, 1e6), c = draw.between(0.1 * end, 0.9 * end);
         return AreaProblem{text_of("EXP(0-X)+EXP(0-(X-{})^2)", c), 0, end, 1 + bell_area(-9, 9)};
     }},
    {"staircase",
     [](Draw& draw) {
         const double n = draw.whole(1, 9), part = draw.sized(1e-4, 0.9);
         return AreaProblem{"IP(X)", 0, n + part, n * (n - 1) / 2 + n * part};
     }},
    {"corner",
     [](Draw& draw) {
         const double c = draw.sized(1e-4, 1);
         return AreaProblem{text_of("ABS(X-{})", c), 0, 1, (c * c + (1 - c) * (1 - c)) / 2};
     }},
    {"wave",
     [](Draw& draw) {
         const double k = draw.sized(0.1, 100), end = draw.between(0.5, 10);
         return AreaProblem{text_of("COS({}×X)", k), 0, end, std::sin(k * end) / k};
     }},
    {"power at a limit",
     [](Draw& draw) {
         const double p = draw.between(-0.95, 2), a = draw.whole(0, 1) * draw.between(1, 5);
         return AreaProblem{text_of("(X-{})^{}", a, p), a, a + 2, std::pow(2, p + 1) / (p + 1)};
     }},
    {"power inside",
     [](Draw& draw) {
         const double p = draw.between(-0.8, 0.8), c = draw.between(0.05, 0.95);
         return AreaProblem{text_of("ABS(X-{})^{}", c, p), 0, 1,
                            (std::pow(c, p + 1) + std::pow(1 - c, p + 1)) / (p + 1)};
     }},
    {"divergent",
     [](Draw& draw) {
         const double p = draw.whole(0, 1) == 0 ? 1 : draw.between(1, 3);
         const std::array places{0.0, 2.0, draw.between(0.1, 1.9)};
         return AreaProblem{text_of("1÷ABS(X-{})^{}", places.at(draw.whole(0, 2)), p), 0, 2,
                            INFINITY};
     }},
};

/// How a family went. A problem that is neither solved nor wrong was declined, with a message.
struct Tally {
    int problems = 0;
    int solved = 0;
    int nearest = 0;
    std::int64_t samples = 0;

    void report(const char* name) const {
        CHECK_MESSAGE(solved >= problems * 0.97, std::string{name});
        if (family_seed == nullptr) return;
        fmt::print("{:30} {} of {} solved, {} nearest, {} samples each\n", name, solved, problems,
                   nearest, samples / problems);
    }
};

void try_root_problem(const RootProblem& problem, Tally& tally) {
    const SearchRun run =
        solve(problem.equation, nearest_number(problem.first), nearest_number(problem.second));
    const double x = to_double(run.machine.stack.x);
    INFO(problem.equation, " from ", problem.first, " and ", problem.second, " gave ", x);
    CHECK(run.status == Status::finished);
    ++tally.problems;
    tally.samples += run.samples();
    if (!run.gave(numerical::Verdict::root)) {
        if (problem.roots.empty() && run.gave(numerical::Verdict::nothing)) ++tally.solved;
        return;
    }
    const double margin = problem.tolerance * std::max(std::abs(x), 1.0);
    CHECK(std::ranges::any_of(problem.roots,
                              [&](double root) { return std::abs(root - x) <= margin; }));
    ++tally.solved;
    tally.nearest += std::ranges::none_of(problem.roots, [&](double root) {
        return distance_from_guesses(problem, root) <
               0.97 * distance_from_guesses(problem, x) - margin;
    });
}

void try_area_problem(const AreaProblem& problem, const std::string& format, Tally& tally) {
    const SearchRun run = integrate(problem.equation, nearest_number(problem.lower),
                                    nearest_number(problem.upper), format);
    const double area = to_double(run.machine.stack.x);
    const double doubt = to_double(run.machine.stack.y);
    INFO(problem.equation, " from ", problem.lower, " to ", problem.upper, " in ", format, " gave ",
         to_text(run.machine.stack.x), " ± ", doubt, " for ", fmt::to_string(problem.area));
    CHECK(run.status == Status::finished);
    ++tally.problems;
    tally.samples += run.samples();
    const bool diverges = run.has(Integrator::Flaw::diverges);
    CHECK(diverges == std::isinf(problem.area));
    if (!diverges) CHECK(std::abs(area - problem.area) <= doubt);
    if (diverges || run.has(Integrator::Flaw::none)) ++tally.solved;
}

}  // namespace

TEST_CASE("SOLVE gives no wrong root in families of problems, and mostly the nearest") {
    for (const Family<RootProblem>& family : root_families) {
        Draw draw;
        Tally tally;
        int with_roots = 0;
        for (int left = cases(20); left > 0; --left) {
            const RootProblem problem = family.make(draw);
            try_root_problem(problem, tally);
            with_roots += !problem.roots.empty();
        }
        tally.report(family.name);
        CHECK_MESSAGE(tally.nearest >= with_roots * 0.9, std::string{family.name});
    }
}

TEST_CASE("Y covers the error in families of integrals, and divergence is told") {
    const std::array formats{"FIX 2", "FIX 4", "FIX 6", "FIX 9", "SCI 2", "SCI 5", "SCI 8", "ALL"};
    for (const Family<AreaProblem>& family : area_families) {
        Draw draw;
        Tally tally;
        for (int left = cases(8); left > 0; --left) {
            try_area_problem(family.make(draw), formats.at(left % formats.size()), tally);
        }
        tally.report(family.name);
    }
}

TEST_CASE("a bell anywhere on a level is within Y, or else there is a notice") {
    Draw draw;
    for (int left = cases(12); left > 0; --left) {
        const double end = draw.sized(1e3, 1e6), c = draw.between(0.01 * end, 0.99 * end);
        const std::string format = left % 2 == 0 ? "FIX 9" : "SCI 8";
        const SearchRun run =
            integrate(text_of("1+EXP(0-(X-{})^2)", c), {}, nearest_number(end), format);
        const Stack& stack = run.machine.stack;
        INFO("at ", c, " of ", end, " in ", format, " gave ", to_text(stack.x));
        CHECK((run.has(Integrator::Flaw::level) ||
               std::abs(to_double(stack.x) - end - bell_area(-9, 9)) <= to_double(stack.y)));
    }
}

}  // namespace hp32::reference
