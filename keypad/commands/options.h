#pragma once

#include <optional>
#include <string>

#include "emulator/controller/batch.h"

namespace hp32 {

enum class ExitStatus : std::uint8_t {
    done,
    /// An error, a limit or an unanswered prompt on the calculator, or a fault found by `check`.
    fault,
    /// Wrong usage, or a file that cannot be read, loaded or written.
    refused,
};

/// The options that all commands share.
struct Options {
    std::optional<Model> model;
    bool json = false;
    std::optional<Steps> max_steps;
    std::optional<std::string> state;
    /// Which version of a program on a page to take.
    std::optional<int> pick;
    /// The listing may replace routines in the memory of `state`.
    bool replace = false;

    /// The limit without a terminal UI.
    [[nodiscard]] Steps step_limit() const {
        const Steps limit = max_steps.value_or(1'000'000'000);
        return limit == 0 ? no_step_limit : limit;
    }

    [[nodiscard]] LoadOptions load_options() const { return {.model = model, .version = pick}; }
};

}  // namespace hp32
