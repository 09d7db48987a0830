#pragma once

#include <string>
#include <vector>

#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/interpreter.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/plain_equation.h"
#include "emulator/instructions/table.h"
#include "tests/number/reference.h"

// SOLVE and ∫ run as programs on the machine, with an equation in X as routine F, in radians.
namespace hp32::reference {

inline constexpr Operand letter_f{6};
inline constexpr Operand letter_n{14};
inline constexpr Operand letter_x{24};

inline Line push(Number x) { return {.op = op("number"), .number = x}; }

struct SearchRun {
    Machine machine;
    Status status;

    /// How many times the function was run.
    [[nodiscard]] std::int64_t samples() const {
        return machine.variables[as_register(letter_n)].word();
    }
    [[nodiscard]] bool gave(numerical::Verdict verdict) const {
        return machine.cautions.verdicts == 1 << static_cast<int>(verdict);
    }
    [[nodiscard]] bool has(Integrator::Flaw flaw) const {
        return machine.cautions.flaws == 1 << static_cast<int>(flaw);
    }
};

inline SearchRun run_with(const std::string& equation, std::vector<Line> lines) {
    lines.insert(lines.begin(), {{op("RAD")}, {op("FN="), letter_f}});
    lines.insert(lines.end(), {{op("RTN")},
                               {op("RTN")},
                               {op("LBL"), letter_f},
                               push(one),
                               {op("STO+"), letter_n},
                               {.op = op("equation"), .equation = normalize_equation(equation)}});
    Machine machine;
    const Status status = run(machine, link(lines, {}, model_32sii), 1'000'000);
    return {machine, status};
}

inline SearchRun solve(const std::string& equation, Number first, Number second) {
    return run_with(equation,
                    {push(first), {op("STO"), letter_x}, push(second), {op("SOLVE"), letter_x}});
}

/// `format` is written as on the keys: `FIX 4`, `SCI 11` or `ALL`.
inline SearchRun integrate(const std::string& equation, Number lower, Number upper,
                           const std::string& format) {
    const Op notation = format.starts_with("FIX")   ? op("FIX")
                        : format.starts_with("SCI") ? op("SCI")
                                                    : op("ENG");
    const Line setting = format == "ALL"
                             ? Line{op("ALL")}
                             : Line{notation, static_cast<Operand>(std::stoi(format.substr(3)))};
    return run_with(equation, {setting, push(lower), push(upper), {op("∫FN d"), letter_x}});
}

}  // namespace hp32::reference
