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

/// False for a number line and an equation line, which no name stands for.
bool has_name(Op op);

/// What `second` becomes after `prefix`, if it has such a form.
std::optional<Op> with_prefix(Prefix prefix, Op second);

bool model_has(const Model& model, Op op);
/// Also false for a flag that the model lacks. Any text can be an equation line, as it may be a
/// message; `reads_alike` tells whether it keeps its value on another model.
bool model_has(const Model& model, const Line& line);

/// The label that a GTO, XEQ or FN= names by its letter; otherwise `no_label`.
Label target_label(const Line& line);

bool takes_operand(Op op);
bool is_valid_operand(Op op, Operand operand, const Model& model);
/// `A`, `i`, `(i)`, `4`; empty if `op` takes none.
std::string operand_text(Op op, Operand operand);

/// The line as the display writes it, without its number: `STO+ U`, `RCL(i)`, `0.5`, `A×B`.
std::string instruction_text(const Line& line);

}  // namespace hp32
