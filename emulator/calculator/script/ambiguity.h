#pragma once

#include "emulator/calculator/script/key_words.h"

namespace hp32 {

/// Refuses a valid equation, typed as plain text, that a textbook would read otherwise than the
/// calculator: `EXP(-X^2)`, or the n of `P×V=n×R×T` while there are no statistics. The textbook's
/// interpretation comes first.
std::optional<Refusal> ambiguity_in(const std::string& equation, const State& state);

}  // namespace hp32
