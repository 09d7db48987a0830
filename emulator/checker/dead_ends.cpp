#include "emulator/checker/dead_ends.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "emulator/checker/entries.h"
#include "emulator/checker/knowledge.h"
#include "emulator/instructions/interpreter.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

/// Up to this many lines, loops are followed round by round. After that, only what all rounds have
/// in common is kept, which soon settles.
constexpr std::size_t exact_lines = 4'000;
constexpr std::size_t most_lines_for_start = 30'000;
constexpr std::size_t most_lines_in_all = 200'000;

/// Follows every way that a run can go from one start, until one of them delivers.
class RunExplorer {
  public:
    explicit RunExplorer(const Program& program) : program_{program} {}

    std::optional<DeadEnd> explore(const Knowledge& start, std::size_t most_lines) {
        DeadEnd end;
        reach(start);
        while (!waiting_.empty()) {
            const auto [node, knowledge] = waiting_.back();
            waiting_.pop_back();
            const Prospects prospects = prospects_of(knowledge, program_);
            if (prospects.may_deliver || nodes_.size() > most_lines) return std::nullopt;
            if (prospects.failure != Status::ok && end.error == Status::ok) {
                end = {.error = prospects.failure, .line = knowledge.pc};
            }
            nodes_[node].may_prompt = prospects.may_prompt;
            for (const Knowledge& next : prospects.next) {
                const std::size_t target = reach(next);
                nodes_[node].next.push_back(target);
                ++nodes_[target].ways_in;
            }
        }
        remove_all_before_loops();
        const auto remains = [](const Node& node) { return node.ways_in > 0; };
        // A loop that prompts each time round halts each time round.
        const auto prompts_again = [&](const Node& node) {
            return remains(node) && node.may_prompt;
        };
        if (std::ranges::any_of(nodes_, prompts_again)) return std::nullopt;
        end.may_loop = std::ranges::any_of(nodes_, remains);
        return end;
    }

    [[nodiscard]] std::size_t lines_followed() const { return nodes_.size(); }

  private:
    /// One line, followed with one state of knowledge.
    struct Node {
        std::vector<std::size_t> next;
        std::size_t ways_in = 0;
        bool may_prompt = false;
    };
    struct Followed {
        std::size_t node = 0;
        Knowledge knowledge;
    };
    using Place = std::tuple<Address, std::vector<Address>, bool, AngleMode, Base>;

    /// Gives the node that stands for `knowledge`: the latest at its place if that assumes no more.
    std::size_t reach(const Knowledge& knowledge) {
        const std::span<const Address> returns = knowledge.returns.pending();
        const auto [entry, is_new] =
            latest_.try_emplace(Place{knowledge.pc, std::vector(returns.begin(), returns.end()),
                                      knowledge.lift_enabled, knowledge.angle, knowledge.base});
        Followed& latest = entry->second;
        if (!is_new && !latest.knowledge.meet(knowledge)) return latest.node;
        if (is_new || nodes_.size() < exact_lines) latest.knowledge = knowledge;
        latest.node = nodes_.size();
        nodes_.emplace_back();
        waiting_.push_back(latest);
        return latest.node;
    }

    /// Leaves ways into only those nodes that are in a loop or follow one.
    void remove_all_before_loops() {
        std::vector<std::size_t> free;
        if (nodes_[0].ways_in == 0) free.push_back(0);
        while (!free.empty()) {
            const Node& node = nodes_[free.back()];
            free.pop_back();
            for (const std::size_t next : node.next) {
                if (--nodes_[next].ways_in == 0) free.push_back(next);
            }
        }
    }

    const Program& program_;
    std::vector<Node> nodes_;
    std::map<Place, Followed> latest_;
    std::vector<Followed> waiting_;
};

/// An earlier run may have left a flag either way if the program has a line that changes it.
Knowledge knowledge_at_start(const Program& program, const Modes& modes) {
    Knowledge knowledge;
    for (const Flag flag : {Flag::show_equations, Flag::prompt_equations}) {
        const auto changes = [&](const Line& line) {
            return line.op == (modes.is_set(flag) ? op("CF") : op("SF")) &&
                   Flag{line.operand} == flag;
        };
        if (std::ranges::none_of(program.lines, changes)) {
            knowledge.flags.at(static_cast<std::size_t>(flag)) = modes.is_set(flag);
        }
    }
    return knowledge;
}

/// True if one real run, on a stack of ones, soon halts with a result. That settles the question
/// for most programs, and far more quickly than following every way.
bool delivers_when_tried(Address start, const Program& program, const Modes& modes) {
    Machine machine{.stack = {one, one, one, one, one}, .modes = modes, .pc = start};
    const Status halt = run(machine, program, program.last_line());
    return halt != Status::ok && halt != Status::overflow && line_was_done(halt);
}

/// It must be one in every angle mode, and on integers as well as in decimal.
std::optional<DeadEnd> dead_end_from(Knowledge start, const Program& program,
                                     std::size_t& lines_left) {
    std::optional<DeadEnd> found;
    for (const Base base : {Base::decimal, Base::hexadecimal}) {
        for (const AngleMode angle : {AngleMode::degrees, AngleMode::radians, AngleMode::grads}) {
            start.base = base;
            start.angle = angle;
            RunExplorer explorer{program};
            const auto end = explorer.explore(start, std::min(lines_left, most_lines_for_start));
            lines_left -= std::min(lines_left, explorer.lines_followed());
            if (!end) return std::nullopt;
            const bool may_loop = end->may_loop || (found && found->may_loop);
            if (!found || found->error == Status::ok) found = end;
            found->may_loop = may_loop;
        }
    }
    return found;
}

std::string dead_end_text(const DeadEnd& end, const Program& program) {
    const std::string start = start_text(end.start);
    if (end.error == Status::ok) {
        return start + " can never halt with a result, whatever its inputs";
    }
    return fmt::format("{} must fail{}, whatever its inputs ({} at {})", start,
                       end.may_loop ? " or go on for ever" : "", message_of(end.error),
                       program.line_name(end.line));
}

}  // namespace

std::vector<DeadEnd> find_dead_ends(const Program& program, const std::vector<Label>& starts,
                                    const Modes& modes) {
    std::vector<DeadEnd> ends;
    std::size_t lines_left = most_lines_in_all;
    Knowledge knowledge = knowledge_at_start(program, modes);
    for (const Label start : starts) {
        knowledge.pc = start == no_label ? 1 : program.labels.at(start);
        if (delivers_when_tried(knowledge.pc, program, modes)) continue;
        if (std::optional<DeadEnd> end = dead_end_from(knowledge, program, lines_left)) {
            end->start = start;
            end->text = dead_end_text(*end, program);
            ends.push_back(*end);
        }
    }
    return ends;
}

}  // namespace hp32
