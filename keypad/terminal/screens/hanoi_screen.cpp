#include "keypad/terminal/screens/hanoi_screen.h"

#include <fmt/format.h>

#include "emulator/text/ascii.h"
#include "emulator/text/wording.h"
#include "keypad/terminal/panes/listing_pane.h"
#include "keypad/terminal/panes/register_panes.h"
#include "keypad/terminal/panes/tower_pane.h"

namespace hp32 {
namespace {

void draw_slots(Canvas& canvas, Rect pane, const HanoiView& view) {
    pane = canvas.heading(pane, "Call stack", "returns " + returns_note(view.registers));
    for (int index = std::max(static_cast<int>(view.registers.returns.size()) + 1 - pane.height, 0);
         index < std::ssize(view.slots); ++index) {
        const SlotView& slot = view.slots[index];
        const auto or_error = [&](Style style) { return slot.is_overflow ? Style::error : style; };
        Rect row = canvas.write(pane.take_top(1),
                                fmt::format("{} {} ", index + 1,
                                            slot.is_overflow    ? "×"
                                            : slot.site.empty() ? "○"
                                                                : "●"),
                                or_error(slot.site.empty() ? Style::dim : Style::heading));
        row = canvas.write(row, slot.site + "  ", or_error(Style::plain));
        canvas.write(row, slot.call, or_error(slot.is_innermost ? Style::marked : Style::strong));
    }
}

void draw_frames(Canvas& canvas, Rect pane, const HanoiView& view) {
    pane = canvas.heading(pane, "Frames", view.frames_note);
    const int width = pane.width / static_cast<int>(view.frames.size());
    for (const FrameView& frame : view.frames) {
        const Style style = frame.is_live ? Style::marked : frame.is_open ? Style::bar : Style::dim;
        Rect place = pane.take_left(width);
        place.take_right(1);
        canvas.fill(Rect{place}.take_top(2), style);
        if (frame.is_live) {
            canvas.write_centred(place.row(2),
                                 fmt::format("▲ U={}", &frame - view.frames.data() + 1),
                                 Style::heading);
        }
        for (const RegisterView& variable : frame.variables) {
            const Rect column = place.take_left((width - 1) / 3);
            canvas.write_centred(column.row(0), variable.name, style);
            canvas.write_centred(column.row(1), variable.value,
                                 variable.is_indexed ? Style::cursor : style);
        }
    }
}

void draw_tree(Canvas& canvas, Rect pane, const HanoiView& view) {
    pane = canvas.heading(pane, "Call tree", fmt::format("{} calls", view.calls));
    for (const TreeRowView& row : last_that_fit(view.tree, pane)) {
        std::string branch;
        for (std::size_t level = 0; level < row.lasts.size(); ++level) {
            branch += level + 1 == row.lasts.size() ? row.lasts[level] ? "└ " : "├ "
                      : row.lasts[level]            ? "  "
                                                    : "│ ";
        }
        canvas.write(canvas.write(pane.take_top(1), branch, Style::dim), row.call,
                     row.is_pending ? Style::heading : Style::plain);
    }
}

void draw_moves(Canvas& canvas, Rect pane, const HanoiView& view) {
    pane = canvas.heading(pane, "Moves");
    const std::size_t digits = std::to_string(view.tower.moves()).size();
    for (const Move& move : last_that_fit(view.moves, pane)) {
        Rect row =
            canvas.write(pane.take_top(1), fmt::format("{:>{}} ", move.number, digits), Style::dim);
        row = canvas.write(row, fmt::format("{}→{} ", move.from, move.to),
                           move.number == view.tower.moves() ? Style::strong : Style::plain);
        canvas.write(row, fmt::format("disc {}", move.disc), disc_style(Style::disc, move.disc));
    }
}

void draw_code(Canvas& canvas, Rect pane, const HanoiView& view) {
    pane = canvas.heading(pane, view.languages[view.language]);
    const int first = first_visible(static_cast<int>(view.code.size()), pane.height,
                                    static_cast<int>(view.code_row.value_or(0)));
    for (std::size_t index = first; index < view.code.size(); ++index) {
        const Rect row = pane.take_top(1);
        const Style style = index == view.code_row ? Style::marked : Style::plain;
        canvas.fill(row, style);
        canvas.write(canvas.write(row, index == view.code_row ? "▶" : " ", style), view.code[index],
                     style);
    }
}

void draw_hanoi_title(Canvas& canvas, Rect row, const HanoiView& view) {
    const Puzzle& puzzle = view.tower.puzzle();
    draw_hints(
        canvas, row,
        fmt::format("{{Towers of Hanoi}}  {}, {}→{}  move {} of {}", counted(puzzle.discs, "disc"),
                    puzzle.from, puzzle.to, view.tower.moves(), puzzle.fewest_moves()));
    canvas.write_right(row.inset(1),
                       fmt::format("{} by {}, {}/s", view.is_playing ? "playing" : "paused,",
                                   view.stride, view.steps_a_second),
                       Style::bar);
}

}  // namespace

std::optional<Action> HanoiScreen::handle(const InputEvent& event, const Controller& controller) {
    using Kind = InputEvent::Kind;
    const auto [discs, from, to] = controller.visualiser()->stepper().run().tower().puzzle();
    const char letter = event.kind == Kind::end    ? 'e'
                        : event.kind == Kind::home ? 'r'
                                                   : event.letter();
    if (event.kind == Kind::tab || letter == 'g') {
        shows_tree_ = event.kind == Kind::tab && !shows_tree_;
    }
    if (event.kind == Kind::left || event.kind == Kind::right) {
        return StepHanoi{{}, event.kind == Kind::left};
    }
    if (event.kind == Kind::up || event.kind == Kind::down) {
        return SetPuzzle{{discs + (event.kind == Kind::up ? 1 : -1), from, to}};
    }
    if (letter >= '1' && letter <= '9') return SetPuzzle{{letter - '0', from, to}};
    switch (ascii::lower(letter)) {
        case 'm': return StepHanoi{Stride::move, ascii::is_upper(letter)};
        case 'c': return StepHanoi{Stride::call, ascii::is_upper(letter)};
        case 'l': return StepHanoi{Stride::line, ascii::is_upper(letter)};
        case 'e': return StepHanoi{Stride::whole};
        case 'f': return SetPuzzle{{discs, from + 1, to}};
        case 't': return SetPuzzle{{discs, from, to + 1}};
        case 'r': return SetPuzzle{{discs, from, to}};
        case 'i': return SwapMethod{};
        case 'g': return SetLanguage{controller.visualiser()->language() + 1};
        default: return std::nullopt;
    }
}

void HanoiScreen::draw_lower_panes(Canvas& canvas, Rect area, const HanoiView& view) const {
    const bool has_room_for_all = area.width >= 110;
    if (has_room_for_all || shows_tree_ || !view.is_recursive) {
        draw_moves(canvas, area.take_right(view.is_recursive && has_room_for_all ? 15 : 26), view);
        area.take_right(1);
        if (view.is_recursive) {
            draw_tree(canvas, area.take_right(has_room_for_all ? area.width / 4 - 2 : area.width),
                      view);
        }
        area.take_right(1);
    }
    if (view.is_recursive) {
        draw_code(canvas, area.take_right(std::min(area.width / 2, 36)), view);
        area.take_right(1);
    }
    draw_listing(canvas, canvas.heading(area, view.model, fmt::format("step {}", view.step)),
                 view.listing);
}

void HanoiScreen::draw(Canvas& canvas, const Controller& controller) const {
    using enum HanoiView::Outcome;
    Rect area = canvas.area();
    const HanoiView view = hanoi_view(*controller.visualiser(), area.height);
    draw_hints(
        canvas, area.take_bottom(1),
        fmt::format(
            "{{↑ ↓}} discs  {{f t}} pegs  {{g}} language  {}{{i}} {}  {{?}} help  {{q}} leave",
            area.width < 110 ? "{Tab} tree  " : "", view.is_recursive ? "iterative" : "recursive"));
    draw_hints(
        canvas, area.take_bottom(1),
        "{Space} play  {→ ←} step  {m c l} by move, call, line  {+ -} speed  {r} restart  {e} end");
    draw_hanoi_title(canvas, area.take_top(1), view);
    const bool is_tall = area.height >= 30;
    Rect top = area.take_top(
        is_tall ? std::clamp(view.tower.puzzle().discs + 5, 12, area.height - 18) : 9);
    Rect slots = top.take_right(30);
    draw_slots(canvas, slots.take_top(top.height > 11 ? top.height - 2 : top.height), view);
    canvas.write(slots.row(0), fmt::format(" {:28} ", view.display), Style::lcd);
    draw_tower(canvas, top.inset(1), view.tower, view.flight);
    canvas.write_wrapped(area.take_top(is_tall ? 3 : 2).inset(1).take_bottom(2), view.sentence,
                         view.outcome == under_way ? Style::strong
                         : view.outcome == solved  ? Style::good
                                                   : Style::error);
    if (view.is_recursive) {
        draw_frames(canvas, area.take_top(4), view);
    } else {
        area = draw_variables(canvas, area, 2, view.registers);
    }
    draw_lower_panes(canvas, area, view);
}

}  // namespace hp32
