#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "emulator/checker/shrink/effects.h"
#include "emulator/memory/stale_comments.h"

namespace hp32 {

/// How a program is used, and so what a smaller one must preserve.
struct Usage {
    Model model = model_32sii;
    /// The stack slots that someone looks at when the program halts. X is among them.
    Slots kept = whole_stack;
    /// The labels that are run from the keyboard.
    LabelSet entries{};
    /// What FN= has chosen before the program starts.
    Label function = no_label;
    Bases bases = Bases::decimal;
    /// The letters that a new label must not take.
    LabelSet reserved{};
};

/// The states that stack lift may be in.
struct Lifts {
    bool disabled = false;
    bool enabled = false;

    [[nodiscard]] bool allows(bool lift_enabled) const { return lift_enabled ? enabled : disabled; }
};

/// What is known just before a line, whichever way the tests go.
struct LineFacts {
    /// The entries and called routines that may be running it; `no_label` is R/S from PRGM TOP.
    LabelSet routines{};
    Lifts lifts{};
    /// The slots whose values may yet make a difference.
    Slots live{};
    /// The most returns that may be pending. One past the model's levels stands for any more.
    int pending = 0;
    /// The most returns that this line's own call may add.
    int nesting = 0;

    [[nodiscard]] bool is_reached() const { return routines.any(); }
};

/// A program's lines with the facts about each.
struct Analysis {
    std::span<const Line> lines;
    const Usage& usage;
    /// By index, with two more for running off the end.
    std::vector<LineFacts> facts{};
    std::array<std::optional<std::size_t>, letter_count + 1> labels{};
    /// How many lines jump to, call or choose each label by its letter.
    std::array<int, letter_count + 1> mentions{};
    bool has_computed_jump = false;

    /// True if the line before may skip this one.
    [[nodiscard]] bool is_conditional(std::size_t at) const;
    /// True if the halt of the line just before `first` depends on whether `second` comes straight
    /// after it. A PSE makes a pause of it, and after the last line R/S starts from the top.
    [[nodiscard]] bool changes_halt(std::size_t first, std::size_t second) const;
    /// True if, on the way from just before `first` to `second`, it makes no difference whether a
    /// line such as LBL enables lift.
    [[nodiscard]] bool may_enable_lift(std::size_t first, std::size_t second) const;
    /// The return levels that are always free at this line and in its call; negative if it may
    /// overflow.
    [[nodiscard]] int spare_returns(std::size_t at) const;
    /// What is live once the line has run.
    [[nodiscard]] Slots live_after(std::size_t at) const;
};

Analysis analyse(std::span<const Line> lines, const Usage& usage);

}  // namespace hp32
