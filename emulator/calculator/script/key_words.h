#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/calculator.h"

namespace hp32 {

/// What one word of a key script does.
struct WordMeaning {
    std::vector<Command> commands{};
    /// For `[STO]`: a physical key, whatever it means at the time.
    std::optional<Key> key{};
    /// For `EQ[…]`.
    std::optional<std::string> equation{};
    /// Why the word cannot be keyed now; empty if it can.
    std::string problem{};
    /// The problem is that this is an HP-32S.
    bool needs_32sii = false;
    /// Set if the calculator will ignore some of its keys: why, and what that leaves.
    std::string caution{};
};

/// Reads a word in the light of what the calculator is waiting for.
WordMeaning read_word(std::string_view word, const State& state);

/// Keys a word that has no problem.
void key_in(Calculator& calculator, const WordMeaning& meaning);

/// True if the word means something in some state of some model.
bool is_key_word(std::string_view word);

}  // namespace hp32
