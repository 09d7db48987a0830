#include "emulator/checker/examples.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/key_script.h"
#include "emulator/checker/timing.h"
#include "emulator/text/text.h"

namespace hp32 {

namespace {

constexpr std::size_t most_examples = 200;
/// What hp32 itself takes on a slow computer. The core has no clock, and a verdict should not
/// depend on one.
constexpr WorkCosts own_nanoseconds{
    .plain = 10, .slow = 500, .selection = 10'000, .pause = 500, .evaluation = 500};
constexpr double usual_nanoseconds = 0.6e9;
constexpr Steps first_limit = 1'000;
constexpr std::string_view arrow = "=>";
constexpr std::string_view shown_separator = " | ";

Profile replay(Example& example, const Calculator& cleared, Steps most_steps) {
    Calculator calculator = profiling(cleared);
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

    example.failure.clear();
    if (fault) {
        example.failure = fault->message;
    } else if (to_ascii(tape) != to_ascii(example.expected)) {
        example.failure = fmt::format("it shows {}, not {}", printable(tape), example.expected);
    }
    Profile profile = profile_of(calculator);
    example.peak = profile.peak;
    example.is_unfinished = fault && fault->kind == ScriptFault::Kind::step_limit;
    example.fills_memory = !example.failure.empty() && calculator.error() == Status::memory_full;
    return profile;
}

/// Plays it again with a higher limit until it finishes, or would take more than `allowance`, of
/// which the cost of its lines so far gives an estimate. Gives what all that has taken.
double replay_within(Example& example, const Calculator& cleared, double allowance) {
    constexpr double growth = 16;
    double spent = 0;
    for (Steps limit = first_limit;;) {
        const double cost =
            cost_of(replay(example, cleared, limit), cleared.program(), own_nanoseconds);
        spent += cost;
        const double affordable = std::min((allowance - spent) / std::max(cost, 1.0), growth);
        if (!example.is_unfinished || affordable < 2) return spent;
        limit = static_cast<Steps>(static_cast<double>(limit) * affordable);
    }
}

}  // namespace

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

std::vector<Example> replay_examples(const Listing& listing, const Model& model,
                                     std::optional<Steps> most_steps) {
    std::vector<Example> examples = find_examples(listing);
    if (examples.empty()) return examples;
    const Calculator cleared{listing, model};
    double time_left = usual_nanoseconds;
    for (std::size_t at = 0; at < examples.size(); ++at) {
        if (at >= most_examples) {
            examples[at].failure = fmt::format("only {} examples are played", most_examples);
        } else if (most_steps) {
            *most_steps -= std::min(*most_steps, replay(examples[at], cleared, *most_steps).lines);
        } else {
            // An endless example leaves some time for those after it.
            const double share = at + 1 < examples.size() ? 0.75 : 1;
            time_left -= replay_within(examples[at], cleared, share * time_left);
        }
    }
    return examples;
}

}  // namespace hp32
