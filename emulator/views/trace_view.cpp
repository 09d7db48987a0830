#include "emulator/views/trace_view.h"

#include <fmt/format.h>

#include "emulator/debugger/narrator.h"
#include "emulator/views/json.h"

namespace hp32 {
namespace {

constexpr std::size_t step_width = 8;
constexpr std::size_t value_width = 14;

}  // namespace

void TraceView::start_row() {
    row_.clear();
    if (json_ || std::exchange(has_heading_, true)) return;
    row_ = fmt::format("{0:>{1}}  {2:5} {3:12} {4:{8}} {5:{8}} {6:{8}} {7:{8}} depth\n", "step",
                       step_width, "line", "instruction", "X", "Y", "Z", "T", value_width);
}

std::string_view TraceView::line_row(Address address) {
    const Machine& machine = calculator_.machine();
    const fmt::format_int step{machine.steps};
    start_row();
    if (json_) row_ += R"({"step":)";
    if (!json_ && step.size() < step_width) row_.append(step_width - step.size(), ' ');
    row_.append(step.data(), step.size()).append(line_part(address));
    add_value(machine.stack.x, R"(","y":")");
    add_value(machine.stack.y, R"(","z":")");
    add_value(machine.stack.z, R"(","t":")");
    add_value(machine.stack.t, R"(","depth":)");
    return row_.append(fmt::format_int{machine.returns.depth}.c_str()).append(json_ ? "}\n" : "\n");
}

std::string_view TraceView::shown_row(const Shown& shown) {
    start_row();
    return json_ ? row_ : row_.append(fmt::format("{:{}}  » {}\n", "", step_width, shown.text));
}

void TraceView::add_value(Number value, std::string_view json_after) {
    const std::size_t start = row_.size();
    append_text(row_, value);
    if (json_) {
        row_.append(json_after);
    } else {
        row_.resize(std::max(row_.size(), start + value_width) + 1, ' ');
    }
}

const std::string& TraceView::line_part(Address address) {
    // A key script can edit the program between runs.
    if (program_ != calculator_.state().program) {
        program_ = calculator_.state().program;
        parts_.assign(program_->equation_address(program_->equations.size()), {});
    }
    std::string& part = parts_[address];
    if (!part.empty()) return part;
    const std::string name = program_->line_name(address);
    const std::string text = text_at(*program_, address);
    part = json_ ? fmt::format(R"(,"line":{},"instruction":{},"x":")", json_text(name),
                               json_text(text))
                 : fmt::format("  {:5} {:12} ", name, text);
    return part;
}

}  // namespace hp32
