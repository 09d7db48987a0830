#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "emulator/checker/shrink/effects.h"
#include "emulator/listing/listing.h"

namespace hp32 {

enum class SavingKind : std::uint8_t {
    /// Fewer lines do the same.
    sequence,
    /// Short lines make a long number.
    constant,
    unreached_lines,
    unused_label,
    jump_to_next_line,
    /// XEQ and RTN become GTO.
    tail_call,
    /// The opposite test needs no jump.
    opposite_test,
    /// A routine takes the place of the jump to it.
    moved_routine,
    /// A routine takes the place of its only call.
    inlined_routine,
    /// Repeated lines stand once, and are called.
    subroutine,
    /// Repeated lines that end a routine stand once, and are jumped to.
    shared_ending,
};

struct Saving {
    SavingKind kind = SavingKind::sequence;
    /// Where it applies, as indexes of lines.
    std::vector<std::size_t> places{};
    /// What stood at each of those places, and what stands there now.
    std::vector<Line> before{};
    std::vector<Line> after{};
    /// The stack slots that come out otherwise, and that nothing reads.
    Slots changed{};
    HalfBytes size = 0;
};

/// The lines from `first` up to `end` give way to new `lines`, and then to those from `moved_first`
/// up to `moved_end`, which another splice takes away.
struct Splice {
    std::size_t first = 0;
    std::size_t end = 0;
    std::vector<Line> lines{};
    std::size_t moved_first = 0;
    std::size_t moved_end = 0;
    /// The first and last of the moved lines, a LBL and a RTN, leave only their comments.
    bool is_inlined = false;
};

struct Edit {
    Saving saving;
    /// They do not overlap.
    std::vector<Splice> splices;
};

/// The edit that puts `after` in place of the lines from `first` up to `end`.
Edit replacement(SavingKind kind, std::span<const Line> lines, std::size_t first, std::size_t end,
                 std::vector<Line> after = {});

/// A listing on its way to being smaller.
class Draft {
  public:
    Draft(const Listing& original, const Model& model);

    /// The comments of a line that goes pass to the line that takes its place, or else to a row
    /// above the next one.
    void apply(Edit edit);

    [[nodiscard]] const std::vector<Line>& lines() const { return listing_.lines; }
    /// Their places are those in the original listing.
    [[nodiscard]] const std::vector<Saving>& savings() const { return savings_; }
    /// With the comments' line numbers, sizes and checksums brought up to date.
    [[nodiscard]] Listing finished() const;

  private:
    const Listing* original_;
    Model model_;
    Listing listing_;
    /// For each line, the original line that it stands for.
    std::vector<std::size_t> origins_;
    /// For each original line, the line that stands for it or follows it.
    std::vector<std::size_t> homes_;
    std::vector<Saving> savings_;
};

}  // namespace hp32
