#include "keypad/terminal/screens/debugger_screen.h"

#include <fmt/format.h>

#include "emulator/text/text.h"
#include "keypad/terminal/panes/listing_pane.h"
#include "keypad/terminal/panes/register_panes.h"

namespace hp32 {
namespace {

void draw_calls(Canvas& canvas, Rect pane, DebuggerView& view) {
    const int levels = view.registers.return_levels;
    const bool side_by_side = pane.height < 2 * levels + 4;
    Rect stack =
        side_by_side ? pane.take_left(std::min(pane.width / 2, 20)) : pane.take_top(levels + 1);
    if (side_by_side) pane.take_left(1);
    stack = canvas.heading(stack, "Calls", returns_note(view.registers));
    for (const Call& call : last_that_fit(view.call_stack, stack)) {
        canvas.write(canvas.write(stack.take_top(1), fmt::format("{} ", call.depth), Style::dim),
                     call.site);
    }
    pane = canvas.heading(pane, "Call tree");
    // The oldest calls that have returned make way first, so that the pending ones stay in view.
    auto excess = std::ssize(view.call_tree) - pane.height;
    std::erase_if(view.call_tree, [&](const Call& call) { return !call.pending && excess-- > 0; });
    for (const Call& call : last_that_fit(view.call_tree, pane)) {
        std::string branch;
        for (int level = 1; level < call.depth; ++level) {
            branch += level + 1 < call.depth ? "│" : "├";
        }
        canvas.write(canvas.write(pane.take_top(1), branch, Style::dim), call.site,
                     call.pending ? Style::strong : Style::dim);
    }
}

}  // namespace

/// Any other character is a command, so in HEX a value that starts with a letter needs a 0 first.
bool DebuggerScreen::takes_as_answer(const InputEvent& event, const Controller& controller) const {
    if (asking_ != '\0') return true;
    const char letter = event.letter();
    const bool is_value = event.kind == InputEvent::Kind::enter ||
                          event.kind == InputEvent::Kind::backspace || letter == '\\' ||
                          ascii::is_digit(letter) || letter == '.' || letter == '-' ||
                          (letter != '\0' && !value_.empty());
    return is_value && debugger_view(controller).wants_value;
}

std::optional<Action> DebuggerScreen::handle_answer(const InputEvent& event) {
    const char letter = event.letter();
    if (const char asked = std::exchange(asking_, '\0'); asked != '\0') {
        if (!ascii::is_letter(letter)) return std::nullopt;
        if (asked == 'x') return StartAt{label_named(ascii::upper(letter))};
        return ToggleWatch{letter == 'i' ? index_register : variable_named(ascii::upper(letter))};
    }
    if (event.kind == InputEvent::Kind::enter || letter == '\\') {
        return GiveValue{std::exchange(value_, "")};
    }
    event.kind == InputEvent::Kind::backspace ? erase_last_character(value_)
                                              : value_.push_back(letter);
    return std::nullopt;
}

std::optional<Action> DebuggerScreen::move_cursor(const InputEvent& event,
                                                  const Controller& controller) {
    cursor_ += event.rows_scrolled(10);
    const ListingView view = listing_view(controller, cursor_, 0);
    const bool is_on_line = event.kind == InputEvent::Kind::click &&
                            listing_.contains(event.x, event.y) &&
                            event.y - listing_.y < std::ssize(listing_rows_);
    const Address line = is_on_line ? listing_rows_[event.y - listing_.y] : view.focus;
    cursor_ = static_cast<int>(line) - static_cast<int>(view.current);
    return is_on_line || event.letter() == 'b' ? std::optional<Action>{ToggleBreakpoint{line}}
                                               : std::nullopt;
}

std::optional<Action> DebuggerScreen::handle(const InputEvent& event,
                                             const Controller& controller) {
    if (takes_as_answer(event, controller)) return handle_answer(event);
    value_.clear();
    const char letter = event.kind == InputEvent::Kind::right  ? 's'
                        : event.kind == InputEvent::Kind::left ? 'S'
                                                               : event.letter();
    // A capital goes backwards.
    constexpr std::string_view goal_letters = "snogc";
    constexpr std::array goals{Goal::Kind::into, Goal::Kind::over, Goal::Kind::out,
                               Goal::Kind::line, Goal::Kind::onward};
    if (const std::size_t goal = goal_letters.find(ascii::lower(letter));
        goal != std::string_view::npos) {
        return Goal{goals[goal], ascii::is_upper(letter),
                    listing_view(controller, std::exchange(cursor_, 0), 0).focus};
    }
    if (letter == 'B') return ClearBreakpoints{};
    if (letter == 'w' || letter == 'x') asking_ = letter;
    return move_cursor(event, controller);
}

void DebuggerScreen::draw(Canvas& canvas, const Controller& controller) {
    DebuggerView view = debugger_view(controller);
    Rect area = canvas.area();
    draw_hints(canvas, area.take_bottom(1),
               "{b} breakpoint  {w} watch  {x} XEQ  {Space} play  {P} back  {+ -} speed  {?} help  "
               "{q} keypad");
    draw_hints(
        canvas, area.take_bottom(1),
        "{→ ←} step  {n} over  {o} out  {g} to cursor {↑ ↓}  {c} continue  {N O G C} backwards");
    const std::string status =
        asking_ == 'w'   ? "Stop when which variable changes? Type its letter; again, to clear it."
        : asking_ == 'x' ? "Start at which label? Type its letter."
        : view.wants_value ? fmt::format("{}  {} and press Enter: {}_", view.display,
                                         value_.empty() ? view.status : "Type a value", value_)
                           : view.status + (view.is_moving ? " Space stops." : "");
    canvas.write(area.take_bottom(1).inset(1), status, view.is_error ? Style::error : Style::good);
    const Rect title = area.take_top(1);
    canvas.fill(title, Style::bar);
    canvas.write_right(title.inset(1), fmt::format("step {}", view.step), Style::bar);
    canvas.write(canvas.write(title, " Debugger  ", Style::bar_key),
                 fmt::format(" {:16} ", view.display), Style::lcd);
    canvas.write_wrapped(area.take_bottom(2).inset(1), view.narration, Style::strong);
    listing_ = canvas.heading(area.take_left(area.width / 2), "Listing");
    listing_rows_ =
        draw_listing(canvas, listing_, listing_view(controller, cursor_, listing_.height));
    area.take_left(1);
    area = draw_stack(canvas, area, view.registers);
    draw_calls(canvas, draw_variables(canvas, area, std::max(area.height / 4, 2), view.registers),
               view);
}

}  // namespace hp32
