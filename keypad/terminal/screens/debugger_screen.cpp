#include "keypad/terminal/screens/debugger_screen.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/controller/answers.h"
#include "emulator/debugger/call_tree.h"
#include "emulator/debugger/narrator.h"
#include "emulator/instructions/table.h"
#include "emulator/text/text.h"
#include "keypad/terminal/panes/listing_pane.h"
#include "keypad/terminal/panes/register_panes.h"

namespace hp32 {

namespace {

/// A capital goes backwards.
std::optional<Goal::Kind> goal_for(char key) {
    switch (ascii::lower(key)) {
        case 's': return Goal::Kind::into;
        case 'n': return Goal::Kind::over;
        case 'o': return Goal::Kind::out;
        case 'g': return Goal::Kind::line;
        case 'c': return Goal::Kind::onward;
        default: return std::nullopt;
    }
}

/// Any other character is a command, so in HEX a value that starts with a letter needs a 0 first.
bool starts_value(char character) {
    return ascii::is_digit(character) || character == '.' || character == '-';
}

/// Zero unless the key is a letter.
Operand letter_typed(const Event& event) {
    const char upper = ascii::upper(event.character);
    return event.kind == Event::Kind::character && upper >= 'A' && upper <= 'Z'
               ? Operand{letter_number(upper)}
               : Operand{};
}

}  // namespace

DebuggerScreen::DebuggerScreen(Calculator& calculator, Timeline& timeline, Breakpoints& breakpoints)
    : calculator_{&calculator},
      timeline_{&timeline},
      breakpoints_{&breakpoints},
      debugger_{calculator, timeline, breakpoints} {
    arrive(calculator.error() != Status::ok ? Arrival::error
           : calculator.state().prompting() ? Arrival::prompt
                                            : Arrival::goal);
}

void DebuggerScreen::start(Goal goal) {
    debugger_.aim(goal);
    is_working_ = true;
}

void DebuggerScreen::arrive(Arrival arrival) {
    is_working_ = false;
    arrival_ = arrival;
    cursor_ = pointer(calculator_->machine(), calculator_->program());
    if (arrival != Arrival::goal && arrival != Arrival::prompt) playing_backwards_.reset();
    asking_ = arrival == Arrival::prompt ? Asking::value : Asking::nothing;
    value_.clear();
    refusal_.clear();
}

void DebuggerScreen::move_cursor(int by) {
    cursor_ = static_cast<Address>(std::clamp(
        static_cast<int>(cursor_) + by, 0, static_cast<int>(calculator_->program().last_line())));
}

void DebuggerScreen::handle_letter(Operand letter) {
    if (asking_ == Asking::variable) breakpoints_->variables.flip(letter);
    if (asking_ == Asking::label && letter <= letter_count) {
        calculator_->come_to_rest();
        calculator_->perform(op("XEQ"));
        calculator_->perform(Letter{letter});
        timeline_->record(*calculator_);
        arrive(calculator_->error() == Status::ok ? Arrival::goal : Arrival::error);
    }
}

void DebuggerScreen::take_value() {
    const WordMeaning value = value_.empty() ? WordMeaning{} : read_value(value_, *calculator_);
    refusal_ = value.problem;
    if (!refusal_.empty()) return value_.clear();
    key_in(*calculator_, value);
    calculator_->resume();
    timeline_->record(*calculator_);
    asking_ = Asking::nothing;
    // The step that was under way goes on.
    if (!playing_backwards_) is_working_ = true;
}

void DebuggerScreen::handle_answer(const Event& event) {
    if (asking_ != Asking::value) {
        const bool is_index = event.is('i') && asking_ == Asking::variable;
        if (const Operand letter = is_index ? index_operand : letter_typed(event); letter != 0) {
            handle_letter(letter);
        }
        asking_ = Asking::nothing;
    } else if (event.kind == Event::Kind::backspace) {
        erase_last_character(value_);
    } else if (event.kind == Event::Kind::enter || event.is('\\')) {
        take_value();
    } else if (event.kind == Event::Kind::character &&
               (!value_.empty() || starts_value(event.character))) {
        value_ += event.character;
    } else {
        asking_ = Asking::nothing;
        playing_backwards_.reset();
        handle_command(event);
    }
}

void DebuggerScreen::handle_listing_key(const Event& event) {
    using Kind = Event::Kind;
    constexpr int page = 10;
    if (event.kind == Kind::up || event.kind == Kind::page_up) {
        move_cursor(event.kind == Kind::up ? -1 : -page);
    }
    if (event.kind == Kind::down || event.kind == Kind::page_down) {
        move_cursor(event.kind == Kind::down ? 1 : page);
    }
    const bool is_on_line = event.kind == Kind::click && listing_.contains(event.x, event.y) &&
                            event.y - listing_.y < std::ssize(listing_rows_);
    if (is_on_line) cursor_ = listing_rows_[event.y - listing_.y];
    const bool toggles = (event.is('b') || is_on_line) && cursor_ != program_top;
    if (toggles && breakpoints_->lines.erase(cursor_) == 0) breakpoints_->lines.insert(cursor_);
}

void DebuggerScreen::handle_command(const Event& event) {
    using Kind = Event::Kind;
    if (pace_.adjust(event)) return;
    const bool was_moving = is_working_ || playing_backwards_;
    if (was_moving) arrive(Arrival::goal);
    playing_backwards_.reset();
    if ((event.is(' ') || event.is('p') || event.is('P')) && !was_moving) {
        playing_backwards_ = event.is('P');
    }
    if (event.kind == Kind::left || event.kind == Kind::right) {
        start({Goal::Kind::into, event.kind == Kind::left});
    }
    if (const auto kind = goal_for(event.character); kind && event.kind == Kind::character) {
        start({*kind, ascii::is_upper(event.character), cursor_});
    }
    if (event.is('B')) *breakpoints_ = {};
    if (event.is('w')) asking_ = Asking::variable;
    if (event.is('x')) asking_ = Asking::label;
    handle_listing_key(event);
}

bool DebuggerScreen::handle(const Event& event) {
    if (event.kind == Event::Kind::resize) return true;
    const bool wants_letter = asking_ == Asking::variable || asking_ == Asking::label;
    if (!wants_letter &&
        (event.kind == Event::Kind::escape || event.is('q') || event.is_control('D'))) {
        if (calculator_->running()) calculator_->settle();
        timeline_->record(*calculator_);
        return false;
    }
    asking_ == Asking::nothing ? handle_command(event) : handle_answer(event);
    return true;
}

std::optional<Time> DebuggerScreen::tick() {
    const Time now = Clock::now();
    const auto is_playing = [&] { return playing_backwards_ && asking_ == Asking::nothing; };
    if (is_playing() && now >= due_) {
        due_ = now + pace_.frame();
        for (int step = 0; step < pace_.steps_a_frame() && is_playing() && Clock::now() < due_;
             ++step) {
            arrive(debugger_.go({Goal::Kind::into, *playing_backwards_}));
        }
    }
    while (is_working_ && Clock::now() < now + work_slice) {
        if (const std::optional<Arrival> arrival = debugger_.work(1024)) arrive(*arrival);
    }
    return is_working_ ? std::optional{now} : is_playing() ? std::optional{due_} : std::nullopt;
}

std::string DebuggerScreen::status() const {
    if (asking_ == Asking::variable) {
        return "Stop when which variable changes? Type its letter; again, to clear it.";
    }
    if (asking_ == Asking::label) return "Start at which label? Type its letter.";
    if (asking_ == Asking::value) {
        return fmt::format(
            "{}  {}: {}_", calculator_->display().text,
            refusal_.empty() ? "Type a value and press Enter" : "Again, as " + refusal_, value_);
    }
    if (is_working_) return "Running; any key stops.";
    if (playing_backwards_) {
        return fmt::format("Playing {} lines a second{}.", pace_.per_second(),
                           *playing_backwards_ ? ", backwards" : "");
    }
    switch (arrival_) {
        case Arrival::breakpoint: return "Stopped at a breakpoint.";
        case Arrival::change: return "A watched variable has changed.";
        case Arrival::stop: return "The program has reached a STOP.";
        case Arrival::error:
            return fmt::format("{}. Step back to see how it came about.",
                               message_of(calculator_->error()));
        case Arrival::end_of_run:
            return "The run has ended. Step back, or press x to start at a label.";
        case Arrival::start_of_history: return "This is the earliest step that is known.";
        default: return "";
    }
}

void DebuggerScreen::draw_calls(Canvas& canvas, Rect pane) {
    const int levels = calculator_->model().return_levels;
    const bool side_by_side = pane.height < 2 * levels + 4;
    Rect stack =
        side_by_side ? pane.take_left(std::min(pane.width / 2, 20)) : pane.take_top(levels + 1);
    if (side_by_side) pane.take_left(1);
    stack = canvas.heading(stack, "Calls", returns_note(*calculator_));
    const std::vector<Call> pending = call_stack(calculator_->machine(), calculator_->program());
    const int hidden = std::max(static_cast<int>(pending.size()) - stack.height, 0);
    for (int level = hidden; level < std::ssize(pending); ++level) {
        canvas.write(
            canvas.write(stack.row(level - hidden), fmt::format("{} ", level + 1), Style::dim),
            pending[level].site);
    }

    pane = canvas.heading(pane, "Call tree");
    std::vector<Call> tree = call_tree(*timeline_, *calculator_);
    // The oldest calls that have returned make way first, so that the pending ones stay in view.
    auto excess = std::ssize(tree) - pane.height;
    std::erase_if(tree, [&](const Call& call) { return !call.pending && excess-- > 0; });
    for (std::size_t index = tree.size() - std::min<std::size_t>(tree.size(), pane.height);
         index < tree.size(); ++index) {
        const Call& call = tree[index];
        std::string branch;
        for (int level = 1; level < call.depth; ++level) {
            branch += level + 1 < call.depth ? "│" : "├";
        }
        canvas.write(canvas.write(pane.take_top(1), branch, Style::dim), call.site,
                     call.pending ? Style::strong : Style::dim);
    }
}

void DebuggerScreen::draw_title(Canvas& canvas, Rect row) const {
    const Calculator& calculator = *calculator_;
    canvas.fill(row, Style::bar);
    canvas.write_right(row.inset(1), fmt::format("step {}", steps_of(calculator)), Style::bar);
    row = canvas.write(row, " Debugger  ", Style::bar_key);
    const bool is_between_lines = calculator.state().activity == Activity::running;
    canvas.write(row,
                 fmt::format(" {:16} ", is_between_lines ? halt_text(calculator.state())
                                                         : calculator.display().text),
                 Style::lcd);
}

void DebuggerScreen::draw(Canvas& canvas) {
    const Calculator& calculator = *calculator_;
    const Machine& machine = calculator.machine();
    const Program& program = calculator.program();
    Rect area = canvas.area();
    draw_hints(canvas, area.take_bottom(1),
               "{b} breakpoint  {w} watch  {x} XEQ  {Space} play  {P} back  {+ -} speed "
               " {q} keypad");
    draw_hints(
        canvas, area.take_bottom(1),
        "{→ ←} step  {n} over  {o} out  {g} to cursor {↑ ↓}  {c} continue  {N O G C} backwards");
    canvas.write(area.take_bottom(1).inset(1), status(),
                 arrival_ == Arrival::error ? Style::error : Style::good);

    draw_title(canvas, area.take_top(1));

    const bool has_past = machine.steps > timeline_->earliest();
    const Machine before = has_past ? timeline_->leaving(machine.steps - 1).machine() : machine;
    const Rect words = area.take_bottom(2).inset(1);
    if (has_past) {
        const std::string sentence =
            narrate(before, timeline_->after(machine.steps).machine(), program);
        canvas.write_wrapped(words,
                             fmt::format("{}: {}", program.line_name(next_line(before)), sentence),
                             Style::strong);
    }
    listing_ = canvas.heading(area.take_left(area.width / 2), "Listing");
    listing_rows_ = draw_listing(canvas, listing_, program,
                                 {pointer(machine, program), cursor_, &breakpoints_->lines});
    area.take_left(1);
    area = draw_stack(canvas, area, machine, &before);
    draw_calls(canvas, draw_variables(canvas, area, std::max(area.height / 4, 2), calculator,
                                      &before, breakpoints_));
}

}  // namespace hp32
