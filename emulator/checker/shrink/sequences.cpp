#include "emulator/checker/shrink/sequences.h"

#include <algorithm>
#include <bit>

#include "emulator/checker/shrink/symbols.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"

namespace hp32 {

namespace {

constexpr std::size_t longest_replacement = 4;

/// Neighbouring lines that are entered only at the first, with what is known around them.
struct LineWindow {
    std::span<const Line> lines;
    Lifts lifts{};
    Slots live{};
    /// The variable that an INPUT just above has left in X; otherwise zero.
    Operand input{};
    Bases bases = Bases::decimal;

    [[nodiscard]] std::vector<std::int64_t> key() const {
        std::vector<std::int64_t> key{live.bits() << 16U | unsigned{input} << 2U |
                                      (lifts.enabled ? 2U : 0U) | (lifts.disabled ? 1U : 0U)};
        for (const Line& line : lines) {
            key.insert(key.end(),
                       {static_cast<int>(line.op) << 8U | line.operand, line.number.word()});
        }
        return key;
    }
};

bool is_understood(const Line& line) {
    const Flow flow = spec(line.op).flow;
    return (flow == Flow::next || flow == Flow::test) && effect_of(line.op).work != Work::opaque;
}

/// (i) may be any variable, i itself included, so it is only understood where no other is used.
bool may_alias(std::span<const Line> lines) {
    const auto uses_variable = [](const Line& line) {
        return spec(line.op).operand == OperandKind::variable;
    };
    return std::ranges::count(lines, indirect_operand, &Line::operand) > 0 &&
           std::ranges::count_if(lines, uses_variable) > 1;
}

std::optional<LineWindow> window_at(const Analysis& analysis, std::size_t first,
                                    std::size_t count) {
    if (first + count > analysis.lines.size() || analysis.is_conditional(first)) {
        return std::nullopt;
    }
    const std::span<const Line> lines = analysis.lines.subspan(first, count);
    if (!std::ranges::all_of(lines, is_understood) || may_alias(lines) ||
        std::ranges::any_of(lines.first(count - 1), may_skip) ||
        !analysis.facts[first].is_reached()) {
        return std::nullopt;
    }
    const bool follows_input = first > 0 && analysis.lines[first - 1].op == op("INPUT") &&
                               analysis.lines[first - 1].operand != indirect_operand &&
                               !analysis.is_conditional(first - 1);
    return LineWindow{lines, analysis.facts[first].lifts, analysis.live_after(first + count - 1),
                      follows_input ? analysis.lines[first - 1].operand : Operand{},
                      analysis.usage.bases};
}

/// What a window does on symbols, when it starts with lift in one state.
struct Goal {
    SymbolicMachine machine;
    SymbolicState start{};
    SymbolicState end{};
    Slots live{};
    bool is_known = true;

    Goal(const LineWindow& window, bool lift_enabled) : machine{window.bases}, live{window.live} {
        std::vector<SymbolicLine> lines;
        for (const Line& line : window.lines) lines.push_back(machine.prepare(line));
        start.lift_enabled = lift_enabled;
        for (std::size_t at = 0; at < machine.variables().size(); ++at) {
            if (machine.variables()[at] == window.input) start.stack[0] = start.variables.at(at);
        }
        end = start;
        for (const SymbolicLine& line : lines) is_known = is_known && machine.execute(line, end);
    }

    [[nodiscard]] Slots differences(const SymbolicState& state) const {
        Slots slots;
        for (const Slot slot : stack_slots) {
            const auto index = static_cast<std::size_t>(slot);
            if (state.stack[index] != end.stack[index]) slots |= {slot};
        }
        return state.lift_enabled != end.lift_enabled ? slots | Slots{Slot::lift} : slots;
    }

    [[nodiscard]] bool is_met_by(const SymbolicState& state) const {
        return state.events == end.events && (differences(state).bits() & live.bits()) == 0;
    }
};

/// If `lines` can stand for the window, the slots that they leave otherwise.
std::optional<Slots> changes_by(const LineWindow& window, std::span<const Line> lines) {
    Slots changed;
    for (const bool lift_enabled : {false, true}) {
        if (!window.lifts.allows(lift_enabled)) continue;
        Goal goal{window, lift_enabled};
        SymbolicState state = goal.start;
        const bool has_run = goal.is_known && std::ranges::all_of(lines, [&](const Line& line) {
                                 return goal.machine.execute(goal.machine.prepare(line), state);
                             });
        if (!has_run || !goal.is_met_by(state)) return std::nullopt;
        changed |= goal.differences(state);
    }
    return changed;
}

/// The instructions that may do another's work: those that move values, do plain arithmetic or
/// compare.
const std::vector<Op>& interchangeable_ops() {
    static const std::vector<Op> ops = [] {
        std::vector<Op> found{op("ENTER"), op("x<>y"), op("R↓"), op("R↑"), op("LASTx"),
                              op("CLx"),   op("+/-"),  op("+"),  op("-"),  op("×"),
                              op("÷"),     op("x²"),   op("1/x")};
        for (const Op each : all_ops()) {
            const bool is_wanted =
                spec(each).operand == OperandKind::variable || spec(each).flow == Flow::test;
            if (is_wanted && is_understood({.op = each})) found.push_back(each);
        }
        return found;
    }();
    return ops;
}

/// Tries every series of lines that could still reach the goal for fewer bytes.
class SequenceSearch {
  public:
    SequenceSearch(const LineWindow& window, const Model& model, bool may_be_empty)
        : window_{window},
          model_{model},
          goal_{window, window.lifts.enabled},
          line_size_{line_size({.op = op("ENTER")}, model)},
          size_to_beat_{size_of(window.lines, model)},
          may_be_empty_{may_be_empty} {}

    std::optional<std::vector<Line>> run() && {
        if (!goal_.is_known) return std::nullopt;
        goal_.machine.close_record();
        find_needs();
        if (!is_promising(goal_.start, 0)) return std::nullopt;
        find_choices();
        extend(goal_.start, 0);
        return std::move(best_);
    }

  private:
    struct Choice {
        Line line;
        SymbolicLine ready;
        HalfBytes size = 0;
    };

    /// What is still to do once so many events have happened.
    struct Needs {
        SymbolSet values = 0;
        /// The variables to be stored, by the symbols that they start with.
        SymbolSet stores = 0;
        int functions = 0;
        int comparisons = 0;
    };

    void find_needs() {
        const std::span<const Event> events = goal_.machine.events();
        needs_.resize(events.size() + 1);
        for (const Slot slot : stack_slots) {
            if (!goal_.live.has(slot)) continue;
            needs_.back().values |= set_of(goal_.end.stack.at(static_cast<std::size_t>(slot)));
        }
        for (std::size_t at = events.size(); at-- > 0;) {
            const Event& event = events[at];
            Needs& needs = needs_[at] = needs_[at + 1];
            needs.values &= ~set_of(static_cast<Symbol>(SymbolicMachine::first_event + at));
            needs.values |= set_of(event.right);
            (event.kind == Event::Kind::store ? needs.stores : needs.values) |= set_of(event.left);
            needs.functions += event.kind == Event::Kind::function ? 1 : 0;
            needs.comparisons += event.kind == Event::Kind::comparison ? 1 : 0;
        }
    }

    void add_choice(const Line& line) {
        const Line bare{line.op, line.operand, line.number};
        const HalfBytes size = line_size(bare, model_);
        const auto is_same = [&](const Choice& choice) { return same_step(choice.line, bare); };
        if (size < size_to_beat_ && model_has(model_, bare) &&
            std::ranges::none_of(choices_, is_same)) {
            choices_.push_back({bare, goal_.machine.prepare(bare), size});
        }
    }

    /// Of two series of one size the first found is kept, so the author's own lines come first.
    void find_choices() {
        for (const Line& line : window_.lines) add_choice(line);
        const SymbolSet values = needs_.front().values;
        const SymbolSet wanted = values | goal_.machine.reciprocals_of(values);
        Symbol symbol = SymbolicMachine::first_constant;
        for (const Number number : goal_.machine.constants()) {
            if ((wanted & set_of(symbol++)) != 0) {
                add_choice({.op = op("number"), .number = number});
            }
        }
        for (const Op each : interchangeable_ops()) {
            if (spec(each).operand == OperandKind::variable) {
                for (const Operand variable : goal_.machine.variables()) {
                    add_choice({each, variable});
                }
            } else if (spec(each).flow != Flow::test || may_skip(window_.lines.back())) {
                add_choice({each});
            }
        }
    }

    /// False if a value that is needed has gone, or the lines that are needed would cost too much.
    [[nodiscard]] bool is_promising(const SymbolicState& state, HalfBytes size) const {
        // 1/x, x=0? and adding a value to itself bring their own constants.
        SymbolSet at_hand = set_of(0) | set_of(SymbolicMachine::zero) |
                            set_of(SymbolicMachine::unit) | set_of(SymbolicMachine::two);
        SymbolSet on_stack = 0;
        for (const Symbol symbol : state.stack) on_stack |= set_of(symbol);
        at_hand |= on_stack | goal_.machine.reciprocals_of(on_stack);

        const Needs& needs = needs_[state.events];
        SymbolSet missing = needs.values & ~at_hand;
        SymbolSet to_touch = needs.stores;
        for (std::size_t at = 0; at < goal_.machine.variables().size(); ++at) {
            if ((missing & set_of(state.variables[at])) == 0) continue;
            missing &= ~set_of(state.variables[at]);
            to_touch |= set_of(static_cast<Symbol>(SymbolicMachine::first_variable + at));
        }
        if ((missing & (set_of(SymbolicMachine::first_constant) - 1)) != 0) return false;
        const int lines = std::max(needs.functions, std::popcount(to_touch)) + needs.comparisons +
                          std::popcount(missing);
        return size + lines * line_size_ < size_to_beat_ &&
               chosen_.size() + lines <= longest_replacement;
    }

    void keep_if_right(HalfBytes size) {
        std::vector<Line> lines;
        lines.reserve(chosen_.size());
        for (const Choice* choice : chosen_) lines.push_back(choice->line);
        if ((lines.empty() && !may_be_empty_) || !changes_by(window_, lines)) return;
        best_ = std::move(lines);
        size_to_beat_ = size;
    }

    void extend(const SymbolicState& state, HalfBytes size) {
        if (goal_.is_met_by(state)) keep_if_right(size);
        const bool has_tested =
            !chosen_.empty() && chosen_.back()->ready.effect->work == Work::comparison;
        if (has_tested || chosen_.size() == longest_replacement) return;
        for (const Choice& choice : choices_) {
            if (size + line_size_ >= size_to_beat_) return;
            SymbolicState next = state;
            if (!goal_.machine.execute(choice.ready, next)) continue;
            chosen_.push_back(&choice);
            if (is_promising(next, size + choice.size)) extend(next, size + choice.size);
            chosen_.pop_back();
        }
    }

    const LineWindow& window_;
    const Model& model_;
    Goal goal_;
    HalfBytes line_size_;
    HalfBytes size_to_beat_;
    bool may_be_empty_;
    std::vector<Needs> needs_;
    std::vector<Choice> choices_;
    std::vector<const Choice*> chosen_;
    std::optional<std::vector<Line>> best_;
};

/// Nothing unless `lines` can stand for the window.
std::optional<Edit> proven_edit(SavingKind kind, const Analysis& analysis, std::size_t first,
                                const LineWindow& window, const std::vector<Line>& lines) {
    const std::optional<Slots> changed = changes_by(window, lines);
    if (!changed) return std::nullopt;
    Edit edit = replacement(kind, analysis.lines, first, first + window.lines.size(), lines);
    edit.saving.changed = *changed;
    return edit;
}

}  // namespace

std::optional<Edit> SequenceFinder::cheaper_sequence(const Analysis& analysis, std::size_t first,
                                                     std::size_t count) {
    const std::optional<LineWindow> window = window_at(analysis, first, count);
    if (!window) return std::nullopt;
    std::vector<std::int64_t> key = window->key();
    const bool may_be_empty = !analysis.changes_halt(first, first + count);
    key.push_back(may_be_empty ? 1 : 0);
    if (fruitless_.contains(key)) return std::nullopt;
    if (const auto lines = SequenceSearch{*window, analysis.usage.model, may_be_empty}.run()) {
        return proven_edit(SavingKind::sequence, analysis, first, *window, *lines);
    }
    fruitless_.insert(std::move(key));
    return std::nullopt;
}

std::optional<Edit> SequenceFinder::cheaper_constant(const Analysis& analysis, std::size_t at) {
    const Line& line = analysis.lines[at];
    const bool is_long = is_number(line) && !is_short_number(line.number, analysis.usage.model);
    const std::optional<LineWindow> window = is_long ? window_at(analysis, at, 1) : std::nullopt;
    if (!window || window->bases == Bases::changing) return std::nullopt;
    std::vector<Line> recipe = window->live.has(Slot::t) ? recipes_.on_one_level(line.number)
                                                         : recipes_.on_two_levels(line.number);
    if (recipe.empty()) return std::nullopt;
    recipe.back().comment = "makes " + instruction_text(line);
    return proven_edit(SavingKind::constant, analysis, at, *window, recipe);
}

}  // namespace hp32
