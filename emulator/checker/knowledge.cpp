#include "emulator/checker/knowledge.h"

#include <algorithm>

#include "emulator/checker/shrink/effects.h"
#include "emulator/instructions/interpreter.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

// The machine's own handlers do the work, on two machines. One has the known values, and zero for
// the others, so it never has less room than the real one. The other has a mark in each place whose
// value is not known, and adding there spreads the marks as a function spreads its arguments.

constexpr std::array stack_levels{&Stack::x, &Stack::y, &Stack::z, &Stack::t, &Stack::last_x};

Number known_value(const Known& known) { return known.value_or(Number{}); }
Number unknown_mark(const Known& known) { return Number::integer(known ? 0 : 1); }

Machine machine_of(const Knowledge& knowledge, Number (*number_of)(const Known&)) {
    Machine machine;
    for (std::size_t level = 0; level < stack_levels.size(); ++level) {
        machine.stack.*stack_levels.at(level) = number_of(knowledge.stack.at(level));
    }
    std::ranges::transform(knowledge.variables, machine.variables.values.begin(), number_of);
    machine.stack.lift_enabled = knowledge.lift_enabled;
    machine.modes.angle = knowledge.angle;
    machine.modes.base = knowledge.base;
    return machine;
}

void learn(Knowledge& knowledge, const Machine& values, const Machine& marks) {
    const auto known = [](Number value, Number mark) { return mark.is_zero() ? value : Known{}; };
    for (std::size_t level = 0; level < stack_levels.size(); ++level) {
        const auto member = stack_levels.at(level);
        knowledge.stack.at(level) = known(values.stack.*member, marks.stack.*member);
    }
    std::ranges::transform(values.variables.values, marks.variables.values,
                           knowledge.variables.begin(), known);
    knowledge.lift_enabled = values.stack.lift_enabled;
    knowledge.angle = values.modes.angle;
    knowledge.base = values.modes.base;
}

template <class... Ops>
bool is_among(Op one, Ops... others) {
    return ((one == others) || ...);
}

/// True for a function whose result depends on its arguments, the angle mode and the base alone.
bool is_pure(Op function) {
    return spec(function).action.arity > 0 ? !is_among(function, op("RND"), op("x̂"), op("ŷ"))
                                           : function == op("π");
}

/// True for a line that only moves values, clears them or sets a mode.
bool only_moves(Op line) {
    return spec(line).lift == Lift::neutral ||
           is_among(line, op("ENTER"), op("CLx"), op("x<>y"), op("R↓"), op("R↑"), op("LASTx"),
                    op("+/-"), op("STO"), op("RCL"), op("x<>"), op("LBL"));
}

/// A line that takes and leaves values where `line` does, and cannot fail.
std::optional<Op> stand_in_for(Op line) {
    const Spec& row = spec(line);
    if (only_moves(line)) return line;
    if (is_among(line, op("number"), op("π"))) return op("number");
    if (row.operand == OperandKind::variable) return row.stores ? op("STO+") : op("RCL+");
    if (!is_pure(line) || is_among(line, op("%"), op("%CHG"))) return std::nullopt;
    return row.action.arity == 1 ? op("ABS") : op("+");
}

class LineFollower {
  public:
    LineFollower(const Knowledge& before, const Program& program)
        : program_{program},
          line_{code_of(program).instructions[before.pc]},
          row_{spec(line_.op)},
          now_{before} {}

    Prospects follow() && {
        if (line_.op != op("end")) ++now_.pc;
        const bool shows = is_among(line_.op, op("STOP"), op("PSE"), op("VIEW"));
        if (shows || row_.flow == Flow::solve || row_.flow == Flow::integrate) {
            prospects_.may_deliver = true;
        } else if (row_.flow == Flow::leave) {
            leave();
        } else if (row_.operand == OperandKind::label) {
            follow_label();
        } else if (row_.operand == OperandKind::flag) {
            use_flag();
        } else if (row_.operand == OperandKind::variable) {
            use_variable();
        } else if (row_.operand == OperandKind::equation) {
            evaluate();
        } else if (row_.flow == Flow::test) {
            compare();
        } else {
            compute();
        }
        return std::move(prospects_);
    }

  private:
    void go_to(Address address) {
        prospects_.next.push_back(now_);
        prospects_.next.back().pc = address;
    }

    /// Does the next line if `holds`, skips it if not, and does both if that is not known.
    void branch(std::optional<bool> holds) {
        now_.lift_enabled = true;
        if (holds != true) go_to(now_.pc + 1);
        if (holds != false) go_to(now_.pc);
    }

    void leave() {
        prospects_.may_deliver = now_.returns.depth == 0;
        now_.lift_enabled = true;
        if (now_.returns.depth > 0) go_to(now_.returns.addresses.at(--now_.returns.depth));
    }

    /// What the operand names: `no_register` for a bad (i), and nothing if i is not known.
    [[nodiscard]] std::optional<Register> named(int last) const {
        if (line_.operand != indirect_operand) return as_register(line_.operand);
        if (!now_.variables[index_register]) return std::nullopt;
        return indexed(machine_of(now_, known_value), last);
    }

    void fail(Status error) { prospects_.failure = error; }

    void follow_label() {
        const std::optional<Register> only = named(letter_count);
        if (only == no_register) return fail(Status::invalid_index);
        if (only && program_.labels.at(*only) == program_top) return fail(Status::nonexistent);
        now_.lift_enabled = true;
        if (row_.flow == Flow::choose) return go_to(now_.pc);
        if (row_.flow == Flow::call) {
            if (now_.returns.depth >= program_.model.return_levels) {
                return fail(Status::call_overflow);
            }
            now_.returns.push(now_.pc);
        }
        if (only) return go_to(program_.labels.at(*only));
        for (const Address start : program_.labels) {
            if (start != program_top) go_to(start);
        }
        if (prospects_.next.empty()) fail(Status::nonexistent);
    }

    void use_flag() {
        std::optional<bool>& flag = now_.flags.at(line_.operand);
        if (row_.flow == Flow::test) return branch(flag);
        // Other lines change these two.
        const bool is_shared =
            Flag{line_.operand} == Flag::overflowed || Flag{line_.operand} == Flag::fractions;
        if (!is_shared) flag = line_.op == op("SF");
        branch(true);
    }

    void compare() {
        const bool needs_y = effect_of(line_.op).reads.has(Slot::y);
        if (!now_.stack[0] || (needs_y && !now_.stack[1])) return branch(std::nullopt);
        Machine values = machine_of(now_, known_value);
        branch(execute_keyed(values, program_, line_) == Status::ok);
    }

    void use_variable() {
        const std::optional<Register> target = named(program_.model.last_indirect);
        if (target == no_register) return fail(Status::invalid_index);
        prospects_.may_prompt = line_.op == op("INPUT");
        if (target && *target <= index_register) {
            line_.operand = as_operand(*target);
        } else if (row_.stores) {
            now_.variables = {};
        }
        const bool is_followed = line_.operand != indirect_operand && !prospects_.may_prompt;
        if (row_.flow == Flow::loop && !(is_followed && now_.variables.at(line_.operand))) {
            return branch(std::nullopt);
        }
        if (is_followed) return compute();
        if (target && prospects_.may_prompt) now_.variables.at(*target).reset();
        if (line_.op != op("STO")) now_.stack = {};
        branch(true);
    }

    [[nodiscard]] bool knows_arguments() const {
        const bool takes_variable = row_.operand == OperandKind::variable;
        if (row_.flow == Flow::loop || only_moves(line_.op)) return true;
        if (takes_variable) return now_.stack[0] && now_.variables.at(line_.operand);
        return (row_.action.arity < 1 || now_.stack[0]) && (row_.action.arity < 2 || now_.stack[1]);
    }

    [[nodiscard]] bool divides_by_zero() const {
        if (line_.op == op("RCL÷")) return now_.variables.at(line_.operand) == Number{};
        return is_among(line_.op, op("÷"), op("STO÷")) && now_.stack[0] == Number{};
    }

    void compute() {
        const std::optional<Op> stand_in = stand_in_for(line_.op);
        if (!stand_in) return lose_track();
        if (divides_by_zero()) return fail(Status::divide_by_zero);
        const Instruction marker{.op = *stand_in, .operand = line_.operand};
        Machine values = machine_of(now_, known_value);
        Machine marks = machine_of(now_, unknown_mark);
        const bool is_known = knows_arguments();
        const Status status =
            execute_keyed(values, is_known ? program_ : roomy_program(), is_known ? line_ : marker);
        if (is_error(status)) return fail(status);
        if (row_.flow != Flow::loop) execute_keyed(marks, roomy_program(), marker);
        learn(now_, values, marks);
        go_to(now_.pc + (status == Status::skip ? 1 : 0));
    }

    /// For the statistics, complex numbers and the like, which change at most the stack and sums.
    void lose_track() {
        now_.stack = {};
        std::fill(now_.variables.begin() + first_sum, now_.variables.end(), Known{});
        now_.lift_enabled = row_.lift == Lift::enables;
        go_to(now_.pc);
    }

    [[nodiscard]] bool knows(const Term& term) const {
        if (term.kind == Term::Kind::function) return is_pure(term.op);
        return term.kind != Term::Kind::variable ||
               (term.variable != indirect_operand && now_.variables.at(term.variable));
    }

    void evaluate() {
        const auto flag = [&](Flag which) -> auto& {
            return now_.flags.at(static_cast<std::size_t>(which));
        };
        prospects_.may_deliver = flag(Flag::show_equations) != false;
        if (prospects_.may_deliver) return;
        prospects_.may_prompt = std::exchange(flag(Flag::prompt_equations), false) != false;
        if (prospects_.may_prompt) {
            now_.stack = {};
            now_.variables = {};
        }
        const Formula& formula = code_of(program_).formulas[line_.target];
        if (formula.fault) return fail(Status::invalid_equation);
        Machine values = machine_of(now_, known_value);
        Machine marks = machine_of(now_, unknown_mark);
        const bool is_known =
            std::ranges::all_of(formula.value.terms, [&](const Term& term) { return knows(term); });
        if (is_known) {
            values.pc = now_.pc - 1;
            if (const Status status = run(values, program_, 1); is_error(status)) {
                return fail(status);
            }
        } else {
            values.stack.push({});
        }
        marks.stack.push(Number::integer(is_known ? 0 : 1));
        learn(now_, values, marks);
        now_.base = Base::decimal;
        branch(true);
    }

    static const Program& roomy_program() {
        static const Program program = link({}, {}, model_expanded);
        return program;
    }

    const Program& program_;
    Instruction line_;
    const Spec& row_;
    Knowledge now_;
    Prospects prospects_;
};

}  // namespace

bool Knowledge::meet(const Knowledge& other) {
    bool has_lost = false;
    const auto keep_shared = [&](auto& own, const auto& others) {
        for (std::size_t at = 0; at < own.size(); ++at) {
            if (!own.at(at) || own.at(at) == others.at(at)) continue;
            own.at(at).reset();
            has_lost = true;
        }
    };
    keep_shared(stack, other.stack);
    keep_shared(variables, other.variables);
    keep_shared(flags, other.flags);
    return has_lost;
}

Prospects prospects_of(const Knowledge& before, const Program& program) {
    return LineFollower{before, program}.follow();
}

}  // namespace hp32
