#include "emulator/controller/answers.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/script/key_names.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/listing/syntax/phrase.h"
#include "emulator/number/parse.h"

namespace hp32 {

namespace {

bool is_named_value(std::string_view text) { return text.size() > 2 && text[1] == '='; }

std::string_view without_name(std::string_view text) {
    return text.substr(is_named_value(text) ? 2 : 0);
}

WordMeaning read_decimal(std::string_view text, bool comma_radix) {
    if (comma_radix && std::ranges::count(text, ',') == 1) {
        std::string plain{text};
        std::erase(plain, '.');
        std::ranges::replace(plain, ',', '.');
        return read_decimal(plain, false);
    }
    if (const std::optional<ParsedNumber> parsed = parse_number(text)) {
        if (!is_in_range(*parsed)) return {.problem = std::string{range_problem}};
        return {number_commands(keyable_text(parsed->outcome.value))};
    }
    if (std::ranges::count(text, '.') == 2) {
        const bool has_denominator =
            text.find_first_not_of('0', text.rfind('.') + 1) != std::string_view::npos;
        if (!has_denominator) return {.problem = "a fraction needs a denominator"};
        return {number_commands(text)};
    }
    const std::optional<Phrase> phrase = read_phrase(text);
    if (!phrase || phrase->line.op != op("number")) return {};
    return {number_commands(keyable_text(phrase->line.number))};
}

bool can_be_in_hex(const Calculator& calculator) {
    return calculator.machine().modes.base == Base::hexadecimal ||
           std::ranges::count(calculator.program().lines, op("HEX"), &Line::op) > 0;
}

}  // namespace

WordMeaning read_value(std::string_view text, const Calculator& calculator) {
    const Base base = calculator.machine().modes.base;
    WordMeaning value = base == Base::decimal
                            ? read_decimal(text, calculator.machine().modes.display.comma_radix)
                            : WordMeaning{number_commands(text, Base::hexadecimal)};
    if (!value.problem.empty()) return value;
    if (value.commands.empty()) return {.problem = "that is no number in this base"};
    const NumberEntry empty{base, calculator.model().has_fractions()};
    value.problem = empty.after(value.commands).last_refusal();
    return value;
}

bool Answers::add(std::string_view text, const Calculator& calculator) {
    const std::optional<Operand> name =
        is_named_value(text) ? letter_named(text.substr(0, 1)) : std::optional{Operand{}};
    const std::string_view value = without_name(text);
    const WordMeaning decimal = read_decimal(value, calculator.machine().modes.display.comma_radix);
    const bool is_number =
        !decimal.commands.empty() || !decimal.problem.empty() ||
        (!number_commands(value, Base::hexadecimal).empty() && can_be_in_hex(calculator));
    if (name && is_number) waiting_[*name].emplace_back(text);
    return name && is_number;
}

std::optional<std::string> Answers::take(Register target) {
    std::deque<std::string>& queue =
        waiting_[target < waiting_.size() && !waiting_[target].empty() ? target : no_register];
    if (queue.empty()) return std::nullopt;
    std::string value{without_name(queue.front())};
    queue.pop_front();
    return value;
}

std::vector<std::string> Answers::unused() const {
    std::vector<std::string> texts;
    for (const std::deque<std::string>& queue : waiting_) {
        texts.insert(texts.end(), queue.begin(), queue.end());
    }
    return texts;
}

std::optional<ScriptFault> run_label(Calculator& calculator, Label label, const Answerer& answer,
                                     const PlayOptions& options) {
    calculator.come_to_rest();
    calculator.perform(op("XEQ"));
    calculator.perform(Letter{label});
    for (;;) {
        if (std::optional<ScriptFault> fault = run_to_halt(calculator, options)) return fault;
        if (calculator.error() != Status::ok || calculator.state().halt == Status::finished) {
            return std::nullopt;
        }
        if (calculator.state().prompting()) {
            const std::optional<std::vector<Command>> keys = answer(calculator);
            if (!keys) {
                return ScriptFault{ScriptFault::Kind::unanswered, 0,
                                   fmt::format("no value for the prompt {}?",
                                               register_name(calculator.machine().prompt.target))};
            }
            for (const Command& key : *keys) calculator.perform(key);
        }
        calculator.resume();
    }
}

}  // namespace hp32
