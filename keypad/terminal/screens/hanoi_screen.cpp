#include "keypad/terminal/screens/hanoi_screen.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/text/text.h"
#include "keypad/host/listing_files.h"
#include "keypad/host/shipped_programs.h"
#include "keypad/terminal/panes/hanoi_panes.h"
#include "keypad/terminal/panes/listing_pane.h"
#include "keypad/terminal/panes/register_panes.h"

namespace hp32 {

namespace {

int next_peg(int peg, int taken) {
    return peg % peg_count + 1 == taken ? taken % peg_count + 1 : peg % peg_count + 1;
}

std::string_view stride_name(Stride stride) {
    return stride == Stride::move ? "move" : stride == Stride::call ? "call" : "line";
}

}  // namespace

HanoiScreen::HanoiScreen(Calculator calculator, Puzzle puzzle, Steps step_limit)
    : calculator_{std::move(calculator)},
      step_limit_{step_limit},
      player_{HanoiRun{calculator_, puzzle, step_limit}},
      tower_before_{puzzle} {}

void HanoiScreen::restart(Puzzle puzzle) {
    player_ = HanoiPlayer{HanoiRun{calculator_, puzzle, step_limit_}};
    is_playing_ = is_working_ = false;
    flight_.reset();
}

void HanoiScreen::swap_method() {
    if (!other_calculator_) {
        const std::string name =
            player_.run().is_recursive() ? "hanoi-iterative.hp32" : "hanoi.hp32";
        const LoadedListing loaded = load_text(shipped_file(name).value(), name, {});
        other_calculator_.emplace(loaded.listing, loaded.model);
    }
    std::swap(calculator_, *other_calculator_);
    restart(player_.run().tower().puzzle());
}

Clock::duration HanoiScreen::flight_time() const {
    return std::min<Clock::duration>(pace_.frame() * 9 / 10, std::chrono::milliseconds{600});
}

void HanoiScreen::start_step(Stride stride, bool backwards) {
    tower_before_ = player_.run().tower();
    move_before_ = player_.run().last_move();
    player_.aim(stride, backwards);
    is_working_ = true;
}

void HanoiScreen::finish_step() {
    const HanoiRun& run = player_.run();
    is_working_ = false;
    is_playing_ = is_playing_ && !run.ended();
    const std::uint64_t moves = run.tower().moves();
    if (moves == tower_before_.moves()) return;
    flight_.reset();
    flight_start_ = Clock::now();
    if (moves == tower_before_.moves() + 1) {
        flight_ = Flight{run.last_move().from, run.last_move().to};
    }
    if (moves + 1 == tower_before_.moves() && run.tower().lifted_from() == 0) {
        flight_ = Flight{move_before_.to, move_before_.from};
    }
    // A disc that S= has already lifted goes on from there.
    if (tower_before_.lifted_from() != 0) flight_start_ -= flight_time() / 3;
}

bool HanoiScreen::handle_step_key(const Event& event) {
    using Kind = Event::Kind;
    const char letter = event.kind == Kind::character ? ascii::lower(event.character) : '\0';
    if (letter == 'm' || letter == 'c' || letter == 'l') {
        stride_ = letter == 'm' ? Stride::move : letter == 'c' ? Stride::call : Stride::line;
        start_step(stride_, letter != event.character);
    } else if (event.kind == Kind::left || event.kind == Kind::right) {
        start_step(stride_, event.kind == Kind::left);
    } else if (event.kind == Kind::end || letter == 'e') {
        start_step(Stride::whole, false);
    } else {
        return false;
    }
    is_playing_ = false;
    return true;
}

void HanoiScreen::handle_choice(const Event& event) {
    using Kind = Event::Kind;
    const Puzzle puzzle = player_.run().tower().puzzle();
    if (event.kind == Kind::up) {
        restart({std::min(puzzle.discs + 1, most_discs), puzzle.from, puzzle.to});
    }
    if (event.kind == Kind::down) restart({std::max(puzzle.discs - 1, 1), puzzle.from, puzzle.to});
    if (event.kind == Kind::character && event.character >= '1' && event.character <= '9') {
        restart({event.character - '0', puzzle.from, puzzle.to});
    }
    if (event.is('f')) restart({puzzle.discs, next_peg(puzzle.from, puzzle.to), puzzle.to});
    if (event.is('t')) restart({puzzle.discs, puzzle.from, next_peg(puzzle.to, puzzle.from)});
    if (event.is('r') || event.kind == Kind::home) restart(puzzle);
    if (event.is('i')) swap_method();
    if (event.is('g')) language_ = (language_ + 1) % languages_.languages.size();
    if (event.is('g') || event.kind == Kind::tab) {
        shows_tree_ = event.kind == Kind::tab && !shows_tree_;
    }
}

bool HanoiScreen::handle(const Event& event) {
    if (event.kind == Event::Kind::escape || event.is('q') || event.is_control('T')) return false;
    if (event.is(' ') || event.is('p')) {
        if (player_.run().ended()) restart(player_.run().tower().puzzle());
        is_playing_ = !is_playing_ && !is_working_;
        is_working_ = false;
    } else if (!pace_.adjust(event) && !handle_step_key(event)) {
        handle_choice(event);
    }
    return true;
}

std::optional<Time> HanoiScreen::tick() {
    const Time now = Clock::now();
    int steps_due = 0;
    if (is_playing_ && !is_working_ && now >= due_) {
        due_ = now + pace_.frame();
        steps_due = pace_.steps_a_frame();
    }
    while ((is_working_ || (is_playing_ && steps_due > 0)) && Clock::now() < now + work_slice) {
        if (!is_working_) {
            --steps_due;
            start_step(stride_, false);
        }
        if (player_.work()) finish_step();
    }
    if (flight_) {
        flight_->progress =
            std::chrono::duration<double>{Clock::now() - flight_start_} / flight_time();
    }
    if (flight_ && (flight_->progress >= 1 || pace_.steps_a_frame() > 1)) flight_.reset();
    if (is_working_) return now;
    return sooner(flight_ ? std::optional{now + std::chrono::milliseconds{25}} : std::nullopt,
                  is_playing_ ? std::optional{due_} : std::nullopt);
}

void HanoiScreen::draw_title(Canvas& canvas, Rect row) const {
    const HanoiRun& run = player_.run();
    const Puzzle& puzzle = run.tower().puzzle();
    draw_hints(canvas, row,
               fmt::format("{{Towers of Hanoi}}  {} disc{}, {}→{}  move {} of {}", puzzle.discs,
                           puzzle.discs == 1 ? "" : "s", puzzle.from, puzzle.to,
                           run.tower().moves(), puzzle.fewest_moves()));
    canvas.write_right(row.inset(1),
                       fmt::format("{} by {}, {}/s", is_playing_ ? "playing" : "paused,",
                                   stride_name(stride_), pace_.per_second()),
                       Style::bar);
}

void HanoiScreen::draw_panes(Canvas& canvas, Rect area) {
    const HanoiRun& run = player_.run();
    const Calculator& calculator = run.calculator();
    const bool has_room_for_all = area.width >= 110;
    if (has_room_for_all || shows_tree_ || !run.is_recursive()) {
        const HanoiLog log = player_.log();
        draw_moves(canvas, area.take_right(run.is_recursive() && has_room_for_all ? 15 : 26), run,
                   log);
        area.take_right(1);
        if (run.is_recursive()) {
            draw_hanoi_tree(canvas,
                            area.take_right(has_room_for_all ? area.width / 4 - 2 : area.width),
                            run, log);
        }
        area.take_right(1);
    }
    if (run.is_recursive()) {
        draw_language(canvas, area.take_right(std::min(area.width / 2, 36)),
                      languages_.languages[language_],
                      languages_.part_at(calculator.machine(), calculator.program()));
        area.take_right(1);
    }
    const Address line = pointer(calculator.machine(), calculator.program());
    draw_listing(
        canvas,
        canvas.heading(area, calculator.model().title, fmt::format("step {}", steps_of(run))),
        calculator.program(), {line, line});
}

void HanoiScreen::draw(Canvas& canvas) {
    const HanoiRun& run = player_.run();
    Rect area = canvas.area();
    draw_hints(canvas, area.take_bottom(1),
               fmt::format("{{↑ ↓}} discs  {{f t}} pegs  {{g}} language  {}{{i}} {}  {{q}} leave",
                           area.width < 110 ? "{Tab} tree, moves  " : "",
                           run.is_recursive() ? "iterative" : "recursive"));
    draw_hints(
        canvas, area.take_bottom(1),
        "{Space} play  {→ ←} step  {m c l} by move, call, line  {+ -} speed  {r} restart  {e} end");
    draw_title(canvas, area.take_top(1));

    const bool is_tall = area.height >= 30;
    Rect top = area.take_top(
        is_tall ? std::clamp(run.tower().puzzle().discs + 5, 12, area.height - 18) : 9);
    Rect slots = top.take_right(30);
    draw_return_slots(canvas, slots.take_top(top.height > 11 ? top.height - 2 : top.height), run);
    canvas.write(slots.row(0), fmt::format(" {:28} ", halt_text(run.calculator().state())),
                 Style::lcd);
    draw_tower(canvas, top.inset(1), run.tower(), flight_);

    const Rect words = area.take_top(is_tall ? 3 : 2).inset(1);
    const std::string sentence = is_working_ ? "Running; Space stops." : run.sentence();
    canvas.write_wrapped(is_tall ? Rect{words}.take_bottom(2) : words, sentence,
                         !run.ended()   ? Style::strong
                         : run.solved() ? Style::good
                                        : Style::error);
    if (run.is_recursive()) {
        draw_frames(canvas, area.take_top(4), run);
    } else {
        area = draw_variables(canvas, area, 2, run.calculator());
    }
    draw_panes(canvas, area);
}

}  // namespace hp32
