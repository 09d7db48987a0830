#include "emulator/checker/shrink/effects.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "emulator/instructions/interpreter.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

constexpr Register probed_variable = variable_named('A');

/// X, Y, Z, T, LASTx and the variable.
using SlotValues = std::array<Number, 6>;

/// In hundredths. Every function has a result for one of the first three rows, whose values all
/// differ. The others are for the tests, and for `1 /c`.
constexpr std::array<std::array<int, 6>, 6> probe_rows{{{300, 700, 1100, 1300, 1700, 500},
                                                        {31, 73, 11, 13, 17, 59},
                                                        {253, 977, 441, 629, 817, 139},
                                                        {-237, -119, -353, -471, -593, -611},
                                                        {100, 100, 100, 100, 100, 100},
                                                        {0, 0, 0, 0, 0, 0}}};

Number from_hundredths(int hundredths) {
    return divide(Number::integer(hundredths), Number::integer(100)).value;
}

SlotValues probe_values(std::size_t row) {
    SlotValues values;
    std::ranges::transform(probe_rows.at(row), values.begin(), from_hundredths);
    return values;
}

/// One run of one line.
struct Probe {
    SlotValues before{};
    SlotValues after{};
    Machine start{};
    Machine end{};
    Status status = Status::ok;

    /// The slots that hold no copy, and all else that the line may change.
    [[nodiscard]] bool has_outcome_of(const Probe& other,
                                      const std::array<Slot, 6>& sources) const {
        for (std::size_t slot = 0; slot < after.size(); ++slot) {
            const bool is_result = sources.at(slot) == Slot::result && !is_error(status);
            if (is_result && after.at(slot) != other.after.at(slot)) return false;
        }
        return status == other.status && end.pc == other.end.pc && has_settings_of(other.end);
    }

    [[nodiscard]] bool has_settings_of(const Machine& other) const {
        return end.variables == other.variables && end.modes == other.modes &&
               end.seed == other.seed;
    }

    [[nodiscard]] bool changes_only_slots() const {
        Machine expected = start;
        expected.variables[probed_variable] = after.back();
        return status == Status::ok && has_settings_of(expected);
    }
};

class Prober {
  public:
    explicit Prober(Op probed) : op_{probed} {
        const Line line{.op = op_, .operand = as_operand(probed_variable), .equation = "1"};
        const Line label{.op = op("LBL"), .operand = line.operand};
        program_ = link({line, {.op = op("RTN")}, label}, {}, model_expanded);
    }

    Effect effect() && {
        for (const bool lift_enabled : {false, true}) {
            probes_.clear();
            for (std::size_t row = 0; row < probe_rows.size(); ++row) {
                probes_.push_back(probe(row, probe_values(row), lift_enabled));
            }
            find_sources(effect_.sources.at(lift_enabled ? 1 : 0));
            find_reads(lift_enabled);
        }
        const Status status = probes_.front().status;
        effect_.halts =
            status == Status::prompting || status == Status::viewing || status == Status::stopped;
        if (spec(op_).flow == Flow::test && effect_.reads.has(Slot::x)) find_relation();
        if (spec(op_).flow == Flow::next && op_ != op("equation")) find_work();
        return effect_;
    }

  private:
    /// The sums differ with the row, so that nothing made from them passes for a constant.
    [[nodiscard]] Probe probe(std::size_t row, const SlotValues& values, bool lift_enabled) const {
        Machine machine;
        machine.stack = {values[0], values[1], values[2], values[3], values[4], lift_enabled};
        machine.variables[probed_variable] = values[5];
        machine.variables[index_register] = one;
        Sums sums{};
        for (std::int64_t point = 1; point <= 3 + static_cast<std::int64_t>(row); ++point) {
            add_point(sums, Number::integer(point * point), Number::integer(point));
        }
        machine.variables.set_sums(sums);

        Probe probe{.before = values, .start = machine, .end = machine};
        probe.status = run(probe.end, program_, 1);
        const Stack& stack = probe.end.stack;
        probe.after = {stack.x, stack.y,      stack.z,
                       stack.t, stack.last_x, probe.end.variables[probed_variable]};
        return probe;
    }

    [[nodiscard]] bool always(const auto& holds) const {
        return std::ranges::all_of(
            probes_, [&](const Probe& probe) { return is_error(probe.status) || holds(probe); });
    }

    void find_sources(std::array<Slot, 6>& sources) const {
        sources.fill(Slot::result);
        for (std::size_t to = 0; to < sources.size(); ++to) {
            for (std::size_t from = 0; from < sources.size(); ++from) {
                if (always([&](const Probe& probe) {
                        return probe.after[to] == probe.before[from];
                    })) {
                    sources.at(to) = static_cast<Slot>(from);
                }
            }
        }
        // A function such as RND may have happened to give every argument back.
        if (spec(op_).action.arity > 0) sources.front() = Slot::result;
    }

    void find_reads(bool lift_enabled) {
        for (const Slot slot : stack_slots) {
            const auto index = static_cast<std::size_t>(slot);
            for (std::size_t row = 0; row < probes_.size() && !effect_.reads.has(slot); ++row) {
                for (const Probe& other : probes_) {
                    SlotValues values = probes_[row].before;
                    values.at(index) = other.before.at(index);
                    const Probe changed = probe(row, values, lift_enabled);
                    if (changed.has_outcome_of(probes_[row],
                                               effect_.sources.at(lift_enabled ? 1 : 0))) {
                        continue;
                    }
                    effect_.reads |= {slot};
                }
            }
        }
    }

    void find_relation() {
        effect_.work = Work::comparison;
        for (int x = -1; x <= 1; ++x) {
            effect_.relation.at(x + 1) = probe(0, {Number::integer(x)}, true).end.pc == 2;
        }
    }

    /// True if each slot that holds no copy holds `expected(probe)`.
    [[nodiscard]] bool gives(const auto& expected) const {
        return always([&](const Probe& probe) {
            for (std::size_t slot = 0; slot < probe.after.size(); ++slot) {
                const bool is_result = effect_.sources[1].at(slot) == Slot::result;
                if (is_result && probe.after.at(slot) != expected(probe)) return false;
            }
            return true;
        });
    }

    void try_function(Op function, Slot left, Slot right) {
        const auto value = [&](const Probe& probe) {
            Machine machine = probe.start;
            return spec(function)
                .action
                .function(machine, probe.before.at(static_cast<std::size_t>(left)),
                          probe.before.at(static_cast<std::size_t>(right)))
                .value;
        };
        if (effect_.work != Work::opaque || !gives(value)) return;
        effect_.work = Work::function;
        effect_.function = function;
        effect_.left = left;
        effect_.right = right;
    }

    void find_work() {
        // A line that leaves the slots alone must do something else, even if no probe saw it.
        const std::array<Slot, 6>& sources = effect_.sources[1];
        const bool has_result = std::ranges::count(sources, Slot::result) > 0;
        const std::array untouched{Slot::x, Slot::y,      Slot::z,
                                   Slot::t, Slot::last_x, Slot::variable};
        if (sources == untouched || !always(std::mem_fn(&Probe::changes_only_slots))) return;
        if (!has_result) {
            effect_.work = Work::moves;
        } else if (spec(op_).action.arity > 0) {
            try_function(op_, Slot::y, Slot::x);
        } else if (spec(op_).operand == OperandKind::variable) {
            for (const Op function : {op("+"), op("-"), op("×"), op("÷")}) {
                try_function(function, Slot::x, Slot::variable);
                try_function(function, Slot::variable, Slot::x);
            }
        } else if (const Number first = probes_.front().after.front();
                   gives([&](const Probe& /*probe*/) { return first; })) {
            effect_.work = Work::constant;
            effect_.constant = first;
        }
    }

    Op op_;
    Program program_;
    Effect effect_;
    std::vector<Probe> probes_;
};

}  // namespace

const Effect& effect_of(Op op) {
    thread_local std::array<std::optional<Effect>, instruction_set.size()> effects;
    std::optional<Effect>& effect = effects[static_cast<std::size_t>(op)];
    if (!effect) effect = Prober{op}.effect();
    return *effect;
}

Outcome function_value(Op function, Number y, Number x) {
    thread_local Machine machine;
    return spec(function).action.function(machine, y, x);
}

}  // namespace hp32
