#include "keypad/commands/trace.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/debugger/narrator.h"
#include "emulator/instructions/link.h"
#include "keypad/commands/json.h"
#include "keypad/commands/result.h"

namespace hp32 {

namespace {

/// Writes a row for each executed line. What depends only on the line is put together once.
class TraceWriter {
  public:
    TraceWriter(const Calculator& calculator, bool json, Output& output)
        : calculator_{calculator}, json_{json}, output_{output} {}

    void write_line(Address address) {
        const Machine& machine = calculator_.machine();
        const fmt::format_int step{machine.steps};
        row_.assign(json_ ? R"({"step":)" : "");
        if (!json_ && step.size() < step_width) row_.append(step_width - step.size(), ' ');
        row_.append(step.data(), step.size()).append(line_part(address));
        const Stack& stack = machine.stack;
        add_value(stack.x, R"(","y":")");
        add_value(stack.y, R"(","z":")");
        add_value(stack.z, R"(","t":")");
        add_value(stack.t, R"(","depth":)");
        row_.append(fmt::format_int{machine.returns.depth}.c_str()).append(json_ ? "}" : "");
        write(row_);
    }

    void write_shown(const Shown& shown) {
        if (!json_) write(fmt::format("{:{}}  » {}", "", step_width, shown.text));
    }

  private:
    static constexpr std::size_t step_width = 8;
    static constexpr std::size_t value_width = 14;

    void write(std::string_view row) {
        if (!json_ && !std::exchange(has_heading_, true)) {
            output_.write_row(fmt::format("{:>{}}  {:5} {:12} {:{w}} {:{w}} {:{w}} {:{w}} depth",
                                          "step", step_width, "line", "instruction", "X", "Y", "Z",
                                          "T", fmt::arg("w", value_width)));
        }
        output_.write_row(row);
    }

    void add_value(Number value, std::string_view json_after) {
        const std::size_t start = row_.size();
        append_text(row_, value);
        if (json_) {
            row_.append(json_after);
        } else {
            row_.resize(std::max(row_.size(), start + value_width) + 1, ' ');
        }
    }

    const std::string& line_part(Address address) {
        // --keys can edit the program between runs.
        if (program_ != calculator_.state().program) {
            program_ = calculator_.state().program;
            parts_.assign(code_of(*program_).instructions.size(), {});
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

    const Calculator& calculator_;
    bool json_;
    Output& output_;
    bool has_heading_ = false;
    std::shared_ptr<const Program> program_;
    std::vector<std::string> parts_;
    std::string row_;
};

}  // namespace

ExitStatus trace_command(const RunRequest& request, const Options& options, Output& output) {
    Workbench bench = open_workbench(options, request.listing);
    TraceWriter writer{bench.calculator, options.json, output};
    const PlayOptions play{options.step_limit(),
                           [&](const Shown& shown) { writer.write_shown(shown); },
                           [&](Address address) { writer.write_line(address); }};
    const std::optional<ScriptFault> fault = run_request(bench, request, play, output);
    bench.save();
    if (!options.json) output.write_row(closing_row(bench.calculator));
    output.flush();
    return report_ending(bench, fault);
}

}  // namespace hp32
