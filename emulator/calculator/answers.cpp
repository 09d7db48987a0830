#include "emulator/calculator/answers.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/instructions/table.h"
#include "emulator/listing/parser.h"
#include "emulator/number/parse.h"

namespace hp32 {

std::vector<Command> value_keys(std::string_view text, const Calculator& calculator) {
    const Base base = calculator.machine().modes.base;
    if (base != Base::decimal) {
        std::vector<Command> keys = number_commands(text, Base::hexadecimal);
        const auto is_illegal = [&](const Command& key) {
            return std::holds_alternative<Digit>(key) &&
                   static_cast<int>(std::get<Digit>(key)) >= static_cast<int>(base);
        };
        return std::ranges::any_of(keys, is_illegal) ? std::vector<Command>{} : keys;
    }
    if (const std::optional<ParsedNumber> parsed = parse_number(text)) {
        return parsed->outcome.error == MathError::none
                   ? number_commands(keyable_text(parsed->outcome.value))
                   : std::vector<Command>{};
    }
    if (std::ranges::count(text, '.') == 2 && calculator.model().family == Family::hp32sii)
        return number_commands(text);
    const std::optional<Line> line = parse_instruction(text);
    return line && line->op == op("number") ? number_commands(keyable_text(line->number))
                                            : std::vector<Command>{};
}

bool Answers::add(std::string_view text, const Calculator& calculator) {
    const bool is_named = text.size() > 2 && text[1] == '=';
    const std::optional<Line> store =
        is_named ? parse_instruction(fmt::format("STO {}", text[0])) : std::nullopt;
    std::vector<Command> keys = value_keys(text.substr(is_named ? 2 : 0), calculator);
    if (keys.empty() || is_named != store.has_value()) return false;
    waiting_[is_named ? store->operand : no_register].push_back(
        {std::string{text}, std::move(keys)});
    return true;
}

std::optional<std::vector<Command>> Answers::take(Register target) {
    std::deque<Answer>& queue =
        waiting_[target < waiting_.size() && !waiting_[target].empty() ? target : no_register];
    if (queue.empty()) return std::nullopt;
    std::vector<Command> keys = std::move(queue.front().keys);
    queue.pop_front();
    return keys;
}

std::vector<std::string> Answers::unused() const {
    std::vector<std::string> texts;
    for (const std::deque<Answer>& queue : waiting_) {
        for (const Answer& answer : queue) texts.push_back(answer.text);
    }
    return texts;
}

std::optional<ScriptFault> run_label(Calculator& calculator, Register label, const Answerer& answer,
                                     const PlayOptions& options) {
    calculator.come_to_rest();
    calculator.perform(op("XEQ"));
    calculator.perform(Letter{label});
    for (;;) {
        if (std::optional<ScriptFault> fault = run_to_halt(calculator, options)) return fault;
        if (calculator.error() != Status::ok || calculator.state().halt == Status::finished)
            return std::nullopt;
        if (calculator.state().prompting()) {
            const std::optional<std::vector<Command>> keys = answer(calculator);
            if (!keys) {
                return ScriptFault{ScriptFault::Kind::unanswered, 0,
                                   fmt::format("no value for the prompt {}?",
                                               register_name(calculator.machine().prompt.target))};
            }
            for (const Command& key : *keys) calculator.perform(key);
        }
        calculator.perform(Control::run_stop);
    }
}

}  // namespace hp32
