#include "emulator/calculator/key_script.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/instructions/link.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/syntax/spelling.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// The length of the white space that starts `text`: ASCII, no-break spaces and byte-order marks.
std::size_t space_length(std::string_view text) {
    if (std::string_view{" \t\n\r\v\f"}.find(text[0]) != std::string_view::npos) return 1;
    for (const std::string_view space : {"\u00A0", "\u202F", "\u2009", "\u3000", "\uFEFF"}) {
        if (text.starts_with(space)) return space.size();
    }
    return 0;
}

std::size_t word_length(std::string_view text) {
    if (text.size() > 3 && is_spelt(text.substr(0, 3), "EQ[")) {
        const std::size_t close = text.find_first_of("]\n\r");
        if (close == std::string_view::npos) return text.size();
        return text[close] == ']' ? close + 1 : close;
    }
    std::size_t length = 1;
    while (length < text.size() && space_length(text.substr(length)) == 0) ++length;
    return length;
}

/// How many words from `first` on make one spelling: `R UP`, `X NE Y?`, `∫FN d` before its letter.
std::size_t spelling_length(std::span<const ScriptWord> rest) {
    if (rest.size() > 2 && rest[1].text == "d" &&
        (rest[2].text.size() == 1 || rest[2].text == "(i)") &&
        find_op(rest[0].text) == op("∫FN d")) {
        return 2;
    }
    for (std::size_t count = std::min<std::size_t>(rest.size(), 3); count > 1; --count) {
        const std::span<const ScriptWord> parts = rest.first(count);
        std::string whole;
        for (const ScriptWord& part : parts) whole += part.text;
        if (find_op(whole) && !std::ranges::all_of(parts, is_key_word, &ScriptWord::text)) {
            return count;
        }
    }
    return 1;
}

std::string quoted(const ScriptWord& word) {
    constexpr std::size_t longest_quoted = 40;
    return fmt::format("'{}'", printable(word.text.substr(0, longest_quoted)));
}

ScriptFault bad_word(const ScriptWord& word, const WordMeaning& meaning) {
    return {ScriptFault::Kind::bad_word, word.row,
            fmt::format("cannot key {}: {}", quoted(word), meaning.problem), meaning.needs_32sii};
}

void report_shown(Calculator& calculator, const PlayOptions& options) {
    calculator.drain_shown([&](const Shown& shown) {
        if (options.on_shown) options.on_shown(shown);
    });
}

}  // namespace

std::vector<ScriptWord> split_script(std::string_view script) {
    std::vector<ScriptWord> pieces;
    for (std::size_t row = 1; !script.empty();) {
        std::size_t length = space_length(script);
        if (script[0] == '\n' || (script[0] == '\r' && !script.starts_with("\r\n"))) ++row;
        if (length == 0) {
            length = word_length(script);
            pieces.push_back({std::string{script.substr(0, length)}, row});
        }
        script.remove_prefix(length);
    }
    std::vector<ScriptWord> words;
    for (std::span<const ScriptWord> rest = pieces; !rest.empty();) {
        const std::size_t count = spelling_length(rest);
        words.push_back(rest[0]);
        for (const ScriptWord& part : rest.subspan(1, count - 1)) {
            words.back().text += " " + part.text;
        }
        rest = rest.subspan(count);
    }
    return words;
}

std::optional<ScriptFault> check_script(const std::vector<ScriptWord>& words) {
    for (const ScriptWord& word : words) {
        if (!is_key_word(word.text)) {
            return bad_word(word, read_word(word.text, Calculator{}.state()));
        }
    }
    return std::nullopt;
}

std::optional<ScriptFault> run_to_halt(Calculator& calculator, const PlayOptions& options) {
    report_shown(calculator, options);
    while (calculator.running()) {
        const Steps done = calculator.machine().steps;
        const Address line = next_line(calculator.machine());
        // Running off the end is no line, so it is still allowed at the limit.
        const bool at_end = code_of(calculator.program()).instructions[line].op == op("end");
        if (done >= options.step_limit && !at_end) {
            calculator.perform(Control::run_stop);
            report_shown(calculator, options);
            return ScriptFault{ScriptFault::Kind::step_limit, 0,
                               fmt::format("stopped at the limit of {} lines", options.step_limit)};
        }
        calculator.advance(at_end ? 0 : options.on_line ? 1 : options.step_limit - done);
        if (options.on_line && calculator.machine().steps != done) options.on_line(line);
        report_shown(calculator, options);
    }
    return std::nullopt;
}

std::optional<ScriptFault> play_script(Calculator& calculator, std::string_view script,
                                       const PlayOptions& options) {
    const std::vector<ScriptWord> words = split_script(script);
    if (std::optional<ScriptFault> fault = check_script(words)) return fault;
    for (const ScriptWord& word : words) {
        const WordMeaning meaning = read_word(word.text, calculator.state());
        if (!meaning.problem.empty()) return bad_word(word, meaning);
        if (!meaning.caution.empty() && options.on_caution) {
            options.on_caution(word.row, fmt::format("{}: {}", quoted(word), meaning.caution));
        }
        key_in(calculator, meaning);
        if (std::optional<ScriptFault> fault = run_to_halt(calculator, options)) return fault;
    }
    return std::nullopt;
}

}  // namespace hp32
