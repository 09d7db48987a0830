#pragma once

#include <vector>

namespace hp32 {

struct ExpectedMove {
    int disc;
    int from;
    int to;
    friend bool operator==(const ExpectedMove&, const ExpectedMove&) = default;
};

/// The textbook solution, which owes nothing to the listings.
inline void solve_hanoi(int discs, int from, int to, std::vector<ExpectedMove>& moves) {
    if (discs == 0) return;
    solve_hanoi(discs - 1, from, 6 - from - to, moves);
    moves.push_back({discs, from, to});
    solve_hanoi(discs - 1, 6 - from - to, to, moves);
}

}  // namespace hp32
