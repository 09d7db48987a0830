#include "keypad/terminal/desk.h"

#include <fmt/format.h>

#include "emulator/calculator/key_script.h"
#include "emulator/calculator/keyboard/keystrokes.h"

namespace hp32 {

namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_undos = 200;
constexpr std::size_t tape_length = 120;

/// A shifted function lights the key that it is printed above, not its shift or its menu item.
std::optional<Key> key_to_light(const WordMeaning& meaning, Family family) {
    if (meaning.commands.empty()) return meaning.key;
    const std::vector<Keystroke> presses = keystrokes_for(meaning.commands.back(), family);
    if (presses.empty()) return std::nullopt;
    const bool is_shifted = is_any_of(key_cap(presses[0].key, family).plain.command,
                                      {Control::left_shift, Control::right_shift});
    return presses[presses.size() > 1 && is_shifted ? 1 : 0].key;
}

void expire(std::optional<Time>& deadline, Time now) {
    if (deadline && *deadline <= now) deadline.reset();
}

}  // namespace

std::string problem_text(const WordMeaning& meaning) {
    return meaning.problem + (meaning.needs_32sii ? "; Ctrl-N changes to the HP-32SII" : "");
}

Desk::Desk(Calculator calculator, std::optional<Steps> run_limit)
    : now_{std::move(calculator)}, run_limit_{run_limit} {
    timeline_.record(now_.calculator);
}

void Desk::change(const std::function<void(Calculator&)>& action) {
    remember();
    apply(action);
}

void Desk::remember() {
    if (has_script()) {
        complain(fmt::format("The last {} words of the paste were not keyed.", script_.size()));
    }
    script_.clear();
    redo_.clear();
    undo_.push_back(now_);
    forget_undos_beyond(most_undos);
    warning_until_.reset();
}

void Desk::forget_undos_beyond(std::size_t count) {
    for (; undo_.size() > count; ++forgotten_) undo_.pop_front();
}

void Desk::apply(const std::function<void(Calculator&)>& action) {
    const std::shared_ptr<const Program> program = calculator().state().program;
    if (!calculator().running()) run_start_ = steps_of(calculator());
    action(now_.calculator);
    if (program != calculator().state().program) {
        timeline_.clear();
        now_.watch = {};
    }
    collect();
    timeline_.record(calculator());
}

void Desk::light(std::optional<Key> key) {
    lit_ = key;
    lit_until_ = Clock::now() + 180ms;
}

void Desk::press(Key key) {
    light(key);
    change([&](Calculator& calculator) { calculator.press(key); });
}

void Desk::key_in(const WordMeaning& meaning) {
    light(key_to_light(meaning, calculator().model().family));
    if (!meaning.caution.empty()) complain("Note: " + meaning.caution + ".");
    change([&](Calculator& calculator) { hp32::key_in(calculator, meaning); });
}

void Desk::queue_script(std::vector<std::string> words) {
    remember();
    script_.assign(std::make_move_iterator(words.begin()), std::make_move_iterator(words.end()));
}

void Desk::key_queued_words() {
    for (const Time end = Clock::now() + work_slice;
         !script_.empty() && !calculator().running() && Clock::now() < end;) {
        const WordMeaning meaning = read_word(script_.front(), calculator().state());
        if (!meaning.problem.empty()) {
            complain(fmt::format("Paste refused: cannot key '{}': {}", script_.front(),
                                 problem_text(meaning)));
            undo();
            return redo_.clear();
        }
        if (!meaning.caution.empty()) {
            complain(fmt::format("{}: {}.", script_.front(), meaning.caution));
        }
        script_.pop_front();
        apply([&](Calculator& calculator) { hp32::key_in(calculator, meaning); });
    }
}

void Desk::restore(Snapshot snapshot) {
    const bool shares_past = &snapshot.calculator.program() == &calculator().program() &&
                             steps_of(snapshot.calculator) == steps_of(calculator());
    now_ = std::move(snapshot);
    if (calculator().running()) now_.calculator.settle();
    script_.clear();
    warning_until_.reset();
    if (!shares_past) timeline_.clear();
    timeline_.record(calculator());
}

void Desk::undo() {
    if (undo_.empty()) return complain("Nothing to undo.");
    redo_.push_back(now_);
    restore(std::move(undo_.back()));
    undo_.pop_back();
}

void Desk::redo() {
    if (redo_.empty()) return complain("Nothing to redo.");
    undo_.push_back(now_);
    restore(std::move(redo_.back()));
    redo_.pop_back();
}

void Desk::rewind(const Bookmark& bookmark) {
    while (undo_mark() > bookmark.undo_mark && !undo_.empty()) undo_.pop_back();
    notice = {};
    restore(bookmark.snapshot);
}

void Desk::collect() {
    now_.calculator.drain_shown([&](const Shown& shown) {
        now_.tape.push_back(shown.text);
        if (now_.tape.size() > tape_length) now_.tape.erase(now_.tape.begin());
        if (shown.kind == Shown::Kind::warning) warning_until_ = Clock::now() + 1s;
        if (shown.kind == Shown::Kind::pause) paused_until_ = Clock::now() + 1s;
        if (now_.watch.see(shown, calculator().state())) complain(now_.watch.tower()->complaint());
    });
    const State& state = calculator().state();
    now_.watch.follow(state);
    if (!calculator().paused()) paused_until_.reset();
    if (state.message && !state.message->detail.empty()) complain(state.message->detail);
}

void Desk::run_slice() {
    constexpr Steps lines_between_clocks = 1024;
    Calculator& running = now_.calculator;
    const Steps limit = run_limit_ && *run_limit_ > 0 ? run_start_ + *run_limit_ : no_step_limit;
    const Time end = Clock::now() + work_slice;
    do {
        running.advance(std::min(lines_between_clocks, limit - std::min(limit, steps_of(running))));
    } while (running.running() && !running.paused() && steps_of(running) < limit &&
             Clock::now() < end);

    if (running.running() && steps_of(running) >= limit) {
        running.settle();
        script_.clear();
        complain(fmt::format("Stopped at the limit of {} lines; R/S goes on.", *run_limit_));
    }
    collect();
    running.running() ? timeline_.pass(running) : timeline_.record(running);
}

std::optional<Time> Desk::tick() {
    const Time now = Clock::now();
    expire(lit_until_, now);
    expire(warning_until_, now);
    expire(paused_until_, now);
    key_queued_words();
    if (calculator().running() && !paused_until_) run_slice();
    const bool is_busy = calculator().running() ? !paused_until_ : !script_.empty();
    return is_busy ? now : sooner(sooner(lit_until_, warning_until_), paused_until_);
}

std::pair<Calculator&, Timeline&> Desk::lend() {
    change([](Calculator& calculator) {
        if (calculator.error() == Status::ok) calculator.come_to_rest();
    });
    now_.watch = {};
    return {now_.calculator, timeline_};
}

Display Desk::display() const {
    Display display = calculator().display();
    if (warning_until_ && !calculator().running()) {
        display.text = message_of(Status::overflow);
        display.right_aligned = false;
        display.annunciators.light(Annunciator::warning);
    }
    return display;
}

}  // namespace hp32
