#include <doctest/doctest.h>

#include <random>
#include <set>

#include "emulator/instructions/groups.h"
#include "emulator/instructions/interpreter.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"

namespace hp32 {
namespace {

/// Makes programs that are mostly groups, and machines whose values make lines fail and overflow.
class GroupTrials {
  public:
    std::size_t below(std::size_t limit) { return random_() % limit; }

    Number value() {
        const std::array values{Number{},
                                Number{},
                                one,
                                one,
                                -one,
                                pi,
                                Number::integer(2),
                                Number::integer(3),
                                Number::integer(999'999'999'999),
                                largest_number,
                                Number::scaled(100'300'000'000, -11)};
        return values.at(below(values.size()));
    }

    /// Label D is missing, and there is room for only `spare` variables.
    Program program(std::size_t first_group, int spare) {
        std::vector<Line> lines;
        for (const char letter : {'A', 'B', 'C'}) {
            lines.push_back({.op = op("LBL"), .operand = as_operand(letter_number(letter))});
            if (letter == 'A') add_group(lines, first_group);
            for (std::size_t count = below(5); count > 0; --count) {
                add_group(lines, 1 + below(groups.size() - 1));
                if (below(4) == 0) add_line(lines, {others.at(below(others.size()))});
            }
        }
        Model model = model_32sii;
        model.memory = link(lines, {}, model).size + spare * model.costs.variable;
        return link(lines, {}, model);
    }

    Machine machine() {
        Machine made{.stack = {value(), value(), value(), value(), value(), below(4) != 0}};
        made.variables[variable_named('A')] = value();
        made.variables[index_register] = Number::integer(static_cast<std::int64_t>(below(4)));
        made.modes.set(Flag::stop_on_overflow, below(2) == 0);
        made.function = label_named('C');
        return made;
    }

  private:
    static constexpr std::array others{op("HEX"), op("DEC"),  op("DEC"), op("SIN"),   op("LN"),
                                       op("Σ+"),  op("VIEW"), op("PSE"), op("SOLVE"), op("RTN")};

    void add_line(std::vector<Line>& lines, Part part) {
        if (part.op == op("LBL")) return;
        const Operand operand = part.indirect             ? indirect_operand
                                : !takes_operand(part.op) ? Operand{}
                                : spec(part.op).operand == OperandKind::variable && below(4) == 0
                                    ? index_operand
                                    : as_operand(static_cast<std::uint8_t>(1 + below(4)));
        lines.push_back({part.op, operand, part.op == op("number") ? value() : Number{}});
    }

    void add_group(std::vector<Line>& lines, std::size_t number) {
        if (number == no_group) return;
        add_group(lines, groups[number].before);
        add_line(lines, groups[number].last);
    }

    std::mt19937 random_{13};
};

bool is_same_state(const Machine& left, const Machine& right) {
    return left.stack == right.stack && left.modes == right.modes &&
           left.variables == right.variables && left.pc == right.pc && left.steps == right.steps &&
           std::ranges::equal(left.returns.pending(), right.returns.pending()) &&
           left.overflow_pending == right.overflow_pending && left.view.kind == right.view.kind &&
           left.home == right.home && left.search.active() == right.search.active();
}

Status step_singly(Machine& machine, const Program& program, Steps count) {
    Status status = Status::ok;
    for (; count > 0 && status == Status::ok; --count) status = run(machine, program, 1);
    return status;
}

}  // namespace

TEST_CASE("a run of any budget ends as that many single steps do") {
    GroupTrials trials;
    std::set<Status> endings;
    std::set<GroupNumber> linked;
    for (std::size_t round = 0; round < 12 * groups.size(); ++round) {
        CAPTURE(round);
        const Program plain = trials.program(round % groups.size(), round % 3 == 0 ? 2 : 60);
        for (const Instruction& line : code_of(plain).instructions) linked.insert(line.group);
        const bool counts = trials.below(2) == 0;
        const Program for_runs = counts ? counting_copy(plain) : plain;
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it has its own tally.
        const Program for_steps = for_runs;
        Machine running = trials.machine();
        Machine stepping = running;
        for (int turn = 0; turn < 8; ++turn) {
            const Steps budget = 1 + trials.below(40);
            const Steps before = running.steps;
            const Status status = run(running, for_runs, budget);
            REQUIRE(status == step_singly(stepping, for_steps, budget));
            REQUIRE(is_same_state(running, stepping));
            if (status == Status::ok) REQUIRE(running.steps == before + budget);
            if (is_error(status) && plain.is_line(running.pc)) stepping.pc = ++running.pc;
            endings.insert(status);
        }
        REQUIRE(for_runs.ready.tally.differences == for_steps.ready.tally.differences);
    }
    CHECK(linked.size() == groups.size());
    for (const Status status :
         {Status::ok, Status::finished, Status::overflow, Status::divide_by_zero,
          Status::invalid_index, Status::nonexistent, Status::call_overflow, Status::memory_full}) {
        CHECK(endings.contains(status));
    }
}

TEST_CASE("only the last line of a group may jump") {
    for (std::size_t number = 1; number < groups.size(); ++number) {
        if (groups[number].before == no_group) continue;
        const Flow flow = spec(groups[groups[number].before].last.op).flow;
        CHECK((flow == Flow::next || flow == Flow::label || flow == Flow::test ||
               flow == Flow::loop));
    }
}

TEST_CASE("a key does not make an edited program ready") {
    const Line label{.op = op("LBL"), .operand = Operand{1}};
    const Program edited = with_lines(link({}, {}, model_32sii), 1, 1, {&label, 1});
    Machine machine;
    for (const Line& line :
         {Line{op("ENTER")}, Line{op("GTO"), label.operand}, Line{op("VIEW"), Operand{1}}}) {
        CHECK(line_was_done(execute_keyed(machine, edited, link_line(line, edited))));
    }
    CHECK(machine.pc == 1);
    CHECK(edited.ready.instructions.empty());
}

}  // namespace hp32
