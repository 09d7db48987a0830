#pragma once

#include "emulator/calculator/script/word_reader.h"

// Equations that are typed as plain text, such as `P*V = N*R*T`, and not with the calculator's
// keys.

namespace hp32 {

/// From its first word that is no key, an equation is plain text up to the end of the row.
bool is_typing_text(const State& state);

/// Among equations: whether `text` begins plain text. Nothing if that depends on what comes next.
std::optional<bool> starts_plain_text(std::string_view text, TextEnd end, const State& state);

/// More of the text, or its end: a line end, or the word ENTER after a whole equation.
std::optional<Word> read_plain_text(std::string_view text, TextEnd end, const State& state);

/// Ends the plain text in the display. Text that may not mean what it seems to is refused.
Word end_of_plain_text(const State& state);

/// Why the plain text that is being typed cannot be stored as it is, if it has two meanings.
std::optional<Refusal> ambiguity_in_draft(const State& state);

/// `EQ[plain text]` or `EQ["the calculator's text"]`.
std::optional<Word> read_bracketed_equation(std::string_view text, TextEnd end, const State& state);

/// True for plain text that makes a valid equation with a variable in it.
bool is_formula(std::string_view text, const Model& model);

/// Puts the calculator's own text in memory, in place of any equation that is being keyed.
/// With no text it only drops that one.
void store_equation(Calculator& calculator, const std::string& equation);

}  // namespace hp32
