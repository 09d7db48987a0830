#pragma once

#include <string_view>
#include "emulator/calculator/script/key_words.h"

namespace hp32 {

/// Reads the word after an instruction that is waiting for its letter, digits or line number.
WordMeaning read_operand(std::string_view word, const OperandEntry& entry, const Model& model);

/// True for a letter, a line number, and what else may follow STO, such as `+A`.
bool is_operand_word(std::string_view word);

}  // namespace hp32
