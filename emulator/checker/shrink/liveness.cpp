#include "emulator/checker/shrink/liveness.h"

#include <algorithm>
#include <utility>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"

namespace hp32 {

namespace {

constexpr Slots everything = whole_stack | Slots{Slot::lift};
constexpr Lifts either_lift{true, true};

bool is_search(const Line& line) {
    return spec(line.op).flow == Flow::solve || spec(line.op).flow == Flow::integrate;
}

/// Flag 10 or 11 makes an equation halt, and anyone may have set them.
bool may_halt(const Line& line) { return is_equation(line) || effect_of(line.op).halts; }

/// INPUT halts on its own line, and sets lift when it goes on.
bool may_halt_after(const Line& line) { return may_halt(line) && line.op != op("INPUT"); }

/// Each number that is keyed at a halt moves the levels up, so the lower ones count too.
Slots with_lower_levels(Slots slots) {
    if (slots.has(Slot::t)) slots |= {Slot::z};
    if (slots.has(Slot::z)) slots |= {Slot::y};
    return slots | Slots{Slot::x};
}

Lifts lifts_after(Op op, Lifts before) {
    const Lift lift = spec(op).lift;
    return lift == Lift::neutral ? before : Lifts{lift == Lift::disables, lift == Lift::enables};
}

/// What must be right before `op` for `live` to be right after it.
Slots live_through(Op op, Lifts lifts, Slots live) {
    const Effect& effect = effect_of(op);
    Slots needed = effect.reads;
    if (spec(op).lift == Lift::neutral && live.has(Slot::lift)) needed |= {Slot::lift};
    for (const Slot slot : stack_slots) {
        if (!live.has(slot)) continue;
        for (const bool lift_enabled : {false, true}) {
            const Slot source = effect.source_of(slot, lift_enabled);
            if (lifts.allows(lift_enabled) && whole_stack.has(source)) needed |= {source};
        }
        if (effect.source_of(slot, false) != effect.source_of(slot, true)) needed |= {Slot::lift};
    }
    return needed;
}

/// Each fact only grows, so each search goes over the lines until nothing changes.
class Analyser {
  public:
    Analyser(std::span<const Line> lines, const Usage& usage)
        : analysis_{lines, usage}, lines_{lines}, too_deep_{usage.model.return_levels + 1} {
        analysis_.facts.resize(lines.size() + 2);
    }

    Analysis run() && {
        find_labels();
        find_lifts();
        until_settled([&] { follow_runs(); });
        until_settled([&] { measure_calls(); });
        until_settled([&] { find_live(); });
        return std::move(analysis_);
    }

  private:
    LineFacts& facts(std::size_t at) { return analysis_.facts[at]; }

    void until_settled(const auto& pass) {
        do {
            changed_ = false;
            pass();
        } while (changed_);
    }

    template <class Fact>
    void update(Fact& fact, Fact value) {
        changed_ |= fact != value;
        fact = value;
    }

    void find_labels() {
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            const Line& line = lines_[at];
            if (is_label(line)) analysis_.labels.at(line.operand) = at;
            if (spec(line.op).operand != OperandKind::label) continue;
            const bool is_computed = line.operand == indirect_operand;
            analysis_.has_computed_jump |= is_computed;
            if (!is_computed) ++analysis_.mentions.at(line.operand);
            if (spec(line.op).flow == Flow::choose) functions_ |= targets(line);
        }
        if (analysis_.usage.function != no_label) functions_.set(analysis_.usage.function);
        // With no FN= in the program, the function is chosen on the keyboard.
        if (functions_.none() && std::ranges::any_of(lines_, is_search)) {
            functions_ = analysis_.usage.entries;
        }
    }

    static LabelSet targets(const Line& line) {
        return line.operand == indirect_operand ? ~LabelSet{1} : LabelSet{}.set(line.operand);
    }

    /// The routines that the line starts, and that come back to it.
    [[nodiscard]] LabelSet callees(const Line& line) const {
        if (is_search(line)) return functions_;
        return spec(line.op).flow == Flow::call ? targets(line) : LabelSet{};
    }

    /// A missing label may be that of another program in memory, of which nothing is known.
    [[nodiscard]] bool leaves_listing(const Line& line) const {
        const Flow flow = spec(line.op).flow;
        return (flow == Flow::jump || flow == Flow::call) && line.operand != indirect_operand &&
               !analysis_.labels.at(line.operand);
    }

    /// Calls `use(label, index)` for each of the labels that the program has.
    void for_labels(LabelSet labels, const auto& use) const {
        for (Label label{1}; labels.any() && label <= letter_count; ++label) {
            const std::optional<std::size_t> at = analysis_.labels.at(label);
            if (labels[label] && at) use(label, *at);
        }
    }

    /// Calls `use(index)` for each line that may come next in the same routine.
    void for_next(std::size_t at, const auto& use) const {
        const Line& line = lines_[at];
        if (spec(line.op).flow == Flow::jump) {
            for_labels(targets(line), [&](Label /*label*/, std::size_t next) { use(next); });
        }
        if (!ends_flow(line)) use(at + 1);
        if (may_skip(line)) use(at + 2);
        if (at + 1 == lines_.size() && may_halt_after(line)) use(0);
    }

    /// A label may also be keyed or called.
    Lifts lifts_at(std::size_t at) { return is_label(lines_[at]) ? either_lift : facts(at).lifts; }

    /// Only a label is reached from anywhere but the two lines above it, so one pass is enough.
    void find_lifts() {
        facts(0).lifts = either_lift;
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            const Line& line = lines_[at];
            Lifts after = lifts_after(line.op, lifts_at(at));
            if (spec(line.op).flow == Flow::call) after = lifts_after(op("RTN"), either_lift);
            const bool is_left_to_keys = may_halt_after(line) && !is_pause(at);
            if (is_left_to_keys || is_search(line)) after = either_lift;
            for_next(at, [&](std::size_t next) {
                facts(next).lifts.disabled |= after.disabled;
                facts(next).lifts.enabled |= after.enabled;
            });
        }
    }

    [[nodiscard]] bool is_pause(std::size_t at) const {
        return lines_[at].op == op("VIEW") && at + 1 < lines_.size() &&
               lines_[at + 1].op == op("PSE");
    }

    void reach(std::size_t at, LabelSet routines, int pending) {
        update(facts(at).routines, facts(at).routines | routines);
        update(facts(at).pending, std::max(facts(at).pending, std::min(pending, too_deep_)));
    }

    void start(LabelSet labels, int pending) {
        for_labels(labels,
                   [&](Label label, std::size_t at) { reach(at, LabelSet{}.set(label), pending); });
    }

    void follow_runs() {
        if (!lines_.empty() && !is_label(lines_.front())) reach(0, LabelSet{}.set(no_label), 0);
        start(analysis_.usage.entries, 0);
        start(functions_, 1);
        for (std::size_t at = 0; at < lines_.size(); ++at) {
            const LineFacts here = facts(at);
            if (!here.is_reached()) continue;
            start(callees(lines_[at]), here.pending + 1);
            for_next(at, [&](std::size_t next) { reach(next, here.routines, here.pending); });
        }
    }

    void measure_calls() {
        for (std::size_t at = lines_.size(); at-- > 0;) {
            int nesting = leaves_listing(lines_[at]) ? too_deep_ : 0;
            for_labels(callees(lines_[at]), [&](Label /*label*/, std::size_t first) {
                nesting = std::max(nesting, std::min(1 + deepest_[first], too_deep_));
            });
            facts(at).nesting = nesting;
            for_next(at, [&](std::size_t next) { nesting = std::max(nesting, deepest_[next]); });
            update(deepest_[at], nesting);
        }
    }

    /// What is live after a RTN on this line.
    Slots live_on_return(std::size_t at) {
        Slots live;
        for (Label label{}; label <= letter_count; ++label) {
            if (!facts(at).routines[label]) continue;
            live |= returns_.at(label);
            if (label == no_label || analysis_.usage.entries[label]) live |= analysis_.usage.kept;
        }
        return live;
    }

    Slots live_before(std::size_t at) {
        if (at >= lines_.size() || spec(lines_[at].op).flow == Flow::leave) {
            return live_through(op("RTN"), facts(at).lifts, live_on_return(at) | Slots{Slot::lift});
        }
        const Line& line = lines_[at];
        if (is_search(line) || leaves_listing(line)) return everything;
        Slots live;
        for_next(at, [&](std::size_t next) { live |= facts(next).live; });
        if (spec(line.op).flow == Flow::call) {
            const Slots on_return = std::exchange(live, {});
            for_labels(callees(line), [&](Label label, std::size_t first) {
                update(returns_.at(label), returns_.at(label) | on_return);
                live |= facts(first).live;
            });
        }
        if (line.op == op("PSE")) live |= {Slot::x};
        if (may_halt(line) && !is_pause(at)) {
            live = with_lower_levels(live | analysis_.usage.kept) | Slots{Slot::lift};
        }
        const Slots before = live_through(line.op, lifts_at(at), live);
        return is_equation(line) ? before | live : before;
    }

    void find_live() {
        // A function's next evaluation starts on the stack that it left.
        for_labels(functions_, [&](Label label, std::size_t first) {
            update(returns_.at(label),
                   returns_.at(label) | Slots{Slot::last_x} | with_lower_levels(facts(first).live));
        });
        for (std::size_t at = analysis_.facts.size(); at-- > 0;) {
            update(facts(at).live, live_before(at));
        }
    }

    Analysis analysis_;
    std::span<const Line> lines_;
    int too_deep_;
    /// The labels that SOLVE or ∫ may run.
    LabelSet functions_;
    /// By line: the most returns that it and the rest of its routine may add.
    std::vector<int> deepest_ = std::vector<int>(lines_.size() + 2);
    /// By label: what its callers need when it returns.
    std::array<Slots, letter_count + 1> returns_{};
    bool changed_ = false;
};

}  // namespace

bool Analysis::is_conditional(std::size_t at) const { return at > 0 && may_skip(lines[at - 1]); }

bool Analysis::changes_halt(std::size_t first, std::size_t second) const {
    if (first == 0 || !may_halt_after(lines[first - 1])) return false;
    return second >= lines.size() ||
           (lines[second].op == op("PSE") && lines[first - 1].op != op("STOP"));
}

bool Analysis::may_enable_lift(std::size_t first, std::size_t second) const {
    return !facts[first].lifts.disabled || !facts[second].live.has(Slot::lift);
}

int Analysis::spare_returns(std::size_t at) const {
    return usage.model.return_levels - facts[at].pending - facts[at].nesting;
}

Slots Analysis::live_after(std::size_t at) const {
    return may_skip(lines[at]) ? facts[at + 1].live | facts[at + 2].live : facts[at + 1].live;
}

Analysis analyse(std::span<const Line> lines, const Usage& usage) {
    return Analyser{lines, usage}.run();
}

}  // namespace hp32
