#include "emulator/checker/shrink/jumps.h"

#include <algorithm>

#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

bool is_op_at(const Analysis& analysis, std::size_t at, Op wanted) {
    return at < analysis.lines.size() && analysis.lines[at].op == wanted;
}

/// The LBL that the line at `at` names, if that line is a `wanted`.
std::optional<std::size_t> target_at(const Analysis& analysis, std::size_t at, Op wanted) {
    if (!is_op_at(analysis, at, wanted) || analysis.lines[at].operand == indirect_operand) {
        return {};
    }
    return analysis.labels.at(analysis.lines[at].operand);
}

/// True if a run can come to the label only by that many lines that name it, or by running into it.
bool is_only_named(const Analysis& analysis, Label label, int times) {
    return analysis.mentions.at(label) == times && !analysis.has_computed_jump &&
           !analysis.usage.entries[label] && analysis.usage.function != label;
}

/// The first line counts as run into, by R/S from PRGM TOP.
bool is_run_into(const Analysis& analysis, std::size_t at) {
    return can_run_past(analysis.lines.first(at));
}

std::optional<Edit> unreached_lines(const Analysis& analysis, std::size_t first) {
    std::size_t end = first;
    while (end < analysis.lines.size() && !analysis.facts[end].is_reached()) ++end;
    if (end == first) return std::nullopt;
    return replacement(SavingKind::unreached_lines, analysis.lines, first, end);
}

std::optional<Edit> unused_label(const Analysis& analysis, std::size_t at) {
    const Line& line = analysis.lines[at];
    if (!is_label(line) || !is_only_named(analysis, label_defined(line), 0)) return std::nullopt;
    if (analysis.is_conditional(at) || analysis.changes_halt(at, at + 1) ||
        !analysis.may_enable_lift(at, at + 1)) {
        return std::nullopt;
    }
    return replacement(SavingKind::unused_label, analysis.lines, at, at + 1);
}

std::optional<Edit> jump_to_next_line(const Analysis& analysis, std::size_t at) {
    if (target_at(analysis, at, op("GTO")) != at + 1 || analysis.is_conditional(at)) return {};
    return replacement(SavingKind::jump_to_next_line, analysis.lines, at, at + 1);
}

/// A call that may overflow the return stack stays, so that a run which ends in that error still
/// does.
std::optional<Edit> tail_call(const Analysis& analysis, std::size_t at) {
    if (!is_op_at(analysis, at, op("XEQ")) || !is_op_at(analysis, at + 1, op("RTN")) ||
        analysis.is_conditional(at) || analysis.spare_returns(at) < 0) {
        return std::nullopt;
    }
    // R/S after a halt on the last line starts from the top, unless a return is pending.
    const std::size_t end = analysis.lines.size();
    if (analysis.changes_halt(end, end) && analysis.facts[end - 1].pending > 0) return std::nullopt;
    return replacement(SavingKind::tail_call, analysis.lines, at, at + 2,
                       {{op("GTO"), analysis.lines[at].operand}});
}

std::optional<Op> opposite_of(Op test, const Model& model) {
    const Effect& effect = effect_of(test);
    if (effect.work != Work::comparison) return std::nullopt;
    const Relation opposite{!effect.relation[0], !effect.relation[1], !effect.relation[2]};
    for (const Op other : all_ops()) {
        if (spec(other).flow == Flow::test && model_has(model, other) &&
            effect_of(other).reads == effect.reads && effect_of(other).relation == opposite) {
            return other;
        }
    }
    return std::nullopt;
}

/// `x=0?`, `GTO B`, one line, `LBL B`; or a test, `RTN`, one line and the same `RTN` again.
std::optional<Edit> opposite_test(const Analysis& analysis, std::size_t at) {
    const std::span<const Line> lines = analysis.lines;
    if (at + 3 >= lines.size() || spec(lines[at].op).flow != Flow::test ||
        analysis.is_conditional(at) || is_label(lines[at + 2])) {
        return std::nullopt;
    }
    const bool passes_one_line =
        target_at(analysis, at + 1, op("GTO")) == at + 3 ||
        (ends_flow(lines[at + 1]) && same_step(lines[at + 1], lines[at + 3]));
    const std::optional<Op> opposite =
        passes_one_line ? opposite_of(lines[at].op, analysis.usage.model) : std::nullopt;
    if (!opposite) return std::nullopt;
    return replacement(SavingKind::opposite_test, lines, at, at + 2, {{*opposite}});
}

/// Where the lines from `first` on stop running into each other, if they do.
std::optional<std::size_t> end_of_run(std::span<const Line> lines, std::size_t first) {
    for (std::size_t end = first + 1; end <= lines.size(); ++end) {
        if (!can_run_past(lines.subspan(first, end - first))) return end;
    }
    return std::nullopt;
}

/// The edit that puts the lines from `first` up to `end` in place of the one at `at`.
Edit moving(SavingKind kind, const Analysis& analysis, std::size_t at, std::size_t first,
            std::size_t end) {
    Edit edit = replacement(kind, analysis.lines, at, at + 1);
    edit.splices = {{at, at + 1, {}, first, end, kind == SavingKind::inlined_routine},
                    {first, end}};
    return edit;
}

std::optional<Edit> moved_routine(const Analysis& analysis, std::size_t at) {
    const std::optional<std::size_t> first = target_at(analysis, at, op("GTO"));
    if (!first || analysis.is_conditional(at) || is_run_into(analysis, *first)) return std::nullopt;
    const std::optional<std::size_t> end = end_of_run(analysis.lines, *first);
    if (!end || (at >= *first && at < *end)) return std::nullopt;
    return moving(SavingKind::moved_routine, analysis, at, *first, *end);
}

std::optional<Edit> inlined_routine(const Analysis& analysis, std::size_t at) {
    const std::span<const Line> lines = analysis.lines;
    const std::optional<std::size_t> label = target_at(analysis, at, op("XEQ"));
    if (!label || !is_only_named(analysis, label_defined(lines[*label]), 1) ||
        analysis.is_conditional(at) || is_run_into(analysis, *label) ||
        analysis.spare_returns(at) < 0) {
        return std::nullopt;
    }
    const std::size_t first = *label + 1;
    std::size_t last = first;
    while (last < lines.size() && !ends_flow(lines[last]) && !is_label(lines[last])) ++last;
    if (!is_op_at(analysis, last, op("RTN")) || analysis.is_conditional(last) ||
        (at >= first && at < last)) {
        return std::nullopt;
    }
    const bool joins_halt = analysis.changes_halt(at, first) ||
                            analysis.changes_halt(last, at + 1) ||
                            analysis.changes_halt(at, at + 1);
    // An empty routine would leave the lift of the line above to the line below.
    if (first == last || joins_halt || !analysis.may_enable_lift(at, first) ||
        !analysis.may_enable_lift(last, at + 1)) {
        return std::nullopt;
    }
    return moving(SavingKind::inlined_routine, analysis, at, *label, last + 1);
}

}  // namespace

std::optional<Edit> needless_jump(const Analysis& analysis, std::size_t at) {
    for (const auto find : {unreached_lines, unused_label, jump_to_next_line, inlined_routine,
                            tail_call, opposite_test, moved_routine}) {
        if (std::optional<Edit> edit = find(analysis, at)) return edit;
    }
    return std::nullopt;
}

}  // namespace hp32
