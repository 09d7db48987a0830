#include "emulator/hanoi/tower.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "emulator/instructions/link.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

/// Zero unless `value` is 1, 2 or 3.
int peg_of(Number value) {
    return value.word() >= 1 && value.word() <= peg_count ? static_cast<int>(value.word()) : 0;
}

}  // namespace

Tower::Tower(Puzzle puzzle) : puzzle_{puzzle} { pegs_[puzzle.from] = puzzle.fewest_moves(); }

int Tower::top_of(int peg) const { return pegs_[peg] == 0 ? 0 : std::countr_zero(pegs_[peg]) + 1; }

Tower::Breach Tower::judge() const {
    if (!source_) return Breach::no_source;
    const int from = peg_of(*source_);
    const int to = peg_of(target_);
    if (from == 0 || to == 0) return Breach::no_such_peg;
    if (from == to) return Breach::same_peg;
    if (top_of(from) == 0) return Breach::empty_peg;
    return top_of(to) != 0 && top_of(to) < top_of(from) ? Breach::larger_disc : Breach::none;
}

std::optional<Move> Tower::watch(const Shown& shown) {
    if (is_broken()) return std::nullopt;
    if (shown.variable == variable_named('S')) source_ = shown.value;
    if (shown.variable != variable_named('T')) return std::nullopt;
    target_ = shown.value;
    breach_ = judge();
    if (is_broken()) return std::nullopt;
    const int from = peg_of(*std::exchange(source_, std::nullopt));
    const int to = peg_of(target_);
    const int disc = top_of(from);
    pegs_[from] ^= std::uint64_t{1} << (disc - 1);
    pegs_[to] ^= std::uint64_t{1} << (disc - 1);
    return Move{++moves_, static_cast<std::uint8_t>(disc), static_cast<std::uint8_t>(from),
                static_cast<std::uint8_t>(to)};
}

std::vector<int> Tower::discs_on(int peg) const {
    std::vector<int> discs;
    for (int disc = puzzle_.discs; disc > 0; --disc) {
        if (((pegs_[peg] >> (disc - 1)) & 1) != 0) discs.push_back(disc);
    }
    return discs;
}

bool Tower::is_complete() const {
    return !is_broken() && pegs_[puzzle_.to] == puzzle_.fewest_moves();
}

int Tower::lifted_from() const { return source_ && !is_broken() ? peg_of(*source_) : 0; }

std::string Tower::broken_rule() const {
    const int from = peg_of(*source_);
    switch (breach_) {
        case Breach::no_such_peg: return "the pegs are 1, 2 and 3";
        case Breach::same_peg: return "it goes nowhere";
        case Breach::empty_peg: return fmt::format("peg {} is empty", from);
        default:
            return fmt::format("it puts disc {} on the smaller disc {}", top_of(from),
                               top_of(peg_of(target_)));
    }
}

std::string Tower::complaint() const {
    if (breach_ == Breach::no_source) {
        return fmt::format("Move {} shows T with no S before it.", moves_ + 1);
    }
    return fmt::format("Move {}, from {} to {}, is illegal: {}.", moves_ + 1, to_text(*source_),
                       to_text(target_), broken_rule());
}

bool plays_hanoi(const Program& program) {
    const auto has = [&](Op wanted, char letter) {
        return std::ranges::any_of(code_of(program).instructions, [&](const Instruction& line) {
            return line.op == wanted && line.operand == letter_number(letter);
        });
    };
    return has(op("LBL"), 'H') && has(op("INPUT"), 'A') && has(op("INPUT"), 'B') &&
           has(op("INPUT"), 'C') && has(op("VIEW"), 'S') && has(op("VIEW"), 'T');
}

std::optional<Puzzle> puzzle_in(const Variables& variables) {
    const std::int64_t discs = variables[variable_named('A')].word();
    const Puzzle puzzle{static_cast<int>(discs), peg_of(variables[variable_named('B')]),
                        peg_of(variables[variable_named('C')])};
    const bool is_sound = discs >= 1 && discs <= most_discs && puzzle.from != 0 && puzzle.to != 0 &&
                          puzzle.from != puzzle.to;
    return is_sound ? std::optional{puzzle} : std::nullopt;
}

}  // namespace hp32
