#include "keypad/terminal/screens/keypad_screen.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/debugger/plot.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/listing/syntax/spelling.h"
#include "keypad/terminal/hints.h"
#include "keypad/terminal/panes/faceplate.h"
#include "keypad/terminal/panes/listing_pane.h"
#include "keypad/terminal/panes/plot_pane.h"
#include "keypad/terminal/panes/register_panes.h"
#include "keypad/terminal/panes/tower_pane.h"

namespace hp32 {

void KeypadScreen::scroll_listing(int lines) {
    const int here = static_cast<int>(desk_.calculator().state().line_shown());
    const int last = static_cast<int>(desk_.calculator().program().last_line());
    listing_offset_ = std::clamp(listing_offset_ + lines, -here, last - here);
}

std::optional<std::string> KeypadScreen::handle(const Event& event) {
    using Kind = Event::Kind;
    if (event.kind == Kind::resize) return std::nullopt;
    if (event.kind == Kind::page_up || event.kind == Kind::page_down) {
        scroll_listing(event.kind == Kind::page_up ? -3 : 3);
        return std::nullopt;
    }
    listing_offset_ = 0;
    // The space after a word must not wipe what that word had to say.
    if (!event.is(' ')) desk_.notice = {};
    if (event.is('?') && typist_.pending().empty()) return "help";
    if (event.kind == Kind::character && !event.is('\\')) return typist_.type(event.character);
    if (event.kind == Kind::enter) return typist_.enter();
    if (event.kind == Kind::backspace) {
        typist_.backspace();
    } else if (event.kind == Kind::escape) {
        typist_.escape();
    } else if (event.kind == Kind::tab) {
        typist_.complete();
    } else {
        press_other_key(event);
    }
    return std::nullopt;
}

void KeypadScreen::press_other_key(const Event& event) {
    using Kind = Event::Kind;
    // A name that is still waiting for its space comes first.
    if (event.is('\\') && !typist_.pending().empty()) typist_.type(' ');
    typist_.reset();
    const State& state = desk_.calculator().state();
    if (event.is('\\')) desk_.key_in(read_word("[R/S]", state));
    if (event.kind == Kind::up || event.kind == Kind::down) {
        desk_.key_in({{event.kind == Kind::up ? Control::up : Control::down}});
    }
    if (event.kind == Kind::left || event.kind == Kind::right) {
        desk_.change(
            [&](Calculator& calculator) { calculator.scroll(event.kind == Kind::left ? -1 : 1); });
    }
    if (event.kind == Kind::function && event.x <= static_cast<int>(soft_key_count)) {
        desk_.press(static_cast<Key>(event.x - 1));
    }
    if (event.kind == Kind::click) {
        if (const auto key =
                layout_.key_at(event.x, event.y, std::holds_alternative<MenuId>(state.overlay))) {
            desk_.press(*key);
        }
    }
}

void KeypadScreen::draw_text_pane(Canvas& canvas, Rect pane) const {
    const Calculator& calculator = desk_.calculator();
    const Program& program = calculator.program();
    const bool has_heading = pane.height > 3;
    if (calculator.state().workspace == Workspace::equations) {
        return draw_equations(canvas, has_heading ? canvas.heading(pane, "Equations") : pane,
                              calculator.state());
    }
    if (has_heading) {
        pane = canvas.heading(pane, "Listing", fmt::format("{} bytes", bytes_text(program.size)));
    }
    const Address current = pointer(calculator.machine(), program);
    const int focus = std::clamp(static_cast<int>(current) + listing_offset_, 0,
                                 static_cast<int>(program.last_line()));
    draw_listing(canvas, pane, program, {current, static_cast<Address>(focus)});
}

void KeypadScreen::draw_panes(Canvas& canvas) const {
    const Desk::Snapshot& now = desk_.now();
    const Calculator& calculator = now.calculator;
    const std::optional<Tower>& tower = now.watch.tower();
    const bool has_side = layout_.side.width >= 16;
    Rect strip = layout_.strip;
    Rect side = has_side ? layout_.side : strip.take_top(std::max(strip.height - 3, 6));
    const int gap = side.height >= 32 ? 1 : 0;
    side = draw_stack(canvas, side, calculator.machine());
    side.take_top(gap);
    if (shows_finding(calculator.state()) && side.height >= 6) {
        draw_plot(canvas, side.take_top(side.height < 24 ? side.height : side.height * 3 / 5),
                  calculator);
    }
    // Where the listing is elsewhere, the variables share the side with the tape alone.
    const int variable_rows = layout_.narrow && !tower ? side.height * 2 / 5 : side.height / 4;
    side = draw_variables(canvas, side, std::max(variable_rows, 2) + (tower ? 0 : 1), calculator);
    side.take_top(gap);
    side = draw_returns(canvas, side, calculator);
    side.take_top(gap);
    draw_text_pane(canvas, layout_.narrow ? strip : side);

    Rect rest = layout_.narrow ? side : strip;
    if (tower) {
        const Rect place = layout_.narrow ? rest.take_top(std::clamp(rest.height - 3, 3, 9))
                                          : rest.take_right(rest.width * (rest.width > 50 ? 3 : 1) /
                                                            (rest.width > 50 ? 5 : 2));
        draw_tower(canvas, place, *tower);
        if (!layout_.narrow) rest.take_right(1);
    }
    draw_tape(canvas, rest, now.tape);
}

void KeypadScreen::draw_input(Canvas& canvas) const {
    const State& state = desk_.calculator().state();
    const std::string_view word = typist_.pending();
    if (word.empty() && !desk_.notice.text.empty()) {
        canvas.write(layout_.input.inset(1), desk_.notice.text,
                     desk_.notice.is_error ? Style::error : Style::good);
        return;
    }
    std::string_view typed =
        word.empty() && state.draft ? std::string_view{state.draft->text} : word;
    typed.remove_prefix(typed.size() -
                        std::min<std::size_t>(typed.size(), std::max(layout_.input.width - 4, 0)));
    Rect rest = canvas.write(layout_.input, fmt::format(" › {}_  ", typed), Style::strong);
    if (word.empty()) return;
    const std::vector<std::string> names = typist_.completions();
    std::optional<Op> function = find_op(word);
    if (!function && names.size() == 1) function = find_op(names[0]);
    if (function) {
        rest =
            canvas.write(rest, fmt::format("{}: {}  ", spec(*function).name, spec(*function).help),
                         Style::comment);
    }
    if (function && names.size() <= 1) return;
    for (const std::string& name : names) {
        if (canvas.width_of(name) > rest.width) break;
        rest = canvas.write(rest, name + "  ", Style::dim);
    }
}

void KeypadScreen::draw(Canvas& canvas) {
    const Model& model = desk_.calculator().model();
    layout_ = lay_out(canvas.area(), model.family);
    draw_faceplate(canvas, layout_, model, desk_.display(), desk_.lit_key());
    draw_panes(canvas);
    draw_input(canvas);
    draw_hints(canvas, layout_.hints, keypad_hints(desk_.calculator()));
}

}  // namespace hp32
