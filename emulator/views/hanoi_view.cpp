#include "emulator/views/hanoi_view.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "emulator/debugger/call_tree.h"
#include "emulator/debugger/narrator.h"
#include "emulator/number/arithmetic.h"

namespace hp32 {
namespace {

using Writer = std::function<void(std::string_view)>;

std::vector<SlotView> slots_of(const HanoiRun& run) {
    const Calculator& calculator = run.calculator();
    std::vector<SlotView> slots(calculator.model().return_levels);
    for (const Call& call : call_stack(calculator.machine(), calculator.program())) {
        slots[call.depth - 1].site = call.site;
    }
    for (const HanoiCall& frame : run.frames()) {
        slots[frame.depth - 1].call = frame.text();
        slots[frame.depth - 1].is_innermost = &frame == &run.frames().back();
    }
    if (calculator.error() == Status::call_overflow) {
        const Address line = calculator.machine().pc;
        slots.push_back(
            {calculator.program().line_name(line) + " " + text_at(calculator.program(), line),
             "no slot left", false, true});
    }
    return slots;
}

void add_frames(HanoiView& view, const HanoiRun& run) {
    const Variables& variables = run.calculator().machine().variables;
    view.frames_note = fmt::format("variables A to R; U={} i={}{}", to_text(variables[hanoi_level]),
                                   to_text(variables[index_register]),
                                   std::ssize(run.frames()) > hanoi_frames
                                       ? "; a seventh frame has overwritten S, T and U"
                                       : "");
    for (int level = 1; level <= hanoi_frames; ++level) {
        FrameView frame{{},
                        variables[hanoi_level] >= Number::integer(level),
                        variables[hanoi_level] == Number::integer(level)};
        for (int offset = 0; offset < 3; ++offset) {
            const auto variable = static_cast<Register>(frame_start(level) + offset);
            frame.variables[offset] = {
                .name = register_name(variable),
                .value = fmt::format("{}={}", "nqz"[offset], to_text(variables[variable])),
                .is_indexed = register_name(variable) == view.registers.indexed};
        }
        view.frames.push_back(std::move(frame));
    }
}

std::vector<TreeRowView> tree_of(const std::vector<HanoiCall>& calls, const HanoiRun& run) {
    constexpr int calls_of_a_level = 3;
    std::vector<TreeRowView> rows;
    std::array<int, model_expanded.return_levels + 2> seen{};
    std::array<std::size_t, model_expanded.return_levels + 2> latest{};
    for (const HanoiCall& call : calls) {
        ++seen[call.level];
        seen[call.level + 1] = 0;
        rows.push_back({call.text()});
        for (int level = 2; level <= call.level; ++level) {
            rows.back().lasts.push_back(seen[level] >= calls_of_a_level);
        }
        latest[call.level] = rows.size();
    }
    for (const HanoiCall& frame : run.frames()) {
        if (latest[frame.level] > 0) rows[latest[frame.level] - 1].is_pending = true;
    }
    return rows;
}

void add_code(HanoiView& view, const Visualiser& visualiser) {
    const Calculator& calculator = visualiser.stepper().run().calculator();
    const Languages& all = visualiser.languages();
    const std::string part = all.part_at(calculator.machine(), calculator.program());
    for (const Language& language : all.languages) view.languages.push_back(language.name);
    view.language = visualiser.language();
    for (const Language::Row& row : all.languages[view.language].rows) {
        if (!view.code_row && std::ranges::count(row.parts, part) > 0) {
            view.code_row = view.code.size();
        }
        view.code.push_back(row.code);
    }
}

void write_sentences(HanoiRun& run, const Writer& write) {
    write(run.sentence() + "\n");
    while (!run.ended()) {
        run.advance(no_step_limit);
        // A call and its return stand one level further out than what happens between them.
        const std::size_t level =
            run.ended() ? 0 : run.frames().size() - (run.event() == HanoiRun::Event::call ? 1 : 0);
        write(std::string(2 * level, ' ') + run.sentence() + "\n");
    }
}

/// The run is played once for its moves and again for its calls, so that neither is kept in memory.
void write_json(HanoiRun& run, const Writer& write) {
    HanoiRun again = run;
    write(R"({"moves":[)");
    while (!run.ended()) {
        run.advance(no_step_limit);
        if (run.event() != HanoiRun::Event::move) continue;
        const Move& move = run.last_move();
        write(fmt::format(FMT_COMPILE(R"({}{{"number":{},"disc":{},"from":{},"to":{}}})"),
                          move.number > 1 ? "," : "", move.number, move.disc, move.from, move.to));
    }
    write(R"(],"calls":[)");
    while (!again.ended() && again.calls() < run.calls()) {
        again.advance(no_step_limit);
        if (again.event() != HanoiRun::Event::call) continue;
        const HanoiCall& call = again.frames().back();
        write(fmt::format(R"({}{{"n":{},"from":{},"to":{},"depth":{}}})",
                          again.calls() > 1 ? "," : "", truncated(call.n), truncated(call.from),
                          truncated(call.to), call.level));
    }
    write(fmt::format("],\"solved\":{}}}\n", run.solved()));
}

}  // namespace

HanoiView hanoi_view(const Visualiser& visualiser, int reach) {
    using enum HanoiView::Outcome;
    const HanoiRun& run = visualiser.stepper().run();
    const Calculator& calculator = run.calculator();
    const Stride stride = visualiser.stride();
    const bool is_seeking = visualiser.is_working() && !visualiser.player().is_playing();
    HanoiView view{.tower = run.tower(),
                   .flight = visualiser.flight(),
                   .outcome = !run.ended()   ? under_way
                              : run.solved() ? solved
                                             : failed,
                   .sentence = is_seeking ? "Running." : run.sentence(),
                   .display = halt_text(calculator.state()),
                   .model = calculator.model().title,
                   .step = steps_of(run),
                   .is_playing = visualiser.player().is_playing(),
                   .stride = stride == Stride::move   ? "move"
                             : stride == Stride::call ? "call"
                                                      : "line",
                   .steps_a_second = visualiser.player().per_second(),
                   .is_recursive = run.is_recursive(),
                   .calls = run.calls(),
                   .registers = registers_view(calculator),
                   .listing = listing_view(calculator, {}, 0, reach),
                   .slots = slots_of(run)};
    HanoiLog log = visualiser.stepper().log();
    view.tree = tree_of(log.calls, run);
    view.moves = std::move(log.moves);
    if (run.is_recursive()) add_frames(view, run);
    add_code(view, visualiser);
    return view;
}

std::optional<std::string> write_hanoi_run(const Calculator& calculator, Puzzle puzzle,
                                           Steps step_limit, bool as_json, const Writer& write) {
    HanoiRun run{calculator, puzzle, step_limit};
    as_json ? write_json(run, write) : write_sentences(run, write);
    return run.solved() ? std::nullopt : std::optional{run.sentence()};
}

}  // namespace hp32
