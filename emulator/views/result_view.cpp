#include "emulator/views/result_view.h"

#include <fmt/format.h>

#include "emulator/views/keypad_view.h"

namespace hp32 {

Json result_json(const Calculator& calculator, const std::vector<std::string>& notices) {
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
            {"steps", machine.steps},
            {"annunciators", display_view(calculator).annunciators},
            {"notices", notices}};
}

std::string stack_rows(const Calculator& calculator, bool has_all_levels) {
    const Stack& stack = calculator.machine().stack;
    const auto row = [&](char level, Number value) {
        return fmt::format("{}: {}\n", level, value_text(value, calculator.machine().modes));
    };
    return (has_all_levels ? row('T', stack.t) + row('Z', stack.z) + row('Y', stack.y) : "") +
           row('X', stack.x);
}

}  // namespace hp32
