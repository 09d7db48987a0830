#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "emulator/calculator/key_script.h"

namespace hp32 {

/// The values that answer a run's prompts. Each is used once.
class Answers {
  public:
    /// Takes `3`, `-1.5E3`, `1.3.4` or `A=3`, and `7F` if the calculator can be in HEX. Gives false
    /// for anything else.
    [[nodiscard]] bool add(std::string_view text, const Calculator& calculator);

    /// The first value named for `target`, or else the first with no name.
    std::optional<std::string> take(Register target);

    /// What was given and never asked for.
    [[nodiscard]] std::vector<std::string> unused() const;

  private:
    /// By register; those with no name are under `no_register`.
    std::array<std::deque<std::string>, index_register + 1> waiting_;
};

/// The keys for a value in the calculator's base, a decimal being rounded to 12 digits. A value
/// that the keys would cut short is a problem.
WordMeaning read_value(std::string_view text, const Calculator& calculator);

/// Gives the keys that answer the prompt in the display, or nothing to give up.
using Answerer = std::function<std::optional<std::vector<Command>>(const Calculator&)>;

/// XEQ `label`, then R/S at every halt until the program ends, fails or gets no answer.
std::optional<ScriptFault> run_label(Calculator& calculator, Label label, const Answerer& answer,
                                     const PlayOptions& options);

}  // namespace hp32
