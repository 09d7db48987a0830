#pragma once

#include <string>
#include <string_view>

#include "emulator/calculator/display/cells.h"
#include "emulator/calculator/keyboard/equation_draft.h"

namespace hp32 {

/// A number in a line or an equation: as ALL shows it, but with every digit.
std::string full_number_text(Number number, bool comma_radix);

/// An equation as the display writes it. Text that no keys could type is left as it is.
std::string equation_display(std::string_view equation, Family family, bool comma_radix);

/// The same for one that is being keyed, with its cursor.
Content draft_content(const EquationDraft& draft, Family family, bool comma_radix);

/// The text with `-` for each raised minus, as hp32's display draws both alike.
std::string with_one_minus(std::string text);

}  // namespace hp32
