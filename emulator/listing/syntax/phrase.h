#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "emulator/listing/diagnostic.h"
#include "emulator/listing/syntax/parser.h"
#include "emulator/machine/line.h"

namespace hp32 {

// A phrase is the text of one program line, without its number and its comment.

struct Phrase {
    Line line{};
    /// What had to be decided or changed to read it; empty if nothing.
    std::string repair{};
    Severity severity = Severity::note;
    /// A view of the text that was read; for an equation, of what follows `EQN:`.
    std::string_view written{};
};

/// How a whole text writes its numbers and equations.
struct Dialect {
    RadixMark radix = RadixMark::point;
    Family family = Family::hp32sii;
};

/// An instruction, a number or an `EQN:` line. Beyond `parse_instruction` it takes numbers with a
/// base, spelled-out shifts and menus, and a branch to a label's first line.
std::optional<Phrase> read_phrase(std::string_view text, const Dialect& dialect = {});

/// True for `B`, `M`, `N` or `R`, which is more likely a variable than the statistic b, m, n or r.
bool is_lone_capital(const Phrase& phrase);

/// False for words that no phrase starts with. It spares trying each row of prose.
bool may_start_phrase(std::string_view words);

/// A quick test that spares parsing prose: it needs a sign, and no word but a function's name.
bool may_be_equation(std::string_view text);

/// True for `6.674 x 10^-11`, `6.022×1023` or `2^1`: a number as a book prints it, one whose raised
/// figures were lowered in copying, or one with a footnote.
bool is_power_of_figures(std::string_view text);

/// An equation with nothing to mark it as one, if it is valid and has an operator.
std::optional<Phrase> read_bare_equation(std::string_view text);

/// What follows `EQN:`, in the calculator's own symbols. Quoted text is taken as it stands.
std::optional<std::string> read_equation(std::string_view text, Family family = Family::hp32sii);

/// Removes `EQN:` or `EQN ` from the start of `text`.
bool take_equation_mark(std::string_view& text);

/// True for `Equation list`, in either case and perhaps with a colon.
bool is_equation_list_heading(std::string_view text);

/// The digits of a branch to a line, as in `GTO A005`; empty for any other text.
std::string_view branch_digits(std::string_view text);

/// Where the `;` that starts a comment stands, or the size of `text`. Those of escapes and of a
/// quoted equation do not count.
std::size_t find_semicolon(std::string_view text);

}  // namespace hp32
