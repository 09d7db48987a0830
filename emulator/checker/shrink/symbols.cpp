#include "emulator/checker/shrink/symbols.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "emulator/checker/shrink/constants.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"
#include "emulator/number/base.h"

namespace hp32 {

namespace {

/// There is no negative zero.
Symbol negated_if(bool is_negated, Symbol symbol) {
    return is_negated && symbol != SymbolicMachine::zero ? static_cast<Symbol>(-symbol) : symbol;
}

Symbol without_sign(Symbol symbol) { return negated_if(symbol < 0, symbol); }

/// 0.5 for 2, and nothing for 3.
std::optional<Number> exact_reciprocal(Number number) {
    const Outcome inverse = reciprocal(number);
    if (inverse.error != MathError::none || inverse.value.is_zero()) return std::nullopt;
    // The digits of the two must multiply to a power of ten.
    int twos = 0;
    for (std::int64_t digits : {number.coefficient(), inverse.value.coefficient()}) {
        for (; digits % 2 == 0; digits /= 2) ++twos;
        for (; digits % 5 == 0; digits /= 5) --twos;
        if (digits != 1) return std::nullopt;
    }
    return twos == 0 ? std::optional{inverse.value} : std::nullopt;
}

}  // namespace

SymbolicMachine::SymbolicMachine(Bases bases) : bases_{bases} {
    for (const int number : {0, 1, 2}) constant(Number::integer(number));
}

SymbolicLine SymbolicMachine::prepare(const Line& line) {
    SymbolicLine ready{&effect_of(line.op), spec(line.op).lift};
    if (ready.effect->work == Work::constant) {
        const Number number = is_number(line) ? line.number : ready.effect->constant;
        // Outside DEC, π is not the number that it is in DEC.
        const bool is_known = bases_ != Bases::changing || is_number(line) || number.is_zero();
        ready.constant = is_known ? constant(number) : Symbol{0};
    }
    if (spec(line.op).operand == OperandKind::variable) {
        if (std::ranges::count(variables_, line.operand) == 0) variables_.push_back(line.operand);
        ready.variable = static_cast<std::uint8_t>(std::ranges::find(variables_, line.operand) -
                                                   variables_.begin());
        ready.is_indirect = line.operand == indirect_operand;
    }
    return ready;
}

bool SymbolicMachine::execute(const SymbolicLine& line, SymbolicState& state) {
    const Effect& effect = *line.effect;
    Symbol& variable = state.variables[line.variable];
    const auto [x, y, z, t, last_x] = state.stack;
    std::array<Symbol, 7> slots{x, y, z, t, last_x, variable, line.constant};
    const auto value = [&](Slot slot) { return slots[static_cast<std::size_t>(slot)]; };

    if (line.is_indirect && happen({Event::Kind::indirection}, state) == 0) return false;
    if (effect.work == Work::function) {
        slots.back() = function(effect.function, value(effect.left), value(effect.right), state);
    } else if (effect.work == Work::comparison) {
        slots.back() = comparison(effect.relation, x, effect.reads.has(Slot::y) ? y : zero, state);
    }
    if (effect.work != Work::moves && slots.back() == 0) return false;

    const Symbol stored = value(effect.source_of(Slot::variable, state.lift_enabled));
    if (stored != variable) {
        const auto name = static_cast<Symbol>(first_variable + line.variable);
        if (happen({Event::Kind::store, {}, name, stored}, state) == 0) return false;
        variable = stored;
    }
    for (const Slot slot : stack_slots) {
        state.stack[static_cast<std::size_t>(slot)] =
            value(effect.source_of(slot, state.lift_enabled));
    }
    if (line.lift != Lift::neutral) state.lift_enabled = line.lift == Lift::enables;
    return true;
}

SymbolSet SymbolicMachine::reciprocals_of(SymbolSet symbols) const {
    SymbolSet found = 0;
    symbols >>= first_constant;
    for (std::size_t at = 0; symbols != 0; ++at, symbols >>= 1U) {
        if ((symbols & 1U) != 0) found |= set_of(reciprocals_[at]);
    }
    return found;
}

Symbol SymbolicMachine::constant(Number number) {
    if (bases_ == Bases::any && to_word(number).value != number) return 0;
    if (number.is_negative()) return negated_if(true, constant(-number));
    const std::ptrdiff_t place = std::ranges::find(constants_, number) - constants_.begin();
    const auto symbol = static_cast<Symbol>(first_constant + place);
    if (place < std::ssize(constants_)) return symbol;
    if (!is_recording_ || symbol >= std::numeric_limits<SymbolSet>::digits) return 0;
    constants_.push_back(number);
    reciprocals_.push_back(0);
    if (const std::optional<Number> inverse = exact_reciprocal(number)) {
        const Symbol other = constant(*inverse);
        reciprocals_[place] = other;
    }
    return symbol;
}

std::optional<Number> SymbolicMachine::number_of(Symbol symbol) const {
    if (without_sign(symbol) < first_constant) return std::nullopt;
    const Number number = constants_[without_sign(symbol) - first_constant];
    return symbol < 0 ? -number : number;
}

Symbol SymbolicMachine::happen(const Event& event, SymbolicState& state) {
    if (is_recording_ && state.events == events_.size()) events_.push_back(event);
    if (state.events == events_.size() || events_[state.events] != event) return 0;
    return static_cast<Symbol>(first_event + state.events++);
}

// The rules below hold to the last digit, because the four operations round their exact result, and
// round it the same way for either sign.

Symbol SymbolicMachine::function(Op function, Symbol left, Symbol right, SymbolicState& state) {
    if (spec(function).action.arity == 1) left = zero;
    if (bases_ == Bases::changing) {
        const bool commutes = function == op("+") || function == op("×");
        if (commutes && left > right) std::swap(left, right);
        return happen({Event::Kind::function, function, left, right}, state);
    }
    if (function == op("+/-")) return negated_if(true, right);
    const std::optional<Number> y = number_of(left);
    const std::optional<Number> x = number_of(right);
    if (x && y && makes_constants(function)) {
        const Outcome folded = function_value(function, *y, *x);
        if (folded.error == MathError::none) return constant(folded.value);
    }
    if (function == op("+")) return sum(left, right, state);
    if (function == op("-")) return sum(left, negated_if(true, right), state);
    if (function == op("×") || function == op("÷")) return product(function, left, right, state);
    if (function == op("x²")) return product(op("×"), right, right, state);
    if (function == op("1/x")) return product(op("÷"), unit, right, state);
    return happen({Event::Kind::function, function, left, right}, state);
}

Symbol SymbolicMachine::sum(Symbol left, Symbol right, SymbolicState& state) {
    if (left == right) return product(op("×"), left, two, state);
    if (without_sign(left) > without_sign(right)) std::swap(left, right);
    if (right == zero) return left;
    const bool is_negated = left < 0;
    const Event event{Event::Kind::function, op("+"), without_sign(left),
                      negated_if(is_negated, right)};
    return negated_if(is_negated, happen(event, state));
}

Symbol SymbolicMachine::product(Op function, Symbol left, Symbol right, SymbolicState& state) {
    const bool is_negated = (left < 0) != (right < 0);
    left = without_sign(left);
    right = without_sign(right);
    if (function == op("÷") && right >= first_constant &&
        reciprocals_[right - first_constant] != 0) {
        function = op("×");
        right = reciprocals_[right - first_constant];
    }
    if (function == op("×") && left > right) std::swap(left, right);
    if (right == unit) return negated_if(is_negated, left);
    return negated_if(is_negated, happen({Event::Kind::function, function, left, right}, state));
}

Symbol SymbolicMachine::comparison(Relation relation, Symbol left, Symbol right,
                                   SymbolicState& state) {
    if (without_sign(left) > without_sign(right)) {
        std::swap(left, right);
        std::ranges::reverse(relation);
    }
    if (bases_ != Bases::changing && left < 0) {
        left = without_sign(left);
        right = negated_if(true, right);
        std::ranges::reverse(relation);
    }
    return happen({Event::Kind::comparison, {}, left, right, relation}, state);
}

}  // namespace hp32
