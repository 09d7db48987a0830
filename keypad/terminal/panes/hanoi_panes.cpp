#include "keypad/terminal/panes/hanoi_panes.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/debugger/call_tree.h"
#include "emulator/debugger/narrator.h"
#include "emulator/instructions/storage.h"
#include "keypad/terminal/panes/listing_pane.h"
#include "keypad/terminal/panes/register_panes.h"

namespace hp32 {

namespace {

void draw_frame(Canvas& canvas, Rect pane, int level, const Machine& machine) {
    const bool is_live = machine.variables[hanoi_level] == Number::integer(level);
    const bool is_open = machine.variables[hanoi_level] >= Number::integer(level);
    const Style style = is_live ? Style::marked : is_open ? Style::bar : Style::dim;
    pane.take_right(1);
    canvas.fill(Rect{pane}.take_top(2), style);
    canvas.write_centred(pane.row(2), is_live ? fmt::format("▲ U={}", level) : "", Style::heading);
    const int width = pane.width / 3;
    for (int offset = 0; offset < 3; ++offset) {
        const auto variable = static_cast<Register>(frame_start(level) + offset);
        const Rect column = pane.take_left(width);
        canvas.write_centred(column.row(0), register_name(variable), style);
        const Style own = variable == indexed(machine, letter_count) ? Style::cursor : style;
        canvas.write_centred(
            column.row(1),
            fmt::format("{}={}", "nqz"[offset], to_text(machine.variables[variable])), own);
    }
}

}  // namespace

void draw_return_slots(Canvas& canvas, Rect pane, const HanoiRun& run) {
    const Calculator& calculator = run.calculator();
    const int levels = calculator.model().return_levels;
    pane = canvas.heading(pane, "Call stack", "returns " + returns_note(calculator));
    const std::vector<Call> calls = call_stack(calculator.machine(), calculator.program());
    const int hidden = std::max(static_cast<int>(calls.size()) + 1 - pane.height, 0);
    for (int slot = hidden; slot < levels; ++slot) {
        const bool is_used = slot < std::ssize(calls);
        Rect row =
            canvas.write(pane.take_top(1), fmt::format("{} {} ", slot + 1, is_used ? "●" : "○"),
                         is_used ? Style::heading : Style::dim);
        if (!is_used) continue;
        row = canvas.write(row, calls[slot].site + "  ");
        const auto frames = run.frames();
        const auto frame = std::ranges::find(frames, slot + 1, &HanoiCall::depth);
        if (frame != frames.end()) {
            canvas.write(row, frame->text(),
                         &*frame == &frames.back() ? Style::marked : Style::strong);
        }
    }
    if (calculator.error() != Status::call_overflow) return;
    const Address line = calculator.machine().pc;
    canvas.write(
        pane,
        fmt::format("{} × {} {}  no slot left", levels + 1, calculator.program().line_name(line),
                    text_at(calculator.program(), line)),
        Style::error);
}

void draw_frames(Canvas& canvas, Rect pane, const HanoiRun& run) {
    const Machine& machine = run.calculator().machine();
    pane = canvas.heading(
        pane, "Frames",
        fmt::format("variables A to R; U={} i={}{}", to_text(machine.variables[hanoi_level]),
                    to_text(machine.variables[index_register]),
                    std::ssize(run.frames()) > hanoi_frames
                        ? "; a seventh frame has overwritten S, T and U"
                        : ""));
    const int width = pane.width / hanoi_frames;
    for (int level = 1; level <= hanoi_frames; ++level) {
        draw_frame(canvas, pane.take_left(width), level, machine);
    }
}

void draw_hanoi_tree(Canvas& canvas, Rect pane, const HanoiRun& run, const HanoiLog& log) {
    pane = canvas.heading(pane, "Call tree", fmt::format("{} calls", run.calls()));
    struct Row {
        std::string branch;
        std::string text;
        bool pending;
    };
    constexpr int calls_of_a_level = 3;
    std::vector<Row> rows;
    std::array<int, model_expanded.return_levels + 2> seen{};
    std::array<std::size_t, model_expanded.return_levels + 2> latest{};
    for (const HanoiCall& call : log.calls) {
        ++seen[call.level];
        seen[call.level + 1] = 0;
        std::string branch;
        for (int level = 2; level <= call.level; ++level) {
            const bool is_last = seen[level] >= calls_of_a_level;
            branch += level == call.level ? is_last ? "└ " : "├ " : is_last ? "  " : "│ ";
        }
        rows.push_back({branch, call.text(), false});
        latest[call.level] = rows.size();
    }
    for (const HanoiCall& frame : run.frames()) {
        if (latest[frame.level] > 0) rows[latest[frame.level] - 1].pending = true;
    }
    for (std::size_t index = rows.size() - std::min<std::size_t>(rows.size(), pane.height);
         index < rows.size(); ++index) {
        canvas.write(canvas.write(pane.take_top(1), rows[index].branch, Style::dim),
                     rows[index].text, rows[index].pending ? Style::heading : Style::plain);
    }
}

void draw_moves(Canvas& canvas, Rect pane, const HanoiRun& run, const HanoiLog& log) {
    pane = canvas.heading(pane, "Moves");
    const std::size_t digits = std::to_string(run.tower().moves()).size();
    for (const Move& move :
         std::span{log.moves}.last(std::min<std::size_t>(log.moves.size(), pane.height))) {
        Rect row =
            canvas.write(pane.take_top(1), fmt::format("{:>{}} ", move.number, digits), Style::dim);
        row = canvas.write(row, fmt::format("{}→{} ", move.from, move.to),
                           move.number == run.tower().moves() ? Style::strong : Style::plain);
        canvas.write(row, fmt::format("disc {}", move.disc), disc_style(Style::disc, move.disc));
    }
}

void draw_language(Canvas& canvas, Rect pane, const Language& language, const std::string& part) {
    pane = canvas.heading(pane, language.name);
    const auto does_part = [&](const Language::Row& row) {
        return std::ranges::count(row.parts, part) > 0;
    };
    const auto count = static_cast<int>(language.rows.size());
    const auto marked =
        static_cast<int>(std::ranges::find_if(language.rows, does_part) - language.rows.begin());
    for (int index = first_visible(count, pane.height, marked % count); index < count; ++index) {
        const Rect row = pane.take_top(1);
        const Style style = index == marked ? Style::marked : Style::plain;
        canvas.fill(row, style);
        canvas.write(canvas.write(row, index == marked ? "▶" : " ", style),
                     language.rows[index].code, style);
    }
}

}  // namespace hp32
