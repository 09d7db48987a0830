#include "emulator/checker/reach.h"

#include <algorithm>
#include <deque>

#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

/// A line, with as much of the machine as decides where a run goes from there and what it asks.
struct Visit {
    Address at = program_top;
    bool shows_equations = false;
    bool prompts_in_equations = false;
    /// What FN= has chosen. It is forgotten inside a search, which cannot start another.
    Label function = no_label;
    /// The variable of the SOLVE or ∫ under way; zero outside one.
    Operand unknown{};

    [[nodiscard]] Visit moved_to(Address address) const {
        Visit moved = *this;
        moved.at = address;
        return moved;
    }

    /// How many visits there can be to one line.
    static constexpr std::size_t variety = std::size_t{4} * (letter_count + 1 + indirect_operand);

    [[nodiscard]] std::size_t index() const {
        const std::size_t search = unknown != 0 ? letter_count + unknown : int{function};
        return at * variety + 4 * search + (shows_equations ? 2 : 0) +
               (prompts_in_equations ? 1 : 0);
    }
};

/// Callers are not told apart: any RTN may go back to any XEQ that has been reached.
class ReachFinder {
  public:
    explicit ReachFinder(const Program& program) : program_{program}, code_{code_of(program)} {
        reach_.lines.resize(program.last_line() + 1);
        seen_.resize(reach_.lines.size() * Visit::variety);
    }

    Reach find(const Visit& start) && {
        if (start.at != program_top) waiting_.push_back(start);
        while (!waiting_.empty()) {
            Visit visit = waiting_.back();
            waiting_.pop_back();
            if (!program_.is_line(visit.at)) {
                leave(visit);
            } else if (is_new(visit)) {
                reach_.lines[visit.at] = true;
                carry_out(code_.instructions[visit.at], visit);
                go_on(code_.instructions[visit.at], visit);
            }
        }
        return std::move(reach_);
    }

  private:
    bool is_new(const Visit& visit) {
        if (seen_[visit.index()]) return false;
        seen_[visit.index()] = true;
        return true;
    }

    void ask(Operand variable, const Visit& visit) {
        const bool is_unknown = variable == visit.unknown && variable != indirect_operand;
        if (!is_unknown && std::ranges::count(reach_.asks, variable) == 0) {
            reach_.asks.push_back(variable);
            reach_.writes.set(variable);
        }
    }

    void use_variable(const Instruction& line, const Visit& visit) {
        const bool only_writes =
            line.op == op("STO") || line.op == op("INPUT") || line.op == op("∫FN d");
        if (!only_writes) reach_.reads.set(line.operand);
        if (spec(line.op).stores) reach_.writes.set(line.operand);
        if (line.op == op("INPUT")) ask(line.operand, visit);
    }

    void evaluate(const Instruction& line, Visit& visit) {
        for (const Operand variable : code_.formulas[line.target].value.variables) {
            reach_.reads.set(variable);
            if (visit.prompts_in_equations) ask(variable, visit);
        }
        visit.prompts_in_equations = false;
    }

    void carry_out(const Instruction& line, Visit& visit) {
        if (line.operand == indirect_operand) reach_.reads.set(index_operand);
        if (spec(line.op).operand == OperandKind::variable) use_variable(line, visit);
        if (line.op == op("equation") && !visit.shows_equations) evaluate(line, visit);
        reach_.clears_variables |= line.op == op("CLVARS");
        if (line.op == op("FS?")) reach_.tested_flags.set(line.operand);
        if (line.op != op("SF") && line.op != op("CF")) return;
        reach_.changed_flags.set(line.operand);
        const Flag flag{line.operand};
        if (flag == Flag::show_equations) visit.shows_equations = line.op == op("SF");
        if (flag == Flag::prompt_equations) visit.prompts_in_equations = line.op == op("SF");
    }

    /// Calls `use` with each label that the line may name and the program has, the last first.
    void for_each_label(const Instruction& line, const auto& use) const {
        for (std::uint8_t label = letter_count; label > 0; --label) {
            const bool is_named = line.operand == indirect_operand || line.operand == label;
            if (is_named && program_.labels[label] != program_top) use(as_label(label));
        }
    }

    /// What is added last is followed first.
    void go_on(const Instruction& line, const Visit& visit) {
        const auto jump = [&](Label label) {
            waiting_.push_back(visit.moved_to(program_.labels[label]));
        };
        const auto choose = [&](Label label) {
            waiting_.push_back(visit.moved_to(visit.at + 1));
            waiting_.back().function = label;
        };
        switch (spec(line.op).flow) {
            case Flow::leave: return leave(visit);
            case Flow::call: await_return(visit); [[fallthrough]];
            case Flow::jump: return for_each_label(line, jump);
            case Flow::choose: return visit.unknown == 0 ? for_each_label(line, choose) : void();
            case Flow::solve:
            case Flow::integrate: return search(line, visit);
            case Flow::test:
            case Flow::loop: waiting_.push_back(visit.moved_to(visit.at + 2)); [[fallthrough]];
            default: waiting_.push_back(visit.moved_to(visit.at + 1));
        }
    }

    void search(const Instruction& line, const Visit& visit) {
        if (visit.unknown != 0 || program_.labels[visit.function] == program_top) return;
        await_return(visit);
        Visit inside = visit.moved_to(program_.labels[visit.function]);
        inside.function = no_label;
        inside.unknown = line.operand;
        waiting_.push_back(inside);
    }

    void await_return(const Visit& caller) {
        callers_.push_back(caller);
        for (const Visit& exit : exits_) {
            for (const Visit& next : resumed(caller, exit)) waiting_.push_back(next);
        }
    }

    void leave(const Visit& visit) {
        const Visit exit = visit.moved_to(program_top);
        if (!is_new(exit)) return;
        exits_.push_back(exit);
        // The rest of the routine comes first, and then its callers from the innermost.
        for (auto caller = callers_.rbegin(); caller != callers_.rend(); ++caller) {
            for (const Visit& next : resumed(*caller, exit)) waiting_.push_front(next);
        }
    }

    /// Where a run may be once the routine that `caller` started has left by `exit`.
    [[nodiscard]] std::vector<Visit> resumed(const Visit& caller, const Visit& exit) const {
        const Instruction& line = code_.instructions[caller.at];
        const Flow flow = spec(line.op).flow;
        if (exit.unknown != (flow == Flow::call ? caller.unknown : line.operand)) return {};
        Visit next = exit.moved_to(caller.at + 1);
        if (flow == Flow::call) return {next};
        next.function = caller.function;
        next.unknown = {};
        // The function may also be evaluated again, with the flags that it has left.
        std::vector<Visit> places{exit.moved_to(program_.labels[caller.function]), next};
        if (flow == Flow::solve) places.insert(places.begin(), next.moved_to(caller.at + 2));
        return places;
    }

    const Program& program_;
    const ReadyCode& code_;
    Reach reach_;
    std::deque<Visit> waiting_;
    std::vector<bool> seen_;
    std::vector<Visit> callers_;
    std::vector<Visit> exits_;
};

}  // namespace

Reach reach_from(const Program& program, Label start, const Modes& modes, Label function) {
    return ReachFinder{program}.find({.at = start == no_label ? 1 : program.labels[start],
                                      .shows_equations = modes.is_set(Flag::show_equations),
                                      .prompts_in_equations = modes.is_set(Flag::prompt_equations),
                                      .function = function});
}

}  // namespace hp32
