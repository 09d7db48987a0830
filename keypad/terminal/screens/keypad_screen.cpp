#include "keypad/terminal/screens/keypad_screen.h"

#include <fmt/format.h>

#include "keypad/terminal/input/bindings.h"
#include "keypad/terminal/panes/faceplate.h"
#include "keypad/terminal/panes/listing_pane.h"
#include "keypad/terminal/panes/plot_pane.h"
#include "keypad/terminal/panes/register_panes.h"
#include "keypad/terminal/panes/tower_pane.h"

namespace hp32 {
namespace {

/// A notice that needs more than its row grows upwards, over the panes.
void draw_notice(Canvas& canvas, Rect row, const Notice& notice) {
    const int rows = std::min(
        {static_cast<int>(canvas.wrapped(notice.text, row.width - 2).size()), 4, row.y + 1});
    const Rect place{row.x, row.y + 1 - rows, row.width, rows};
    canvas.fill(place, Style::plain);
    canvas.write_wrapped(place.inset(1), notice.text, notice.is_error ? Style::error : Style::good);
}

void draw_input(Canvas& canvas, Rect row, const KeypadView& view) {
    if (!view.notice.text.empty()) {
        if (view.typed.empty()) return draw_notice(canvas, row, view.notice);
        draw_notice(canvas, {row.x, row.y - 1, row.width, 1}, view.notice);
    }
    row = canvas.write(
        row,
        fmt::format(" › {}_{}  ", canvas.tail_of(view.typed, row.width - 6), view.after_cursor),
        Style::strong);
    if (!view.meaning.empty()) row = canvas.write(row, view.meaning + "  ", Style::comment);
    for (const std::string& name : view.completions) {
        if (canvas.width_of(name) > row.width) break;
        row = canvas.write(row, name + "  ", Style::dim);
    }
}

/// The tape, and the pegs if Hanoi is being run.
void draw_output(Canvas& canvas, Rect pane, const std::vector<TapeRow>& tape,
                 const std::optional<Tower>& tower) {
    if (tower) {
        const bool is_wide = pane.width >= 40;
        draw_tower(canvas,
                   is_wide ? pane.take_right(pane.width - 24)
                           : pane.take_top(std::clamp(pane.height - 3, 3, 9)),
                   *tower);
    }
    draw_tape(canvas, pane, tape);
}

}  // namespace

std::optional<Action> KeypadScreen::handle(const InputEvent& event, const Controller& controller) {
    if (event.kind == InputEvent::Kind::page_up || event.kind == InputEvent::Kind::page_down) {
        const ListingView view =
            listing_view(controller, listing_offset_ + event.rows_scrolled(3), 0);
        listing_offset_ = static_cast<int>(view.focus) - static_cast<int>(view.current);
        return std::nullopt;
    }
    listing_offset_ = 0;
    if (event.kind != InputEvent::Kind::click) return bound_action(event);
    const std::optional<Key> key =
        layout_.key_at(event.x, event.y, !keypad_view(controller).display.menu.empty());
    return key ? std::optional<Action>{Press{*key}} : std::nullopt;
}

void KeypadScreen::draw_listing_pane(Canvas& canvas, Rect pane, const Controller& controller,
                                     Occupation occupation) const {
    const bool is_list = occupation == Occupation::equations;
    const ListingView view = is_list ? equations_view(controller, pane.height)
                                     : listing_view(controller, listing_offset_, pane.height);
    if (pane.height > 3) {
        pane = canvas.heading(pane, is_list ? "Equations" : "Listing", view.bytes + " bytes");
    }
    draw_listing(canvas, pane, view);
}

void KeypadScreen::draw_panes(Canvas& canvas, const Controller& controller,
                              const KeypadView& view) const {
    const RegistersView registers = registers_view(controller);
    const std::vector<TapeRow> tape = tape_view(controller);
    const std::vector<std::string> remarks = listing_view(controller, 0, 0).heat_remarks;
    const bool has_side = layout_.side.width >= 16;
    Rect strip = layout_.strip;
    Rect side = has_side ? layout_.side : strip.take_top(std::max(strip.height - 3, 6));
    const int gap = side.height >= 32 ? 1 : 0;
    const auto spaced = [&](Rect rest) {
        return Rect{rest.x, rest.y + gap, rest.width, std::max(rest.height - gap, 0)};
    };
    // On a narrow screen the listing has the wide strip and the tape the side, unless the listing
    // or the plot is what the person is looking at.
    const bool is_listing_beside = !layout_.narrow || view.occupation != Occupation::calculating ||
                                   tape.empty() || !remarks.empty();
    if (is_listing_beside && layout_.narrow && has_side) {
        side.height += strip.height;
        strip.width -= side.width + 1;
    }
    if (view.occupation == Occupation::programming || !remarks.empty()) {
        side = spaced(draw_variables(canvas, side, 1, registers));
    } else {
        side = spaced(draw_stack(canvas, side, registers));
    }
    if (view.occupation == Occupation::calculating && remarks.empty()) {
        side = spaced(draw_variables(canvas, side, std::max(side.height / 4, 2), registers));
        side = spaced(draw_returns(canvas, side, registers));
    }
    if (view.occupation == Occupation::reading_plot) {
        draw_plot(canvas, side, *plot_view(controller));
    } else {
        draw_listing_pane(canvas, is_listing_beside ? side : strip, controller, view.occupation);
    }
    if (remarks.empty()) draw_output(canvas, is_listing_beside ? strip : side, tape, view.tower);
    for (const std::string& remark : remarks) strip.take_top(canvas.write_wrapped(strip, remark));
}

void KeypadScreen::draw(Canvas& canvas, const Controller& controller) {
    const KeypadView view = keypad_view(controller);
    layout_ = lay_out(canvas.area(), view.family);
    draw_faceplate(canvas, layout_, view);
    draw_panes(canvas, controller, view);
    draw_input(canvas, layout_.input, view);
    draw_hints(canvas, layout_.hints,
               hints_text(hints_view(controller)) + "{?} help  {Ctrl-Q} quit");
}

}  // namespace hp32
