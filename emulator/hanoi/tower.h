#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "emulator/calculator/state.h"

namespace hp32 {

/// Twelve digits count the moves of this many discs.
inline constexpr int most_discs = 39;
inline constexpr int peg_count = 3;

/// Pegs are 1 to 3.
struct Puzzle {
    int discs = 3;
    int from = 1;
    int to = 3;

    [[nodiscard]] std::uint64_t fewest_moves() const { return (std::uint64_t{1} << discs) - 1; }
};

/// Disc 1 is the smallest.
struct Move {
    std::uint64_t number = 0;
    std::uint8_t disc = 0;
    std::uint8_t from = 0;
    std::uint8_t to = 0;
};

/// The pegs as a program's `S=` and `T=` leave them. It solves nothing: it holds moves to the
/// rules.
class Tower {
  public:
    explicit Tower(Puzzle puzzle);

    /// Gives the move that `shown` completes, if it is legal. After an illegal one nothing moves.
    std::optional<Move> watch(const Shown& shown);

    [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
    /// From the bottom up.
    [[nodiscard]] std::vector<int> discs_on(int peg) const;
    [[nodiscard]] std::uint64_t moves() const { return moves_; }
    [[nodiscard]] bool is_complete() const;
    /// The peg named by an `S=` whose `T=` is still to come, or zero.
    [[nodiscard]] int lifted_from() const;
    [[nodiscard]] bool is_broken() const { return breach_ != Breach::none; }
    /// Which rule the first illegal move broke.
    [[nodiscard]] std::string complaint() const;

  private:
    enum class Breach : std::uint8_t {
        none,
        no_source,
        no_such_peg,
        same_peg,
        empty_peg,
        larger_disc
    };

    /// Zero if the peg is empty.
    [[nodiscard]] int top_of(int peg) const;
    [[nodiscard]] Breach judge() const;
    [[nodiscard]] std::string broken_rule() const;

    Puzzle puzzle_;
    /// For each peg, bit d - 1 stands for disc d.
    std::array<std::uint64_t, peg_count + 1> pegs_{};
    std::uint64_t moves_ = 0;
    std::optional<Number> source_;
    Number target_{};
    Breach breach_ = Breach::none;
};

/// True if the program has LBL H, asks for A, B and C, and shows S and T.
bool plays_hanoi(const Program& program);

/// The puzzle that A, B and C describe, if they do.
std::optional<Puzzle> puzzle_in(const Variables& variables);

}  // namespace hp32
