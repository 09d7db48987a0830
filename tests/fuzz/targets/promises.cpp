#include "tests/fuzz/targets/promises.h"

#include <fmt/format.h>

#include <stdexcept>

#include "emulator/calculator/key_script.h"
#include "emulator/memory/memory_file.h"
#include "emulator/text/text.h"

namespace hp32::fuzz {

namespace {

constexpr Steps brief_run = 300;

}  // namespace

void require(bool is_kept, std::string_view promise, std::string_view evidence) {
    if (!is_kept) throw std::logic_error{fmt::format("broken promise: {}\n{}", promise, evidence)};
}

void require_printable(std::string_view text) {
    const std::string safe = printable(text);
    require(safe == text, "text for the user is printable", safe);
}

void require_display_fits(const Calculator& calculator) {
    const Display display = calculator.display();
    require_printable(display.text);
    if (display.menu) return;
    // A leading minus has a segment of its own, and the cursor of a full number is not shown.
    std::string_view text = display.text;
    if (text.starts_with('-')) text.remove_prefix(1);
    if (text.ends_with('_')) text.remove_suffix(1);
    require(cell_count(text) <= display_cells, "the display fits its cells", display.text);
}

void require_memory_survives(const Calculator& calculator) {
    const std::string written = write_state(calculator);
    const ReadState read = read_state(written);
    require(read.calculator.has_value(), "saved memory opens", read.fault.message + '\n' + written);
    const std::string again = write_state(*read.calculator);
    require(again == written, "saved memory comes back the same", written + again);
}

void run_briefly(Calculator& calculator) {
    constexpr int slices = 3;
    for (int slice = 0; slice < slices && calculator.running(); ++slice) {
        calculator.advance(brief_run / slices);
    }
    calculator.drain_shown([](const Shown& shown) { require_printable(shown.text); });
}

void play_briefly(Calculator& calculator, std::string_view script) {
    const PlayOptions options{
        .step_limit = calculator.machine().steps + brief_run,
        .on_shown = [](const Shown& shown) { require_printable(shown.text); }};
    if (const auto fault = play_script(calculator, script, options)) {
        require_printable(fault->message);
    }
    require_display_fits(calculator);
}

}  // namespace hp32::fuzz
