#include "emulator/calculator/key_script.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/script/equation_words.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/table.h"
#include "emulator/text/text.h"

namespace hp32 {
namespace {

void report_shown(Calculator& calculator, const PlayOptions& options, std::size_t row) {
    calculator.drain_shown([&](const Shown& shown) {
        if (options.on_shown && shown.kind != Shown::Kind::notice) options.on_shown(shown);
        const std::string notice = notice_of(shown);
        if (options.on_notice && !notice.empty()) options.on_notice(row, notice);
    });
}

}  // namespace

Script::Script(std::string_view text) : text_{plain_text(text)} {}

std::optional<Word> Script::next(WordReader& reader, Calculator& calculator) {
    const State& state = calculator.state();
    while (!rest().empty()) {
        std::optional<Word> word = reader.read(rest(), TextEnd::closed, state);
        row_ += static_cast<std::size_t>(std::ranges::count(last_word(), '\n'));
        start_ = std::exchange(end_, end_ + word->length);
        began_equation_ = began_equation_ || !is_typing_text(state);
        if (word->kind != Word::Kind::space) return word;
        reader.key_in(calculator, *word);
    }
    start_ = end_;
    if (!began_equation_ || !is_typing_text(state)) return std::nullopt;
    Word ending = end_of_plain_text(state);
    return ending.refusal ? std::optional{std::move(ending)} : std::nullopt;
}

ScriptFault Script::fault(const Refusal& refusal) const {
    std::string message = refusal_text(last_word(), refusal);
    for (const Interpretation& choice : refusal.interpretations) {
        message += fmt::format("{} EQ[\"{}\"] for {}",
                               &choice == refusal.interpretations.data() ? "; write" : ", or",
                               printable(choice.equation), choice.meaning);
    }
    return {ScriptFault::Kind::bad_word, row_, std::move(message), refusal.model};
}

std::string Script::caution(const Word& word) const {
    return fmt::format("'{}': {}", printable(last_word().substr(0, 40)), word.caution);
}

std::string notice_of(const Shown& shown) {
    if (shown.kind == Shown::Kind::warning) {
        return shown.text + ": a result was too large, and the largest number took its place";
    }
    return shown.kind == Shown::Kind::notice ? shown.text : "";
}

bool advance_within(Calculator& calculator, Steps budget, Steps limit) {
    const Machine& machine = calculator.machine();
    const Steps left = limit - std::min(limit, machine.steps);
    // Running off the end is no line, so it is still allowed at the limit.
    if (left == 0 &&
        code_of(calculator.program()).instructions[next_line(machine)].op != op("end")) {
        calculator.perform(Control::run_stop);
        return false;
    }
    calculator.advance(std::min(budget, left));
    return true;
}

std::optional<ScriptFault> run_to_halt(Calculator& calculator, const PlayOptions& options,
                                       std::size_t row) {
    report_shown(calculator, options, row);
    while (calculator.running()) {
        const Steps done = calculator.machine().steps;
        const Address line = next_line(calculator.machine());
        // Running off the end is no line, and must not hide the line that follows it.
        const bool at_end = code_of(calculator.program()).instructions[line].op == op("end");
        const Steps budget = !options.on_line ? no_step_limit : at_end ? 0 : 1;
        const bool is_within = advance_within(calculator, budget, options.step_limit);
        if (options.on_line && calculator.machine().steps != done) options.on_line(line);
        report_shown(calculator, options, row);
        if (!is_within) {
            return ScriptFault{ScriptFault::Kind::step_limit, 0,
                               fmt::format("stopped at the limit of {} lines", options.step_limit)};
        }
    }
    return std::nullopt;
}

std::optional<ScriptFault> play_script(Calculator& calculator, std::string_view script,
                                       const PlayOptions& options) {
    const Calculator before = calculator;
    Script words{script};
    WordReader reader;
    while (const std::optional<Word> word = words.next(reader, calculator)) {
        if (word->refusal) {
            calculator = before;
            return words.fault(*word->refusal);
        }
        if (!word->caution.empty() && options.on_notice) {
            options.on_notice(words.row(), words.caution(*word));
        }
        reader.key_in(calculator, *word);
        if (auto fault = run_to_halt(calculator, options, words.row())) return fault;
    }
    return std::nullopt;
}

}  // namespace hp32
