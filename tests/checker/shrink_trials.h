#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdlib>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/key_script.h"
#include "emulator/number/format.h"

namespace hp32 {

/// `usual` seeds, or as many as HP32_SEEDS asks for.
inline unsigned seed_count(unsigned usual) {
    const char* asked = std::getenv("HP32_SEEDS");
    return asked != nullptr ? static_cast<unsigned>(std::stoul(asked)) : usual;
}

/// Writes wasteful programs, and keys to try them with.
class WastefulPrograms {
  public:
    explicit WastefulPrograms(unsigned seed) : random_{seed * 7919 + 1} {}

    std::size_t below(std::size_t limit) { return random_() % limit; }

    /// One of the texts that `,` parts.
    std::string one_of(std::string_view choices) {
        for (std::size_t count = below(std::ranges::count(choices, ',') + 1); count > 0; --count) {
            choices.remove_prefix(choices.find(',') + 1);
        }
        return std::string{choices.substr(0, choices.find(','))};
    }

    /// Routines with these labels, in rows parted by `|`. Calls mostly go down the listing.
    std::string program(std::string_view labels, bool may_compute_jumps) {
        std::string text;
        std::string favourite;
        for (std::size_t count = 2 + below(4); count > 0; --count) favourite += steps() + "|";
        for (std::size_t at = 0; at < labels.size(); ++at) {
            const auto target = [&] {
                const bool goes_down = at + 1 < labels.size() && below(6) > 0;
                return labels[goes_down ? at + 1 + below(labels.size() - at - 1)
                                        : below(labels.size())];
            };
            text += fmt::format("LBL {}|", labels[at]);
            for (std::size_t count = below(10); count > 0; --count) {
                const std::size_t kind = below(40);
                if (kind < 5) text += test() + "|";
                if (kind == 0) text += fmt::format("GTO {}|", target());
                if (kind == 1) text += "RTN|";
                if (kind == 5 || kind == 6) text += fmt::format("XEQ {}|", target());
                if (kind == 7 && may_compute_jumps) text += one_of("XEQ(i)|,GTO(i)|,x²|,x²|,x²|");
                if (kind == 8 && below(4) == 0) {
                    text += fmt::format("FN= {}|{}|", target(), one_of("SOLVE A,SOLVE B,∫FN d A"));
                }
                text += kind >= 34 ? favourite : steps() + "|";
            }
            text += fmt::format(fmt::runtime(one_of("RTN|,RTN|,RTN|,XEQ {}|RTN|,GTO {}|,,RTN|2|")),
                                target());
        }
        return text;
    }

    std::string number() {
        return one_of("0,1,1,2,2,3,4,7,27,0.5,2.75,3 +/-,1.00301,1E400,.1 +/-");
    }

    /// Fills the variables, LASTx and the stack, and leaves lift in either state.
    std::string preparation() {
        std::string keys = one_of("DEG,RAD") + " " + one_of("SF 1,CF 1");
        for (const char* name : {"A", "B", "C"}) keys += fmt::format(" {} STO {}", number(), name);
        keys += " " + one_of("1,2,3,4,27") + " STO i 91 ABS 13.5 ENTER 17 ENTER";
        keys += " " + number() + " ENTER ";
        return keys + number() + one_of(" ENTER, x<>y");
    }

  private:
    std::string test() {
        return one_of(
            "x=0?,x≠0?,x<0?,x>0?,x≥0?,x=y?,x<y?,x>y?,x≤y?,x≠y?,FS? 1,DSE C,ISG "
            "B,0|x<y?,x<>y|x>y?,+/-|x<0?");
    }

    std::string steps() {
        const std::string variable = one_of(" A, A, B, B, C,(i), i");
        switch (below(14)) {
            case 0:
            case 1: return one_of("ENTER,ENTER,x<>y,x<>y,R↓,R↑,LASTx,CLx,+/-,R↓|R↓|R↓");
            case 2:
            case 3: return one_of("+,-,×,÷,+,-,×,x²,1/x,ABS,IP,ENTER|×");
            case 4: return one_of("0,1,1,2,2,3,10,π");
            case 5:
                return one_of("0.5,-1,-3,0.25,1000,365,0.3,1.5,-0.75,365.25,2.54,1E-3,9.81,1E300");
            case 6:
            case 7: return "RCL" + variable;
            case 8: return "STO" + variable;
            case 9: return one_of("STO+,STO-,STO×,STO÷,RCL+,RCL-,RCL×,RCL÷,x<>") + variable;
            case 10: return "RCL" + variable + "|" + one_of("+,-,×,÷,1|+|STO A,x<>y|-");
            case 11:
                return one_of("INPUT A,INPUT B,VIEW A,VIEW B|PSE,STOP,PSE,VIEW C,INPUT A|RCL A");
            case 12:
                return one_of(
                    "SIN,%,Σ+,n,RANDOM,SF 1,CF 1,RAD,FIX 2,RND,CMPLX+,y^x,SQRT,→POL,EQN: A+B");
            default:
                return below(5) > 0 ? one_of("2|÷,0.5|×,-1|×,2|×,1|+,5|ENTER|3")
                                    : one_of("HEX,DEC,SF 10,CF 10,SF 11,SF 5,/c,CLVARS,CLΣ,SEED");
        }
    }

    std::minstd_rand random_;
};

/// Plays keys as a person would, and tells all that they could then see: what was shown on the way,
/// the display, variables, flags and modes, and the stack slots among `xyztl` that `levels` names.
/// Nothing if the run has not halted after `most_steps`.
inline std::optional<std::string> seen_after(Calculator& calculator, const std::string& keys,
                                             std::string_view levels, Steps most_steps) {
    std::string seen;
    const std::optional<ScriptFault> fault =
        play_script(calculator, keys,
                    {.step_limit = calculator.machine().steps + most_steps,
                     .on_shown = [&](const Shown& shown) { seen += shown.text + " | "; }});
    if (fault) return std::nullopt;
    const Machine& machine = calculator.machine();
    seen += fmt::format("{} | flags {} angle {} base {} places {} seed {} |",
                        calculator.display().text, machine.modes.flags,
                        static_cast<int>(machine.modes.angle), static_cast<int>(machine.modes.base),
                        machine.modes.display.places, machine.seed.state);
    for (const Number value : machine.variables.values) seen += " " + to_text(value);
    const Stack& stack = machine.stack;
    const std::array values{stack.x, stack.y, stack.z, stack.t, stack.last_x};
    for (const char level : levels) {
        if (calculator.error() != Status::ok) break;
        seen +=
            fmt::format(" {}={}", level, to_text(values.at(std::string_view{"xyztl"}.find(level))));
    }
    return seen;
}

/// Starts each calculator at its label, and answers both alike from halt to halt. Gives the number
/// of halts at which they were compared.
inline int check_alike(Calculator before, char old_label, Calculator after, char new_label,
                       std::string_view levels, WastefulPrograms& random) {
    std::string script = random.preparation();
    std::string old_keys = fmt::format("{} XEQ {}", script, old_label);
    std::string new_keys = fmt::format("{} XEQ {}", script, new_label);
    script = old_keys;
    for (int halts = 0; halts < 8; ++halts) {
        const std::optional<std::string> expected = seen_after(before, old_keys, levels, 400);
        if (!expected) return halts;
        INFO(script);
        REQUIRE(seen_after(after, new_keys, levels, 10'000).value_or("endless") == *expected);
        if (before.error() != Status::ok || before.state().halt == Status::finished) {
            return halts + 1;
        }
        const bool is_decimal = before.machine().modes.base == Base::decimal;
        old_keys = new_keys = (is_decimal ? random.one_of(",,5 ,0 ,2 ENTER 3 + ") : "") + "R/S";
        script += " " + old_keys;
    }
    return 8;
}

}  // namespace hp32
