#include "keypad/screen/desk.h"

#include <fmt/format.h>

#include "emulator/calculator/key_script.h"
#include "emulator/calculator/keystrokes.h"

namespace hp32 {

namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_undos = 200;
constexpr std::size_t tape_length = 120;

void expire(std::optional<Time>& deadline, Time now) {
    if (deadline && *deadline <= now) deadline.reset();
}

}  // namespace

Desk::Desk(Calculator calculator, std::optional<Steps> run_limit)
    : now_{std::move(calculator)}, run_limit_{run_limit} {
    timeline_.record(now_.calculator);
}

void Desk::change(const std::function<void(Calculator&)>& action) {
    script_.clear();
    redo_.clear();
    undo_.push_back(now_);
    if (undo_.size() > most_undos) {
        undo_.pop_front();
        ++forgotten_;
    }
    now_.has_fresh_finding = false;
    warning_until_.reset();
    if (!calculator().running()) run_start_ = steps_of(calculator());
    action(now_.calculator);
    collect();
    if (&calculator().program() != &undo_.back().calculator.program()) timeline_.clear();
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
    const auto presses = meaning.commands.empty()
                             ? std::vector<Keystroke>{}
                             : keystrokes_for(meaning.commands.back(), calculator().model().family);
    // A shifted function lights the key that it is printed above, not its shift or its menu item.
    const auto is_shift = [](const Keystroke& press) {
        return press.meaning == "LS" || press.meaning == "RS" || press.meaning == "SHIFT";
    };
    light(presses.empty() ? meaning.key
                          : presses[presses.size() > 1 && is_shift(presses[0]) ? 1 : 0].key);
    change([&](Calculator& calculator) { hp32::key_in(calculator, meaning); });
}

void Desk::queue_script(std::vector<std::string> words) {
    change([](Calculator& /*calculator*/) {});
    script_.assign(std::make_move_iterator(words.begin()), std::make_move_iterator(words.end()));
}

void Desk::key_queued_words() {
    for (const Time end = Clock::now() + work_slice;
         !script_.empty() && !calculator().running() && Clock::now() < end;) {
        const WordMeaning meaning = read_word(script_.front(), calculator().state());
        if (!meaning.problem.empty()) {
            notice = {
                fmt::format("Paste refused: cannot key '{}': {}", script_.front(), meaning.problem),
                true};
            undo();
            return redo_.clear();
        }
        script_.pop_front();
        const std::shared_ptr<const Program> program = calculator().state().program;
        hp32::key_in(now_.calculator, meaning);
        collect();
        if (program != calculator().state().program) timeline_.clear();
        timeline_.record(calculator());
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

bool Desk::undo() {
    if (undo_.empty()) return false;
    redo_.push_back(now_);
    restore(std::move(undo_.back()));
    undo_.pop_back();
    return true;
}

bool Desk::redo() {
    if (redo_.empty()) return false;
    undo_.push_back(now_);
    restore(std::move(redo_.back()));
    redo_.pop_back();
    return true;
}

void Desk::rewind(const Snapshot& snapshot, std::size_t mark) {
    while (undo_mark() > mark && !undo_.empty()) undo_.pop_back();
    restore(snapshot);
}

void Desk::follow_hanoi(const Shown& shown) {
    const Variables& variables = calculator().machine().variables;
    // Only a run's first move finds the tower as A, B and C describe it.
    const bool is_first =
        shown.variable == letter_number('S') && variables[letter_number('Z')].is_zero();
    const bool is_from_run = steps_of(calculator()) != run_start_;
    if (is_first && is_from_run && plays_hanoi(calculator().program())) {
        const std::optional<Puzzle> puzzle = puzzle_in(variables);
        now_.tower = puzzle ? std::optional{Tower{*puzzle}} : std::nullopt;
    }
    if (!now_.tower || now_.tower->is_broken() || !is_from_run) return;
    now_.tower->watch(shown);
    if (now_.tower->is_broken()) notice = {now_.tower->complaint(), true};
}

void Desk::collect() {
    now_.calculator.drain_shown([&](const Shown& shown) {
        now_.tape.push_back(shown.text);
        if (now_.tape.size() > tape_length) now_.tape.erase(now_.tape.begin());
        if (shown.kind == Shown::Kind::warning) warning_until_ = Clock::now() + 1s;
        if (shown.kind == Shown::Kind::pause) paused_until_ = Clock::now() + 1s;
        follow_hanoi(shown);
    });
    const State& state = calculator().state();
    if (state.prompting()) now_.tower.reset();
    if (!calculator().paused()) paused_until_.reset();
    if (state.message && !state.message->detail.empty()) notice = {state.message->detail, true};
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
        notice = {fmt::format("Stopped at the limit of {} lines; R/S goes on.", *run_limit_), true};
    }
    const Status halt = running.state().halt;
    now_.has_fresh_finding = (halt == Status::answered || halt == Status::no_root) &&
                             running.machine().finding.kind != Finding::Kind::none &&
                             !running.machine().assigning;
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
    now_.tower.reset();
    return {now_.calculator, timeline_};
}

Display Desk::display() const {
    Display display = calculator().display();
    if (warning_until_ && !calculator().running()) {
        display.text = message_of(Status::overflow);
        display.right_aligned = false;
        display.light(Annunciator::warning);
    }
    return display;
}

}  // namespace hp32
