// Times what is too quick to see from outside the process: SOLVE, ∫ and a step back.

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "emulator/calculator/key_script.h"
#include "emulator/debugger/debugger.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/loader.h"
#include "tests/bench/timing.h"

namespace hp32 {
namespace {

/// The median and the worst.
std::string summary(std::vector<double> values) {
    std::ranges::sort(values);
    return fmt::format("{:.0f} | {:.0f}", values[values.size() / 2], values.back());
}

/// `keys` sets a problem up from its row's fields, as far as the prompt for the variable.
void time_problems(std::string_view name, std::string_view file, std::string_view keys) {
    std::ifstream table{fmt::format("{}/tests/number/{}", HP32_SOURCE_DIR, file)};
    std::vector<double> evaluations;
    std::vector<double> times;
    std::string row;
    for (std::getline(table, row); std::getline(table, row);) {
        std::istringstream cells{row};
        std::array<std::string, 5> field;
        for (std::string& cell : field) std::getline(cells, cell, '\t');
        Calculator ready{model_expanded};
        if (play_script(ready,
                        fmt::format(fmt::runtime(keys), field[1], field[2], field[3], field[4]))) {
            throw std::runtime_error{row};
        }
        Calculator calculator = ready;
        const auto search = [&] {
            calculator = ready;
            calculator.perform(Letter{letter_number('X')});
            calculator.advance(no_step_limit);
        };
        times.push_back(std::min(
            {microseconds_for(search), microseconds_for(search), microseconds_for(search)}));
        evaluations.push_back(static_cast<double>(calculator.machine().steps));
    }
    fmt::print("| {} {} | {} | {} |\n", times.size(), name, summary(evaluations), summary(times));
}

void time_steps_back() {
    Calculator calculator{load_listing("LBL A\n1.1\nSTO+ S\nRCL S\nSQRT\nGTO A").listing.value(),
                          model_32sii};
    calculator.perform(op("XEQ"));
    calculator.perform(Letter{letter_number('A')});
    Timeline timeline;
    timeline.record(calculator);
    const Breakpoints none;
    Debugger debugger{calculator, timeline, none};
    for (debugger.aim({Goal::Kind::onward}); steps_of(calculator) < 100'000'000;) {
        debugger.work(1'000'000);
    }
    std::vector<double> times(5000);
    std::ranges::generate(times, [&] {
        return microseconds_for([&] { debugger.go({Goal::Kind::into, true}); });
    });
    fmt::print("| 5,000 steps back after 100 million lines | | | {} |\n", summary(times));
}

}  // namespace
}  // namespace hp32

int main() {
    fmt::print(
        "| In the core | Evaluations, median | worst | µs, median | worst "
        "|\n|---|---|---|---|---|\n");
    hp32::time_problems("root problems", "roots.tsv", "RAD {1} STO X {2} EQ[{0}] SOLVE");
    hp32::time_problems("integrals", "integrals.tsv", "RAD {3} {1} ENTER {2} EQ[{0}] ∫");
    hp32::time_steps_back();
    hp32::time_controller();
    hp32::time_reader();
}
