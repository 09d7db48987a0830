#include "keypad/commands/run.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <tuple>

#include "emulator/controller/answers.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/text/text.h"
#include "keypad/commands/keys.h"
#include "keypad/commands/result.h"
#include "keypad/host/failure.h"

namespace hp32 {

namespace {

Label read_label(const std::string& name) {
    const std::optional<Line> line =
        name.size() == 1 ? parse_instruction("LBL " + (name == "i" ? "I" : name)) : std::nullopt;
    if (!line) {
        throw Failure{
            fmt::format("hp32: LABEL is one letter from A to Z, not '{}'", printable(name))};
    }
    return label_defined(*line);
}

/// An empty row keeps the value shown, as R/S alone does.
std::optional<std::vector<Command>> ask_terminal(const Calculator& calculator) {
    for (std::array<char, 4096> row{};;) {
        std::ignore = write_all(STDERR_FILENO, calculator.display().text + "  ");
        if (std::fgets(row.data(), static_cast<int>(row.size()), stdin) == nullptr) {
            return std::nullopt;
        }
        const std::string_view typed = row.data();
        if (split_script(typed).empty()) return std::vector<Command>{};
        const WordMeaning value =
            read_value(trimmed(typed.substr(0, typed.find_first_of("\r\n"))), calculator);
        if (value.problem.empty()) return value.commands;
        tell(fmt::format("Not taken: {}. Type a number, or just Enter to keep the one shown.",
                         value.problem));
    }
}

/// A value is read when it is asked for, as the program may have changed the base by then.
std::optional<std::vector<Command>> next_answer(Answers& answers, const Calculator& calculator,
                                                Output& output) {
    const Register target = calculator.machine().prompt.target;
    const std::optional<std::string> text = answers.take(target);
    if (!text && isatty(STDIN_FILENO) == 0) return std::nullopt;
    if (!text) {
        output.flush();
        return ask_terminal(calculator);
    }
    const WordMeaning value = read_value(*text, calculator);
    if (value.problem.empty()) return value.commands;
    throw Failure{fmt::format("hp32: {} cannot answer {}?: {}", excerpt(*text),
                              register_name(target), value.problem)};
}

}  // namespace

std::optional<ScriptFault> run_request(Workbench& bench, const RunRequest& request,
                                       const PlayOptions& options, Output& output) {
    Calculator& calculator = bench.calculator;
    const Label label = read_label(request.label);
    if (std::optional<ScriptFault> fault = play_keys(calculator, request.keys, "--keys", options)) {
        return fault;
    }
    if (calculator.error() != Status::ok) return std::nullopt;

    Answers answers;
    for (const std::string& value : request.values) {
        if (!answers.add(value, calculator)) {
            throw Failure{fmt::format(
                "hp32: '{}' is no value; give a number, or a name and a number as in A=3",
                printable(value))};
        }
    }
    const auto answer = [&](const Calculator& asking) {
        return next_answer(answers, asking, output);
    };
    std::optional<ScriptFault> fault = run_label(calculator, label, answer, options);
    if (const std::vector<std::string> unused = answers.unused();
        !unused.empty() && calculator.error() == Status::ok) {
        tell(fmt::format(
            "hp32: no INPUT asked for {}; to start with numbers on the stack, use --keys",
            printable(fmt::to_string(fmt::join(unused, " ")))));
    }
    return fault;
}

ExitStatus run_command(const RunRequest& request, const Options& options, Output& output) {
    Workbench bench = open_workbench(options, request.listing);
    JsonResult json{output};
    const auto print = [&](const Shown& shown) {
        options.json ? json.add(shown) : output.write_row(shown.text);
    };
    const std::optional<ScriptFault> fault =
        run_request(bench, request, {options.step_limit(), print}, output);
    bench.save();
    options.json ? json.finish(bench.calculator) : output.write_row(closing_row(bench.calculator));
    output.flush();
    return report_ending(bench, fault);
}

}  // namespace hp32
