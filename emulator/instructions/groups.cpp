#include "emulator/instructions/groups.h"

namespace hp32 {

namespace {

/// For each part, the group of that part alone.
constexpr auto lone_groups = [] {
    std::array<std::array<GroupNumber, 2>, instruction_set.size()> table{};
    for (std::size_t number = 1; number < groups.size(); ++number) {
        const auto [before, last, length] = groups[number];
        if (before != no_group) continue;
        table[static_cast<std::size_t>(last.op)][last.indirect] = static_cast<GroupNumber>(number);
    }
    return table;
}();

/// The groups that are one line longer than a given group, as a linked list.
struct Branches {
    GroupNumber first_longer = no_group;
    GroupNumber next_as_long = no_group;
};

constexpr auto branches = [] {
    std::array<Branches, groups.size()> table{};
    for (std::size_t number = groups.size() - 1; number > 0; --number) {
        table[number].next_as_long = std::exchange(table[groups[number].before].first_longer,
                                                   static_cast<GroupNumber>(number));
    }
    return table;
}();

/// `group` with `line` after it, or `no_group`.
GroupNumber extended(GroupNumber group, const Instruction& line) {
    const Part part{line.op, line.operand == indirect_operand};
    if (group == no_group) return lone_groups[static_cast<std::size_t>(part.op)][part.indirect];
    GroupNumber longer = branches[group].first_longer;
    while (longer != no_group && groups[longer].last != part) {
        longer = branches[longer].next_as_long;
    }
    return longer;
}

}  // namespace

void choose_groups(std::span<Instruction> code, std::size_t longest) {
    for (std::size_t start = 0; start < code.size(); ++start) {
        GroupNumber group = no_group;
        for (const Instruction& line :
             code.subspan(start, std::min(longest, code.size() - start))) {
            const GroupNumber longer = extended(group, line);
            if (longer == no_group) break;
            group = longer;
        }
        code[start].group = group;
    }
}

}  // namespace hp32
