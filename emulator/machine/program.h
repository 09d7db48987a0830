#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "emulator/machine/formula.h"
#include "emulator/machine/line.h"
#include "emulator/machine/model.h"
#include "emulator/machine/shared_list.h"
#include "emulator/machine/tally.h"
#include "emulator/machine/variables.h"

namespace hp32 {

/// A place in program memory. Zero is PRGM TOP, and the first line is 1.
using Address = std::uint32_t;
inline constexpr Address program_top = 0;

/// An entry in the interpreter's list of lines that it runs together.
using GroupNumber = std::uint8_t;
inline constexpr GroupNumber no_group = 0;

/// A line ready to run.
struct Instruction {
    Number number{};
    /// The address of the label named, or zero if it is missing; for an equation, its formula.
    Address target = 0;
    Op op{};
    Operand operand{};
    /// The group of lines that starts here.
    GroupNumber group = no_group;
};

/// What the interpreter runs.
struct ReadyCode {
    /// By address: PRGM TOP, the lines, two closing returns (the second catches a skip from the
    /// last line), then each listed equation as a routine of one line.
    std::vector<Instruction> instructions;
    std::vector<Formula> formulas;
    Tally tally;
};

/// Program memory and the equation list. The functions of link.h make one, and it never changes
/// afterwards.
struct Program {
    Model model = model_32sii;
    SharedList<Line> lines{};
    SharedList<std::string> equations{};
    /// The comment rows after the last line.
    SharedList<std::string> footer{};
    /// By letter number; zero where there is no such label.
    std::array<Address, letter_count + 1> labels{};
    HalfBytes size = 0;
    /// Only for the interpreter's handlers. All others ask `code_of`, which fills it in.
    mutable ReadyCode ready{};

    [[nodiscard]] Address last_line() const { return static_cast<Address>(lines.size()); }
    [[nodiscard]] bool is_line(Address address) const { return address - 1 < last_line(); }
    /// Requires `is_line(address)`.
    [[nodiscard]] const Line& line(Address address) const { return lines[address - 1]; }

    [[nodiscard]] Address equation_address(std::size_t index) const {
        return last_line() + 3 + static_cast<Address>(index);
    }
    [[nodiscard]] bool is_listed_equation(Address address) const {
        return address >= equation_address(0);
    }

    /// The text of an equation line or a listed equation; empty for any other line.
    [[nodiscard]] const std::string& equation_at(Address address) const {
        return is_line(address) ? line(address).equation : equations[address - equation_address(0)];
    }

    /// The lines of a label that it has, from the LBL on.
    [[nodiscard]] std::vector<Line> lines_of(Label label) const {
        return lines.slice(labels[label] - 1, end_of(label) - 1);
    }

    /// The label that a line stands under, or zero before the first.
    [[nodiscard]] Label label_of(Address address) const;
    /// The address just past the last line of `label`; for zero, of the lines before any label.
    [[nodiscard]] Address end_of(Label label) const;
    /// `M04`, `A.00` for line 100, `A,00` for 200, `A300`; on a 33s `M0004`; `EQN` in a listed
    /// equation; `PRGM TOP`.
    [[nodiscard]] std::string line_name(Address address) const;
};

/// The name of the `count`th line of `label`, which is zero before the first label.
std::string line_name(Label label, std::size_t count, Family family = Family::hp32sii);

}  // namespace hp32
