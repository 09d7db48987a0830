#include "keypad/commands/result.h"

#include <fmt/format.h>

#include "keypad/commands/json.h"

namespace hp32 {

namespace {

Json state_json(const Calculator& calculator) {
    const Machine& machine = calculator.machine();
    const Stack& stack = machine.stack;
    Json variables = Json::object();
    for (Register number{1}; number <= last_register; ++number) {
        if (!machine.variables[number].is_zero()) {
            variables[std::string{register_name(number)}] = to_text(machine.variables[number]);
        }
    }
    Json flags = Json::array();
    for (int flag = 0; flag <= calculator.model().last_flag; ++flag) {
        if (machine.modes.is_set(static_cast<Flag>(flag))) flags.push_back(flag);
    }
    const Status error = calculator.error();
    return {{"model", calculator.model().name},
            {"display", calculator.display().text},
            {"stack",
             {{"x", to_text(stack.x)},
              {"y", to_text(stack.y)},
              {"z", to_text(stack.z)},
              {"t", to_text(stack.t)}}},
            {"lastx", to_text(stack.last_x)},
            {"variables", variables},
            {"flags", flags},
            {"error", error == Status::ok ? Json{} : Json(message_of(error))},
            {"line", calculator.program().line_name(pointer(machine, calculator.program()))},
            {"steps", machine.steps}};
}

}  // namespace

void JsonResult::add(const Shown& shown) {
    output_.write(std::exchange(is_begun_, true) ? "," : R"({"shown":[)");
    output_.write(json_text(shown.text));
}

void JsonResult::finish(const Calculator& calculator) {
    output_.write(is_begun_ ? "]," : R"({"shown":[],)");
    output_.write_row(json_text(state_json(calculator)).substr(1));
}

std::string closing_row(const Calculator& calculator) {
    return "X: " + value_text(calculator.machine().stack.x, calculator.machine().modes);
}

ExitStatus report_ending(const Workbench& bench, const std::optional<ScriptFault>& fault) {
    const Calculator& calculator = bench.calculator;
    if (fault) {
        const bool is_limit = fault->kind == ScriptFault::Kind::step_limit;
        tell(bench.at_pointer(fault->message + (is_limit ? "; --max-steps changes it" : "")));
        return ExitStatus::fault;
    }
    if (calculator.error() == Status::ok) return ExitStatus::done;
    const Message& message = *calculator.state().message;
    const std::string text =
        message.detail.empty() ? message.text : fmt::format("{}: {}", message.text, message.detail);
    // A key's own error has nothing to do with the line that the pointer happens to be on.
    tell(message.from_run ? bench.at_pointer(text) : located(bench.source, {.message = text}));
    return ExitStatus::fault;
}

}  // namespace hp32
