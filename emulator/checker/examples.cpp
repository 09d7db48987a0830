#include "emulator/checker/examples.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/key_script.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::size_t most_examples = 200;
constexpr std::string_view arrow = "=>";
constexpr std::string_view shown_separator = " | ";

/// A remark that merely starts with the word has no arrow.
std::optional<Example> read_example(std::string_view row) {
    row = trim_start(row);
    if (!take_prefix(row, "EXAMPLE:")) return std::nullopt;
    const std::size_t split = row.rfind(arrow);
    if (split == std::string_view::npos) return std::nullopt;
    return Example{std::string{trimmed(row.substr(0, split))},
                   std::string{trimmed(row.substr(split + arrow.size()))}};
}

std::vector<Example> find_examples(const Listing& listing) {
    std::vector<Example> examples;
    const auto search = [&](const std::string& row) {
        if (auto example = read_example(row)) examples.push_back(std::move(*example));
    };
    for (const Line& line : listing.lines) {
        std::ranges::for_each(line.heading, search);
        search(line.comment);
    }
    std::ranges::for_each(listing.footer, search);
    return examples;
}

/// Gives the number of lines that it ran.
Steps replay(Example& example, Calculator calculator, Steps most_steps) {
    const bool lists_shown = example.expected.find(shown_separator) != std::string::npos;
    std::string tape;
    std::string latest;
    const auto add = [&](const std::string& text) {
        // Past this length it has failed, however long the program goes on.
        if (tape.size() > example.expected.size()) return;
        tape += (tape.empty() ? "" : std::string{shown_separator}) + text;
        latest = text;
    };
    PlayOptions options{.step_limit = most_steps};
    if (lists_shown) options.on_shown = [&](const Shown& shown) { add(shown.text); };
    const std::optional<ScriptFault> fault = play_script(calculator, example.keys, options);
    if (const std::string display = calculator.display().text; display != latest) add(display);

    if (fault) {
        example.failure = fault->message;
    } else if (to_ascii(tape) != to_ascii(example.expected)) {
        example.failure = fmt::format("it shows {}, not {}", printable(tape), example.expected);
    }
    return calculator.machine().steps;
}

}  // namespace

std::vector<Example> replay_examples(const Listing& listing, const Model& model, Steps most_steps) {
    std::vector<Example> examples = find_examples(listing);
    if (examples.empty()) return examples;
    const Calculator cleared{listing, model};
    for (std::size_t at = 0; at < examples.size(); ++at) {
        if (at < most_examples) {
            most_steps -= std::min(most_steps, replay(examples[at], cleared, most_steps));
        } else {
            examples[at].failure = fmt::format("only {} examples are played", most_examples);
        }
    }
    return examples;
}

}  // namespace hp32
