#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>

#include "emulator/instructions/spec.h"

namespace hp32 {

// What each instruction does to the stack. It is found by trying the instruction on the machine,
// so it cannot disagree with the instruction table.

/// The bases that a program may run in. Outside DEC, functions cut their values to whole numbers.
enum class Bases : std::uint8_t {
    /// It has fractions, so it is of use only in DEC.
    decimal,
    /// It keeps to the base that it is started in, which may be any, so it must gain no fraction.
    any,
    /// It changes base itself, perhaps with fractions on the stack, so hardly any algebra holds.
    changing,
};

/// Something that a line reads or writes.
enum class Slot : std::uint8_t {
    x,
    y,
    z,
    t,
    last_x,
    /// The line's own variable.
    variable,
    /// What the line works out.
    result,
    /// Whether the next number lifts the stack.
    lift,
};

inline constexpr std::array stack_slots{Slot::x, Slot::y, Slot::z, Slot::t, Slot::last_x};

class Slots {
  public:
    constexpr Slots() = default;
    constexpr Slots(std::initializer_list<Slot> slots) {
        for (const Slot slot : slots) bits_ |= 1U << static_cast<unsigned>(slot);
    }

    [[nodiscard]] constexpr bool has(Slot slot) const { return includes({slot}); }
    [[nodiscard]] constexpr bool includes(Slots other) const { return (other.bits_ & ~bits_) == 0; }
    [[nodiscard]] constexpr unsigned bits() const { return bits_; }

    constexpr Slots& operator|=(Slots other) {
        bits_ |= other.bits_;
        return *this;
    }
    friend constexpr Slots operator|(Slots left, Slots right) { return left |= right; }
    friend constexpr bool operator==(Slots, Slots) = default;

  private:
    unsigned bits_ = 0;
};

inline constexpr Slots whole_stack{Slot::x, Slot::y, Slot::z, Slot::t, Slot::last_x};

/// Whether a comparison holds when X is less than, equal to and greater than the other value.
using Relation = std::array<bool, 3>;

/// How far an instruction's work is understood.
enum class Work : std::uint8_t {
    /// Only `sources`, `reads` and `halts` are known.
    opaque,
    /// It only copies between the stack and its variable.
    moves,
    /// Its result is `constant`, or for a number line that line's number.
    constant,
    /// Its result is `function` of `left` and `right`; a function of one value takes `right`.
    function,
    /// It tests `relation` between X and Y, or between X and zero unless it reads Y.
    comparison,
};

struct Effect {
    /// Where the stack's five slots and the variable get their values, with lift disabled and
    /// enabled.
    std::array<std::array<Slot, 6>, 2> sources{};
    /// The stack slots that can change its result, its errors or anything outside the stack.
    Slots reads{};
    /// It waits for R/S.
    bool halts = false;

    Work work = Work::opaque;
    Number constant{};
    Op function{};
    Slot left = Slot::y;
    Slot right = Slot::x;
    Relation relation{};

    [[nodiscard]] Slot source_of(Slot slot, bool lift_enabled) const {
        return sources[lift_enabled ? 1 : 0][static_cast<std::size_t>(slot)];
    }
};

/// For an equation line, this is what it does with flags 10 and 11 clear.
const Effect& effect_of(Op op);

/// The value of a function of the instruction table in DEC.
Outcome function_value(Op function, Number y, Number x);

}  // namespace hp32
