#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "emulator/instructions/table.h"

// Choosing where to go next costs the interpreter more than most lines do. So the short runs of
// lines that RPN programs are made of are listed here as groups, and each is compiled as one piece
// from its rows' own handlers. The list changes how fast a program runs, and nothing else.

namespace hp32 {

/// What the compiler knows of a line in a group.
struct Part {
    Op op{};
    bool indirect = false;

    friend constexpr bool operator==(Part, Part) = default;
};

inline constexpr std::size_t longest_group = 3;

constexpr bool jumps(Flow flow) {
    return flow == Flow::jump || flow == Flow::call || flow == Flow::leave;
}

/// A group is a shorter group and then one more line.
struct Group {
    GroupNumber before = no_group;
    Part last{};
    std::uint8_t length = 0;
};

class GroupList {
  public:
    static constexpr std::size_t capacity = 256;

    /// Adds each way to take one part from each list in turn, and every beginning of it.
    constexpr void add(const auto&... lists) {
        static_assert(sizeof...(lists) <= longest_group);
        add_after(no_group, lists...);
    }

    [[nodiscard]] constexpr std::size_t size() const { return size_; }
    [[nodiscard]] constexpr const Group& operator[](std::size_t number) const {
        return groups_[number];
    }

  private:
    constexpr void add_after(GroupNumber before, std::span<const Part> parts, const auto&... rest) {
        for (const Part part : parts) {
            std::size_t number = 1;
            while (number < size_ &&
                   (groups_[number].before != before || groups_[number].last != part)) {
                ++number;
            }
            groups_.at(number) = {before, part,
                                  static_cast<std::uint8_t>(groups_[before].length + 1)};
            size_ = std::max(size_, number + 1);
            if constexpr (sizeof...(rest) > 0) add_after(static_cast<GroupNumber>(number), rest...);
        }
    }

    std::array<Group, capacity> groups_{};
    std::size_t size_ = 1;
};

consteval auto parts(auto... names) { return std::array{Part{op(names)}...}; }
consteval auto indirect_parts(auto... names) { return std::array{Part{op(names), true}...}; }

/// A row in a group must leave the base alone, and only the last may jump. A test that skips ends
/// its group early.
consteval GroupList list_groups() {
    const auto values = parts("number", "RCL");
    const auto arithmetic = parts("+", "-", "×", "÷");
    const auto with_variable = parts("RCL+", "RCL-", "RCL×", "RCL÷");
    const auto stores = parts("STO", "STO+", "STO-");
    const auto tests_of_y = parts("x≠y?", "x≤y?", "x<y?", "x>y?", "x≥y?", "x=y?");
    const auto tests_of_zero = parts("x≠0?", "x≤0?", "x<0?", "x>0?", "x≥0?", "x=0?");
    const auto loops = parts("DSE", "ISG");
    const auto moves = parts("ENTER", "x<>y", "R↓");
    const auto go = parts("GTO");

    GroupList list;
    list.add(parts("CLx", "R↑", "LASTx", "π", "x<>", "STO×", "STO÷"));
    list.add(parts("+/-", "ABS", "IP", "FP", "1/x", "x²", "SQRT", "SF", "CF", "GTO", "XEQ", "RTN"));
    list.add(
        indirect_parts("RCL", "RCL+", "RCL-", "RCL×", "STO", "STO+", "STO-", "x<>", "GTO", "XEQ"));
    list.add(parts("SIN", "COS", "TAN", "ASIN", "ACOS", "ATAN", "LN", "LOG", "eˣ", "10ˣ", "yˣ"));
    list.add(parts("LBL"), values);

    list.add(moves, moves);
    list.add(moves, values);
    list.add(parts("x<>y"), parts("-", "÷"));
    list.add(parts("LASTx"), arithmetic);
    list.add(values, parts("÷"), parts("IP", "FP"));

    list.add(values, arithmetic, parts("STO"));
    list.add(values, values, arithmetic);
    list.add(values, with_variable);
    list.add(with_variable, parts("STO"));
    list.add(arithmetic, parts("STO", "STO+"));
    list.add(values, stores, parts("RCL"));
    list.add(stores, values);
    list.add(parts("RCL"), parts("STO"), indirect_parts("RCL", "STO"));
    list.add(parts("STO"), indirect_parts("RCL", "STO"));

    list.add(tests_of_y, go);
    list.add(tests_of_zero, go);
    list.add(parts("FS?"), go);
    list.add(values, tests_of_y, go);
    list.add(parts("RCL"), tests_of_zero, go);
    list.add(parts("FP"), parts("x≠0?", "x=0?"), go);
    list.add(loops, go);
    list.add(parts("STO", "STO+"), loops, go);
    list.add(parts("number", "RCL", "R↓"), go);
    list.add(parts("STO", "STO+"), parts("R↓"), parts("RTN"));
    list.add(parts("STO", "STO+", "R↓"), parts("RTN"));
    return list;
}

inline constexpr GroupList groups = list_groups();

/// Gives each line the longest group that starts with it, so a run may begin or land anywhere.
void choose_groups(std::span<Instruction> code, std::size_t longest = longest_group);

}  // namespace hp32
