#pragma once

#include <cstdint>
#include <string_view>

#include "emulator/machine/machine.h"
#include "emulator/machine/status.h"

// Compiles a function's calls into it. Clang does so for one level only, so each level is marked.
#ifdef __OPTIMIZE__
#define HP32_FLATTEN __attribute__((flatten))
#else
#define HP32_FLATTEN
#endif

namespace hp32 {

/// What a handler works on. A handler that fails must leave it as it was.
struct Step {
    Machine& machine;
    const Program& program;
    const Instruction& line;
    /// The line below it; null for a key.
    const Instruction* next;
    /// Where the pointer goes afterwards.
    Address destination;
    /// True for a key, false for a program line.
    bool keyed = false;
    /// True if the operand is (i).
    bool indirect = false;
    /// True if the base is known to be DEC. In a group all three are known to the compiler.
    bool surely_decimal = false;

    void jump(Address address) { destination = address; }
    [[nodiscard]] Address next_address() const { return destination; }
    [[nodiscard]] bool in_decimal() const {
        return surely_decimal || machine.modes.base == Base::decimal;
    }
};

using Handler = Status (*)(Step&);
/// A function's bare value in DEC, for equations. It ignores the arguments that it does not take.
using Function = Outcome (*)(Machine&, Number y, Number x);

struct Behaviour {
    Handler handler = nullptr;
    Function function = nullptr;
    int arity = 0;
};

enum class OperandKind : std::uint8_t {
    none,
    /// A-Z, i or (i).
    variable,
    /// A-Z or (i).
    label,
    /// A-Z.
    new_label,
    /// 0 up to the model's last flag.
    flag,
    /// 0-11.
    digits,
    /// The line is a number or an equation, and its name is not written.
    number,
    equation,
};

/// What a line does to the order of execution.
enum class Flow : std::uint8_t {
    next,
    label,
    jump,
    call,
    /// Returns.
    leave,
    /// May skip the next line.
    test,
    /// ISG and DSE, which may skip too.
    loop,
    /// FN=.
    choose,
    /// SOLVE may skip the next line; ∫ never does.
    solve,
    integrate,
};

enum class Lift : std::uint8_t { enables, disables, neutral };

/// How well a checksum code is known. Only `stated` and `solved` codes may produce a checksum.
enum class Standing : std::uint8_t { absent, likely, solved, stated };

struct Code {
    std::uint16_t value = 0;
    Standing standing = Standing::absent;
};

/// The first of two keys that together give an instruction.
enum class Prefix : std::uint8_t { none, hyperbolic, complex, store, recall };

/// `SINH` is HYP and `SIN`; `STO+` is STO and `+`.
struct TwoKeys {
    Prefix prefix = Prefix::none;
    /// The name of the second key's own instruction.
    std::string_view second{};
};

/// A row of the instruction table.
struct Spec {
    /// As the display writes it.
    std::string_view name;
    /// Other spellings, separated by spaces. If `name` is not ASCII, the first is its ASCII form.
    std::string_view aliases{};
    /// As an equation writes it; empty if equations lack it.
    std::string_view equation_name{};
    /// Its key types nothing in an equation, though hp32 evaluates it in one that is typed as text.
    bool only_as_text = false;
    OperandKind operand = OperandKind::none;
    Flow flow = Flow::next;
    Lift lift = Lift::enables;
    /// The line may make its variable non-zero, and so take memory.
    bool stores = false;
    /// The first calculator to have it.
    Family since = Family::hp32s;
    TwoKeys keys{};
    Behaviour action{};
    Code code_32s{};
    Code code_32sii{};
    std::string_view help{};
    /// A sentence for the debugger. {x} and {y} are those registers before the line, {result} is
    /// X after it, {operand} is the resolved operand, and {stored} is that variable afterwards.
    std::string_view words{};
};

}  // namespace hp32
