#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "emulator/instructions/spec.h"

namespace hp32 {

// The instruction table at run time. Code that names an instruction uses `op` from table.h.

const Spec& spec(Op op);

/// Every row that can be a program line, in the table's order.
std::span<const Op> all_ops();

/// The row with exactly this name.
std::optional<Op> op_named(std::string_view name);

/// The name with no character outside ASCII.
std::string_view ascii_name(Op op);

bool model_has(const Model& model, Op op);
/// Also false for a flag that the model lacks.
bool model_has(const Model& model, const Line& line);

bool takes_operand(Op op);
bool is_valid_operand(Op op, Operand operand, const Model& model);
/// `A`, `i`, `(i)`, `4`; empty if `op` takes none.
std::string operand_text(Op op, Operand operand);

/// The line as the display writes it, without its number: `STO+ U`, `RCL(i)`, `0.5`, `A×B`.
std::string instruction_text(const Line& line);

}  // namespace hp32
