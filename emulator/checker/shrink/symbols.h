#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "emulator/checker/shrink/effects.h"

namespace hp32 {

// Runs a few lines on symbols in place of numbers. Two runs that end with the same symbols give the
// same digits for every input.

/// A value that the lines found, worked out or hold as a constant. Its negative is `-symbol`.
using Symbol = std::int8_t;
/// A set of symbols without their signs, a bit for each.
using SymbolSet = std::uint64_t;

inline SymbolSet set_of(Symbol symbol) { return SymbolSet{1} << (symbol < 0 ? -symbol : symbol); }

/// Something that may fail, overflow or be seen later. Lines that do the same have the same events
/// in the same order, so that they also end in the same error with the same variables.
struct Event {
    enum class Kind : std::uint8_t { function, store, comparison, indirection };

    Kind kind = Kind::function;
    Op function{};
    /// A store's `left` is the symbol that its variable started with.
    Symbol left = 0;
    Symbol right = 0;
    Relation relation{};

    friend bool operator==(const Event&, const Event&) = default;
};

/// The most lines that are run at once, and so the most variables.
inline constexpr std::size_t most_symbolic_lines = 6;

struct SymbolicState {
    /// X, Y, Z, T and LASTx.
    std::array<Symbol, 5> stack{1, 2, 3, 4, 5};
    std::array<Symbol, most_symbolic_lines> variables{6, 7, 8, 9, 10, 11};
    bool lift_enabled = true;
    /// How many events there have been.
    std::uint8_t events = 0;
};

/// A line that is ready to run on symbols.
struct SymbolicLine {
    const Effect* effect = nullptr;
    Lift lift = Lift::enables;
    Symbol constant = 0;
    /// Its place among the state's variables.
    std::uint8_t variable = 0;
    bool is_indirect = false;
};

/// Runs one series of lines and notes its events, and then runs others against that record.
class SymbolicMachine {
  public:
    explicit SymbolicMachine(Bases bases);

    /// The line's work must not be opaque.
    SymbolicLine prepare(const Line& line);

    /// False if the line has an event other than the next on record, or a result that is unknown.
    bool execute(const SymbolicLine& line, SymbolicState& state);

    /// From now on no event or constant is added.
    void close_record() { is_recording_ = false; }

    [[nodiscard]] std::span<const Event> events() const { return events_; }
    [[nodiscard]] std::span<const Operand> variables() const { return variables_; }
    /// Without their signs. Each comes with its reciprocal, if that is exact.
    [[nodiscard]] std::span<const Number> constants() const { return constants_; }
    /// The constants that dividing by one in `symbols` multiplies by.
    [[nodiscard]] SymbolSet reciprocals_of(SymbolSet symbols) const;

    static constexpr Symbol first_variable = 6;
    static constexpr Symbol first_event = first_variable + most_symbolic_lines;
    static constexpr Symbol first_constant = first_event + 3 * most_symbolic_lines;
    static constexpr Symbol zero = first_constant;
    static constexpr Symbol unit = first_constant + 1;
    static constexpr Symbol two = first_constant + 2;

  private:
    // Each of these gives 0 where `execute` must fail.
    Symbol constant(Number number);
    Symbol happen(const Event& event, SymbolicState& state);
    Symbol function(Op function, Symbol left, Symbol right, SymbolicState& state);
    Symbol sum(Symbol left, Symbol right, SymbolicState& state);
    Symbol product(Op function, Symbol left, Symbol right, SymbolicState& state);
    Symbol comparison(Relation relation, Symbol left, Symbol right, SymbolicState& state);

    [[nodiscard]] std::optional<Number> number_of(Symbol symbol) const;

    Bases bases_;
    bool is_recording_ = true;
    std::vector<Event> events_;
    std::vector<Operand> variables_;
    std::vector<Number> constants_;
    /// For each constant; 0 unless it is exact.
    std::vector<Symbol> reciprocals_;
};

}  // namespace hp32
