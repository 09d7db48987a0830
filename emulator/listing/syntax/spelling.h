#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "emulator/machine/line.h"

namespace hp32 {

/// The form in which spellings are compared: one case, look-alike symbols merged, no spaces.
std::string fold_spelling(std::string_view text);

/// The instruction that `name` spells, with no operand: `sto+`, `x<->y`, `R\down;`.
std::optional<Op> find_op(std::string_view name);

/// True if some instruction's name starts with `word`, as `ROLL DOWN` does with `roll`.
bool starts_a_name(std::string_view word);

/// True if one letter added, dropped or changed, or two swapped, turns one into the other.
bool is_one_edit_apart(std::string_view left, std::string_view right);

/// True for `x-1` and `SIN -1`, whose -1 may have been raised before it was copied.
bool may_be_inverse(std::string_view text);

/// True if `word` is no instruction's name, but one slip away from one.
bool is_nearly_a_name(std::string_view word);

/// The name that a misspelt one must have meant, or nothing. A short name one letter away is not
/// offered, as it is more likely another function: SGN is no slip for SIN.
std::optional<std::string> suggest_name(std::string_view name);

}  // namespace hp32
