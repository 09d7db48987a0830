#include "emulator/checker/timing.h"

#include <algorithm>
#include <array>

#include "emulator/instructions/link.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

/// The seconds of an HP-32SII, from owners' stopwatches; docs/authoring.md has the figures.
constexpr WorkCosts seconds_32sii{
    .plain = 0.0046, .slow = 0.025, .selection = 0.05, .pause = 1, .evaluation = 0.1};

/// How long a calculator takes beside the HP-32SII.
double pace_of(Family family) {
    if (family == Family::hp32sii) return 1;
    return family == Family::hp32s ? 56.0 / 80 : 19.0 / 37;
}

/// About how many logarithms an instruction is worth. The statistics and complex products take
/// enough arithmetic to count as one.
int slow_parts(Op instruction) {
    static constexpr std::array one{
        op("eˣ"),    op("10ˣ"),    op("LN"),     op("LOG"),     op("SIN"),  op("COS"),  op("TAN"),
        op("ASIN"),  op("ACOS"),   op("ATAN"),   op("SINH"),    op("COSH"), op("TANH"), op("ASINH"),
        op("ACOSH"), op("ATANH"),  op("x!"),     op("y,x→θ,r"), op("Σ+"),   op("Σ-"),   op("sx"),
        op("sy"),    op("σx"),     op("σy"),     op("r"),       op("m"),    op("b"),    op("x̂"),
        op("ŷ"),     op("CMPLX×"), op("CMPLX÷"), op("CMPLX1/x")};
    static constexpr std::array two{op("yˣ"), op("ˣ√y"), op("θ,r→y,x"), op("CMPLXLN")};
    static constexpr std::array four{op("CMPLXeˣ"), op("CMPLXSIN"), op("CMPLXCOS"), op("CMPLXTAN"),
                                     op("CMPLXyˣ")};
    return static_cast<int>(std::ranges::count(one, instruction) +
                            2 * std::ranges::count(two, instruction) +
                            4 * std::ranges::count(four, instruction));
}

double cost_of(Op instruction, const WorkCosts& costs) {
    if (instruction == op("PSE")) return costs.pause;
    if (instruction == op("Cn,r") || instruction == op("Pn,r")) return costs.selection;
    const int parts = slow_parts(instruction);
    return parts > 0 ? parts * costs.slow : costs.plain;
}

double cost_of(const Formula& formula, const WorkCosts& costs) {
    double cost = costs.plain;
    for (const Term& term : formula.value.terms) {
        cost += term.kind == Term::Kind::function ? cost_of(term.op, costs) : costs.plain;
    }
    return cost;
}

}  // namespace

double cost_of(const Profile& profile, const Program& program, const WorkCosts& costs) {
    const ReadyCode& code = code_of(program);
    double cost = static_cast<double>(profile.evaluations) * costs.evaluation;
    for (Address at = 1; at < profile.counts.size(); ++at) {
        const Instruction& line = code.instructions[at];
        const double each = line.op == op("equation") ? cost_of(code.formulas[line.target], costs)
                                                      : cost_of(line.op, costs);
        cost += static_cast<double>(profile.counts[at]) * each;
    }
    return cost;
}

double real_seconds(const Profile& profile, const Program& program) {
    const double pace = pace_of(program.model.family);
    return cost_of(profile, program,
                   {.plain = pace * seconds_32sii.plain,
                    .slow = pace * seconds_32sii.slow,
                    .selection = pace * seconds_32sii.selection,
                    .pause = seconds_32sii.pause,
                    .evaluation = pace * seconds_32sii.evaluation});
}

}  // namespace hp32
