#pragma once

#include "emulator/calculator/key_script.h"
#include "emulator/controller/opening.h"

// What the commands do, with nobody at the keys.

namespace hp32 {

/// The calculator that a command starts with.
struct Start {
    /// Missing exactly when the last of the notes is an error.
    std::optional<Calculator> calculator;
    std::vector<Diagnostic> notes;
    /// The error is that the listing has labels which memory has too.
    bool is_clash = false;
};

/// `memory`, or else cleared memory, on the model that was `asked` for, holding the listing if
/// there is one.
Start start_with(std::optional<Calculator> memory, const Loaded* loaded,
                 const std::optional<Model>& asked, OnClash on_clash);

/// The arguments of `run`, as they were given.
struct LabelRun {
    std::string label;
    /// `3`, `-1.5E3`, `1.3.4`, `7F` or `A=3`.
    std::vector<std::string> values{};
    /// A key script to play first.
    std::string keys{};
};

bool has_label(const Calculator& calculator, std::string_view label);

/// Is told the prompt in the display, and why the last answer to it was refused. Gives an answer,
/// which is empty to keep the value shown, or nothing to give up.
using Asker = std::function<std::optional<std::string>(const std::string& prompt,
                                                       const std::string& refusal)>;

/// XEQ, then R/S at every halt until the program ends, fails or gets no answer. The values answer
/// its prompts, each once, or go on the stack if the label can reach no prompt.
std::optional<ScriptFault> run_label(Calculator& calculator, const LabelRun& run,
                                     const PlayOptions& options, const Asker& ask = {});

/// Why the calculator stopped, if it was for an error or for `fault`. `listing` gives the rows.
std::optional<Diagnostic> ending_of(const Calculator& calculator, const Listing& listing,
                                    const std::optional<ScriptFault>& fault);

/// What the last display leaves unsaid, and if `is_kept`, what a memory file will not hold.
std::vector<std::string> closing_notices(const Calculator& calculator, bool is_kept);

}  // namespace hp32
